
-- Every number that a report takes from an ad passes _classad_plausible, so that no ad can break
-- one. OFFSET 0 keeps the planner from copying an evaluation to each place that uses it.

CREATE FUNCTION _classad_plausible(amount double precision) RETURNS double precision
    AS 'MODULE_PATHNAME', 'classad_plausible_amount' LANGUAGE c IMMUTABLE PARALLEL SAFE;

-- Zero if the value is missing, no number, negative or absurd.
CREATE FUNCTION _classad_amount(ad classad, expr classad_expr) RETURNS double precision
LANGUAGE sql STABLE PARALLEL SAFE
RETURN _classad_plausible(classad_real(ad, expr));

CREATE FUNCTION _classad_seconds_between(since timestamptz, until timestamptz)
RETURNS double precision
LANGUAGE sql STABLE PARALLEL SAFE
RETURN _classad_plausible(date_part('epoch', until) - date_part('epoch', since));

-- What a run asked for when it started. An expression in terms of usage has since caught up with it.
CREATE FUNCTION _classad_requested_memory(job classad) RETURNS double precision
LANGUAGE sql STABLE PARALLEL SAFE
RETURN CASE WHEN classad_typeof(job -> 'RequestMemory') <> 'expression'
                THEN _classad_amount(job, 'RequestMemory')
            WHEN job ? 'MemoryProvisioned' THEN _classad_amount(job, 'MemoryProvisioned')
            ELSE _classad_amount(job - '{MemoryUsage, ResidentSetSize, ImageSize}'::text[],
                                 'RequestMemory') END;

-- As people name it: 101.0.
CREATE FUNCTION _classad_job_label(id bigint, job classad) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE
RETURN coalesce(classad_int(job, 'ClusterId')::text || '.' || classad_int(job, 'ProcId ?: 0')::text,
                'id ' || id);

-- ad is NULL unless the slot meets needs_ad.
CREATE FUNCTION _classad_slot_sizes(needs_ad classad_expr)
    RETURNS TABLE (id bigint, name text, ad classad, state text, partitionable boolean,
                   cores double precision, memory_gb double precision, gpus double precision)
    AS 'MODULE_PATHNAME', 'classad_slot_sizes' LANGUAGE c STABLE STRICT COST 10000;

-- A row for each submitter, and one without a submitter for each group, whose share is its quota.
CREATE FUNCTION _classad_tallies()
    RETURNS TABLE (group_name text, submitter text, priority double precision,
                   share double precision, usage double precision,
                   claims bigint, cores double precision, memory_gb double precision,
                   gpus double precision, idle_jobs bigint, idle_cores double precision,
                   idle_memory_gb double precision, idle_gpus double precision)
    AS 'MODULE_PATHNAME', 'classad_tallies' LANGUAGE c STABLE COST 10000;

CREATE FUNCTION _classad_varieties()
    RETURNS TABLE (attribute text, distinct_values integer, kinds integer, kinds_without integer)
    AS 'MODULE_PATHNAME', 'classad_varieties' LANGUAGE c STABLE COST 10000;

CREATE PROCEDURE _classad_create_report_basis()
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    CREATE OR REPLACE VIEW classad_pool.slot_sizes WITH (security_invoker) AS
    SELECT * FROM @extschema@._classad_slot_sizes('true');
    COMMENT ON VIEW classad_pool.slot_sizes IS 'each of current_slots in cores, memory and GPUs';

    CREATE OR REPLACE VIEW classad_pool.idle_job_sizes WITH (security_invoker) AS
    SELECT id AS job_id, @extschema@._classad_job_label(id, ad) AS job,
           @extschema@.classad_text(ad, 'Owner') AS owner,
           @extschema@._classad_amount(ad, 'RequestCpus') AS cores,
           @extschema@._classad_amount(ad, 'RequestMemory') / 1024 AS memory_gb,
           @extschema@._classad_amount(ad, 'RequestGPUs') AS gpus,
           @extschema@._classad_seconds_between(submitted_at, @extschema@.classad_now())
               AS wait_seconds
    FROM classad_pool.idle_jobs;
    COMMENT ON VIEW classad_pool.idle_job_sizes IS 'what each idle job requests, and its wait';

    -- An ad from the epoch history is of one run, though its totals include the earlier ones.
    -- classad_finish leaves CommittedTime as it was submitted.
    CREATE OR REPLACE VIEW classad_pool.runs WITH (security_invoker) AS
    SELECT id, ended_at, @extschema@.classad_text(ad, 'Owner ?: User') AS owner,
           @extschema@._classad_amount(ad, 'RequestCpus ?: CpusProvisioned ?: 1') AS cores,
           @extschema@._classad_amount(ad, 'RequestGPUs ?: GPUsProvisioned') AS gpus,
           @extschema@._classad_requested_memory(ad) / 1024 AS memory_gb,
           @extschema@._classad_amount(ad, 'MemoryUsage') / 1024 AS used_memory_gb,
           @extschema@._classad_amount(ad, '
               isUndefined(EpochWriteDate) ? RemoteWallClockTime
                                           : EpochWriteDate - JobCurrentStartDate') AS wall_seconds,
           @extschema@._classad_amount(ad, '
               !isUndefined(EpochWriteDate)
                   ? (isUndefined(ExitCode) ? EpochWriteDate - JobCurrentStartDate : 0)
               : JobStatus =?= 4 && (CommittedTime ?: 0) == 0 ? 0
               : RemoteWallClockTime - (CommittedTime ?: 0)') AS wasted_seconds,
           @extschema@._classad_amount(ad, '
               isUndefined(EpochWriteDate) ? (LastRemoteWallClockTime ?: RemoteWallClockTime)
                                           : EpochWriteDate - JobCurrentStartDate')
               AS last_run_seconds,
           CASE WHEN @extschema@.classad_satisfies(ad, 'RemoteUserCpu >= 0')
                THEN @extschema@._classad_amount(ad, 'RemoteUserCpu + (RemoteSysCpu ?: 0)')
           END AS cpu_seconds
    FROM classad_pool.history;
    COMMENT ON VIEW classad_pool.runs IS 'each ad of history in cores, memory, GPUs and seconds';

    -- A dump that is loaded or synced may have been old already.
    CREATE OR REPLACE VIEW classad_pool.snapshot_age WITH (security_invoker) AS
    SELECT taken_at,
           CASE WHEN taken_at IS NOT NULL
                THEN @extschema@._classad_seconds_between(taken_at, @extschema@.classad_now())
           END AS age_seconds
    FROM least(
        (SELECT min(taken_at) FROM classad_pool.snapshots
         WHERE (kind, source) IN (SELECT 'slots', source FROM classad_pool.slots
                                  UNION SELECT 'jobs', source FROM classad_pool.jobs)),
        (SELECT max(@extschema@.classad_timestamp(ad, 'LastHeardFrom')) FROM classad_pool.slots)
    ) AS taken_at;
    COMMENT ON VIEW classad_pool.snapshot_age IS
        'how old the stalest source of slots or jobs is; NULL if they come from no other pool';
END $$;
