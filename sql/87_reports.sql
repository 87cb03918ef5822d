
-- The reports. pg_classad shows a column named *_seconds as a duration and *_fraction as a bar.

CREATE PROCEDURE _classad_create_slot_reports()
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    CREATE OR REPLACE VIEW classad_pool.capacity WITH (security_invoker) AS
    WITH by_state AS MATERIALIZED (
        SELECT state, ARRAY[sum(cores), sum(memory_gb), sum(gpus)] AS amounts
        FROM @extschema@._classad_slot_sizes('false') GROUP BY state
    )
    SELECT resource, total, claimed, free, unavailable,
           claimed / nullif(total, 0) AS claimed_fraction,
           (SELECT age_seconds FROM classad_pool.snapshot_age) AS snapshot_age_seconds
    FROM unnest('{cores, memory_gb, gpus}'::text[]) WITH ORDINALITY AS r (resource, place),
    LATERAL (SELECT coalesce(sum(amounts[place]), 0),
                    coalesce(sum(amounts[place]) FILTER (WHERE state = 'claimed'), 0),
                    coalesce(sum(amounts[place]) FILTER (WHERE state = 'free'), 0),
                    coalesce(sum(amounts[place]) FILTER (WHERE state = 'unavailable'), 0)
             FROM by_state) AS s (total, claimed, free, unavailable)
    ORDER BY place;
    COMMENT ON VIEW classad_pool.capacity IS 'cores, memory and GPUs: claimed, free or unavailable';

    CREATE OR REPLACE VIEW classad_pool.fragmentation WITH (security_invoker) AS
    SELECT job_cores, job_memory_gb,
           coalesce(sum(least(by_cores, by_memory)), 0) AS jobs_that_fit,
           coalesce(floor(least(sum(cores) / job_cores, sum(memory_gb) / job_memory_gb)), 0)
               AS jobs_if_pooled,
           coalesce(sum(by_cores - least(by_cores, by_memory)), 0) * job_cores AS stranded_cores
    FROM (VALUES (1, 1), (1, 2), (1, 4), (4, 8), (4, 16), (8, 32), (16, 64), (32, 128))
             AS size (job_cores, job_memory_gb)
    LEFT JOIN (SELECT cores, memory_gb, CASE WHEN NOT partitionable THEN 1 END AS most_jobs
               FROM @extschema@._classad_slot_sizes('false') WHERE state = 'free') AS slot ON true,
    LATERAL (SELECT least(floor(coalesce(cores, 0) / job_cores), most_jobs) AS by_cores,
                    floor(coalesce(memory_gb, 0) / job_memory_gb) AS by_memory) AS room
    GROUP BY job_cores, job_memory_gb
    ORDER BY job_cores, job_memory_gb;
    COMMENT ON VIEW classad_pool.fragmentation IS
        'how many jobs of common sizes fit the free slots, and the cores that lack memory for them';

    -- A slot's GPUs are taken one by one where it describes each, since they may differ.
    CREATE OR REPLACE VIEW classad_pool.gpu_models WITH (security_invoker) AS
    WITH slot AS MATERIALIZED (
        SELECT gpus,
               CASE WHEN state <> 'free' THEN state
                    WHEN cores < 1 THEN 'no cores'
                    WHEN memory_gb < 1 THEN 'no memory'
                    ELSE state END AS state,
               string_to_array(@extschema@.classad_text(ad, '
                   size(AvailableGPUs) =?= GPUs
                   ? join("\n", evalInEachContext(DeviceName ?: GPUs_DeviceName ?: "unknown",
                                                  AvailableGPUs))
                   : GPUs_DeviceName ?: CUDADeviceName'), E'\n') AS models
        FROM @extschema@._classad_slot_sizes('GPUs > 0') WHERE gpus > 0
    )
    SELECT coalesce(model, 'unknown') AS model, sum(count) AS total,
           sum(count * (state = 'claimed')::int) AS claimed,
           sum(count * (state = 'free')::int) AS free,
           sum(count * (state = 'no cores')::int) AS blocked_by_cores,
           sum(count * (state = 'no memory')::int) AS blocked_by_memory,
           sum(count * (state = 'unavailable')::int) AS unavailable
    FROM slot LEFT JOIN unnest(models) AS model ON true,
    LATERAL (SELECT gpus / greatest(cardinality(models), 1) AS count) AS each
    GROUP BY 1 ORDER BY total DESC, 1;
    COMMENT ON VIEW classad_pool.gpu_models IS
        'GPUs by model: claimed, free, or on a slot with less than a core or a GB left';
END $$;

CREATE PROCEDURE _classad_create_queue_reports()
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    CREATE OR REPLACE VIEW classad_pool.submitter_usage WITH (security_invoker) AS
    SELECT submitter, group_name, priority, share, usage,
           usage / nullif(share, 0) AS share_used_fraction,
           claims, cores, memory_gb, gpus, idle_jobs, idle_cores, idle_memory_gb, idle_gpus
    FROM @extschema@._classad_tallies() WHERE submitter IS NOT NULL
    ORDER BY usage DESC, idle_cores DESC, submitter;
    COMMENT ON VIEW classad_pool.submitter_usage IS
        'what each submitter holds and waits for, against its fair share of its group''s quota';

    CREATE OR REPLACE VIEW classad_pool.group_usage WITH (security_invoker) AS
    SELECT group_name, share AS quota, usage, usage / nullif(share, 0) AS quota_used_fraction,
           claims, cores, memory_gb, gpus, idle_jobs, idle_cores, idle_memory_gb, idle_gpus
    FROM @extschema@._classad_tallies() WHERE submitter IS NULL
    ORDER BY group_name;
    COMMENT ON VIEW classad_pool.group_usage IS
        'what each group holds and waits for, with its subgroups, against its quota';

    CREATE OR REPLACE VIEW classad_pool.idle_causes WITH (security_invoker) AS
    SELECT coalesce(reason, 'would start') AS cause, count(*) AS jobs, sum(cores) AS cores,
           sum(memory_gb) AS memory_gb, sum(gpus) AS gpus, max(wait_seconds) AS oldest_wait_seconds
    FROM classad_pool.idle_job_sizes LEFT JOIN @extschema@.classad_idle_reasons() USING (job_id)
    GROUP BY 1 ORDER BY jobs DESC, 1;
    COMMENT ON VIEW classad_pool.idle_causes IS 'idle jobs by why they wait, with the oldest wait';

    CREATE OR REPLACE VIEW classad_pool.unmatchable_jobs WITH (security_invoker) AS
    SELECT job.*
    FROM classad_pool.idle_job_sizes job JOIN @extschema@.classad_idle_reasons() USING (job_id)
    WHERE reason = 'no match'
    ORDER BY wait_seconds DESC, job_id;
    COMMENT ON VIEW classad_pool.unmatchable_jobs IS
        'idle jobs that no slot would match, even in an empty pool';

    CREATE OR REPLACE VIEW classad_pool.job_kinds WITH (security_invoker) AS
    SELECT * FROM @extschema@._classad_varieties()
    ORDER BY kinds_without, distinct_values DESC, attribute;
    COMMENT ON VIEW classad_pool.job_kinds IS
        'the attributes that tell kinds of idle job apart, and how many there would be without each';
END $$;

CREATE PROCEDURE _classad_create_past_reports()
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    -- A suspended claim keeps its work. A gang has a start for each of its claims.
    CREATE OR REPLACE VIEW classad_pool.preemptions WITH (security_invoker) AS
    SELECT c.started_at AS preempted_at, d.action, d.job_id, d.submitter AS victim, d.for_job_id,
           start.submitter AS for_submitter, d.slot_id, d.preemption AS rule, d.reason,
           size.cores, size.gpus, size.cores * lost.hours AS lost_core_hours,
           size.gpus * lost.hours AS lost_gpu_hours
    FROM classad_pool.decisions d
    JOIN classad_pool.cycles c ON c.id = d.cycle_id
    LEFT JOIN (SELECT DISTINCT cycle_id, job_id, submitter FROM classad_pool.decisions
               WHERE action = 'start' AND preemption <> 'none') AS start
        ON (start.cycle_id, start.job_id) = (d.cycle_id, d.for_job_id),
    LATERAL (SELECT @extschema@._classad_plausible(d.cpus) AS cores,
                    @extschema@._classad_plausible(d.gpus) AS gpus) AS size,
    LATERAL (SELECT @extschema@._classad_seconds_between(d.claim_started_at, c.started_at) / 3600
                    * (d.action = 'evict')::int AS hours) AS lost
    WHERE d.action IN ('evict', 'suspend')
    ORDER BY d.cycle_id DESC, d.step;
    COMMENT ON VIEW classad_pool.preemptions IS
        'each claim that a cycle evicted or suspended: for whom, by which rule, and the work lost';

    CREATE OR REPLACE VIEW classad_pool.efficiency WITH (security_invoker) AS
    WITH total AS (
        SELECT owner, count(*) AS runs,
               sum(cores * last_run_seconds) FILTER (WHERE cpu_seconds IS NOT NULL) / 3600
                   AS requested_core_hours,
               sum(cpu_seconds) / 3600 AS used_core_hours,
               avg(memory_gb) FILTER (WHERE least(memory_gb, used_memory_gb) > 0)
                   AS requested_memory_gb,
               avg(used_memory_gb) FILTER (WHERE least(memory_gb, used_memory_gb) > 0)
                   AS used_memory_gb
        FROM (SELECT * FROM classad_pool.runs OFFSET 0) AS run WHERE last_run_seconds > 0
        GROUP BY owner
    )
    SELECT owner, runs, requested_core_hours, used_core_hours,
           used_core_hours / nullif(requested_core_hours, 0) AS cores_used_fraction,
           requested_memory_gb, used_memory_gb,
           used_memory_gb / requested_memory_gb AS memory_used_fraction
    FROM total ORDER BY requested_core_hours - used_core_hours DESC NULLS LAST, owner;
    COMMENT ON VIEW classad_pool.efficiency IS
        'the cores and memory that each owner''s runs requested, against what they used';

    -- history has only the last run of a job that this pool's own cycles have evicted.
    CREATE OR REPLACE VIEW classad_pool.daily_usage WITH (security_invoker) AS
    SELECT day, sum(cores * wall_seconds) / 3600 + sum(lost_core_hours) AS core_hours,
           sum(gpus * wall_seconds) / 3600 + sum(lost_gpu_hours) AS gpu_hours,
           sum(cores * wasted_seconds) / 3600 + sum(lost_core_hours) AS wasted_core_hours,
           sum(gpus * wasted_seconds) / 3600 + sum(lost_gpu_hours) AS wasted_gpu_hours
    FROM ((SELECT nullif(ended_at, 'epoch')::date, cores, gpus, wall_seconds, wasted_seconds,
                  0::float8, 0::float8
           FROM classad_pool.runs OFFSET 0)
          UNION ALL
          SELECT preempted_at::date, 0, 0, 0, 0, lost_core_hours, lost_gpu_hours
          FROM classad_pool.preemptions
         ) AS ended (day, cores, gpus, wall_seconds, wasted_seconds, lost_core_hours, lost_gpu_hours)
    GROUP BY day ORDER BY day;
    COMMENT ON VIEW classad_pool.daily_usage IS
        'core-hours and GPU-hours, and those that were wasted, by the day on which the run ended';

    CREATE OR REPLACE VIEW classad_pool.hourly_cycles WITH (security_invoker) AS
    SELECT date_trunc('hour', started_at) AS hour, count(*) AS cycles,
           date_part('epoch', avg(duration)) * 1000 AS mean_ms,
           date_part('epoch', max(duration)) * 1000 AS longest_ms,
           sum(starts) AS starts, sum(evictions) AS evictions, sum(suspensions) AS suspensions,
           sum(resumptions) AS resumptions
    FROM classad_pool.cycles GROUP BY 1 ORDER BY 1;
    COMMENT ON VIEW classad_pool.hourly_cycles IS 'the cycles of each hour: their time and decisions';
END $$;

CREATE PROCEDURE _classad_create_reports()
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    CALL @extschema@._classad_create_report_basis();
    CALL @extschema@._classad_create_slot_reports();
    CALL @extschema@._classad_create_queue_reports();
    CALL @extschema@._classad_create_past_reports();
END $$;
