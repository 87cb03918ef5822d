
CREATE FUNCTION classad_what_if(config text)
RETURNS TABLE (submitter text, starts_today bigint, starts_changed bigint,
               cores_gained double precision, memory_gb_gained double precision,
               gpus_gained double precision, evictions_today bigint, evictions_changed bigint,
               lost_core_hours_today double precision, lost_core_hours_changed double precision,
               lost_gpu_hours_today double precision, lost_gpu_hours_changed double precision,
               victims jsonb, snapshot_age_seconds double precision)
LANGUAGE plpgsql STABLE STRICT SET search_path = pg_catalog, pg_temp SET jit = off AS $$
#variable_conflict use_column
BEGIN
    -- The changed policy goes first, so that a mistake in it is reported at once.
    RETURN QUERY
    WITH step AS MATERIALIZED (
        SELECT true AS changed, * FROM @extschema@.classad_plan(config)
        UNION ALL
        SELECT false, * FROM @extschema@.classad_plan()
    ), sized AS MATERIALIZED (
        SELECT changed, action, step.job_id, step.slot_id, claim_id, for_job_id, step.submitter,
               preemption, step.node,
               CASE WHEN action IN ('start', 'resume') THEN 1 ELSE -1 END
                   * CASE WHEN changed THEN 1 ELSE -1 END AS gain,
               -- A suspended claim has given up its cores, and nothing else.
               (action <> 'evict' OR c.suspended_at IS NULL)::int AS moves_cores,
               (action IN ('start', 'evict'))::int AS moves_rest,
               @extschema@._classad_amount(held, 'Cpus') AS cores,
               @extschema@._classad_amount(held, 'Memory') / 1024 AS memory_gb,
               @extschema@._classad_amount(held, 'GPUs') AS gpus,
               @extschema@._classad_seconds_between(c.started_at, @extschema@.classad_now()) / 3600
                   * (action = 'evict')::int AS lost_hours
        FROM step LEFT JOIN classad_pool.claims c ON c.id = claim_id,
        LATERAL (SELECT coalesce(claim, c.ad,
                                 (SELECT ad FROM classad_pool.slots WHERE id = c.slot_id)) AS held
                 OFFSET 0) AS share
    )
    SELECT submitter,
           count(*) FILTER (WHERE NOT changed AND action = 'start' AND node = 0),
           count(*) FILTER (WHERE changed AND action = 'start' AND node = 0),
           coalesce(sum(gain * moves_cores * cores), 0),
           coalesce(sum(gain * moves_rest * memory_gb), 0),
           coalesce(sum(gain * moves_rest * gpus), 0),
           count(*) FILTER (WHERE NOT changed AND action = 'evict'),
           count(*) FILTER (WHERE changed AND action = 'evict'),
           coalesce(sum(cores * lost_hours) FILTER (WHERE NOT changed), 0),
           coalesce(sum(cores * lost_hours) FILTER (WHERE changed), 0),
           coalesce(sum(gpus * lost_hours) FILTER (WHERE NOT changed), 0),
           coalesce(sum(gpus * lost_hours) FILTER (WHERE changed), 0),
           CASE WHEN GROUPING(submitter) = 0 THEN
               jsonb_agg(jsonb_build_object(
                   'plan', CASE WHEN changed THEN 'changed' ELSE 'today' END, 'action', action,
                   'job_id', job_id, 'slot_id', slot_id, 'claim_id', claim_id,
                   'for_job_id', for_job_id, 'rule', preemption,
                   'lost_core_hours', cores * lost_hours))
               FILTER (WHERE action IN ('evict', 'suspend')) END,
           (SELECT age_seconds FROM classad_pool.snapshot_age)
    FROM sized
    GROUP BY ROLLUP (submitter)
    ORDER BY submitter NULLS FIRST;
END $$;
COMMENT ON FUNCTION classad_what_if IS
    'today''s plan beside the plan with this config laid over the policy: in all, and by submitter';
