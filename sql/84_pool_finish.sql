
-- What HTCondor adds to the ad of a job that completes. The run is unknown if it had no claim.
CREATE FUNCTION _classad_completion(submitted_at timestamptz, started_at timestamptz, host text)
RETURNS classad
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    now bigint := floor(extract(epoch FROM @extschema@._classad_time_of_change()));
    started bigint := floor(extract(epoch FROM started_at));
    completion @extschema@.classad := @extschema@.classad_build_object(
        'JobStatus', 4, 'CompletionDate', now, 'EnteredCurrentStatus', now,
        'QDate', floor(extract(epoch FROM submitted_at))::bigint);
BEGIN
    IF started IS NULL THEN
        RETURN completion;
    END IF;
    RETURN completion OPERATOR(@extschema@.||) @extschema@.classad_build_object(
        'JobCurrentStartDate', started, 'RemoteWallClockTime', greatest(now - started, 0)::float8,
        'LastRemoteHost', host);
END $$;

-- The job's row is locked. Its claims go first, or deleting it would end the rest of its gang.
CREATE FUNCTION _classad_move_to_history(job_id bigint, result classad) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
#variable_conflict use_variable
DECLARE
    job record;
    run record;
BEGIN
    WITH ended AS (
        DELETE FROM classad_pool.claims c WHERE c.job_id = job_id RETURNING c.*
    )
    SELECT c.started_at, (SELECT s.name FROM classad_pool.slots s WHERE s.id = c.slot_id) AS host
    INTO run FROM ended c ORDER BY c.node, c.id LIMIT 1;

    DELETE FROM classad_pool.jobs j WHERE j.id = job_id
    RETURNING j.ad, j.submitted_at INTO STRICT job;
    job.ad := job.ad OPERATOR(@extschema@.-) 'RemoteHost'::text
        OPERATOR(@extschema@.||)
            @extschema@._classad_completion(job.submitted_at, run.started_at, run.host)
        OPERATOR(@extschema@.||) coalesce(result, '[]');
    -- If history is partitioned, the partition is chosen before the trigger sets ended_at.
    INSERT INTO classad_pool.history (job_id, ad, ended_at)
    VALUES (job_id, job.ad, @extschema@.classad_ended_at(job.ad))
    ON CONFLICT DO NOTHING;
END $$;

-- As in HTCondor, a gang ends with the first node of its first proc, and other nodes end alone.
CREATE FUNCTION _classad_finish(job_id bigint, claim_id bigint, result classad) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
#variable_conflict use_variable
DECLARE
    proc bigint;
    procs bigint[] := @extschema@._classad_lock_jobs(@extschema@._classad_with_gangs(ARRAY[job_id]));
    job record;
    node integer;
BEGIN
    SELECT * INTO job FROM classad_pool.jobs j WHERE j.id = job_id FOR UPDATE;
    IF claim_id IS NOT NULL THEN
        SELECT c.node INTO node FROM classad_pool.claims c
        WHERE c.id = claim_id AND c.job_id = job.id FOR UPDATE;
        IF NOT FOUND THEN
            RETURN;
        END IF;
    ELSIF NOT FOUND THEN
        RAISE no_data_found
            USING MESSAGE = format('job %s does not exist', coalesce(job_id::text, 'NULL'));
    END IF;
    IF job.source IS NOT NULL THEN
        RAISE object_not_in_prerequisite_state
            USING MESSAGE = format('cannot finish job %s, which mirrors another', job_id),
                  DETAIL = format('It is from the source "%s".', job.source);
    END IF;

    IF coalesce(node, 0) = 0 AND @extschema@.classad_satisfies(
        job.ad, '(ProcId ?: 0) == 0 && ParallelShutdownPolicy =!= "WAIT_FOR_ALL"') THEN
        FOREACH proc IN ARRAY procs LOOP
            PERFORM @extschema@._classad_move_to_history(proc, CASE proc WHEN job_id THEN result END);
        END LOOP;
    ELSIF node IS NOT NULL AND EXISTS (SELECT FROM classad_pool.claims c
                                       WHERE c.job_id = job_id AND c.id <> claim_id) THEN
        DELETE FROM classad_pool.claims c WHERE c.id = claim_id;
    ELSE
        PERFORM @extschema@._classad_move_to_history(job_id, result);
    END IF;
END $$;

-- It runs with the rights of the pool's owner, so that a worker needs none to others' rows.
CREATE PROCEDURE _classad_create_finish_as_worker()
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    CREATE OR REPLACE FUNCTION classad_pool.finish_as_worker(job_id bigint, claim_id bigint,
                                                             result @extschema@.classad)
    RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $body$
    DECLARE
        claim record;
    BEGIN
        SELECT c.job_id, s.advertised_by AS worker INTO claim
        FROM classad_pool.claims c JOIN classad_pool.slots s ON s.id = c.slot_id
        WHERE c.id = claim_id;
        IF claim_id IS NULL OR claim.worker <> @extschema@._classad_caller() THEN
            RAISE insufficient_privilege
                USING MESSAGE = format('permission denied to finish job %s', job_id),
                      DETAIL = 'A worker must pass a claim on a slot that its role advertised.';
        -- Checked before anything is locked, or a worker could hold up any job.
        ELSIF claim.job_id = job_id THEN
            PERFORM @extschema@._classad_finish(job_id, claim_id, result);
        END IF;
    END $body$;
    COMMENT ON FUNCTION classad_pool.finish_as_worker IS
        'what classad_finish calls for a role that may not write history';
    REVOKE ALL ON FUNCTION classad_pool.finish_as_worker FROM PUBLIC;
END $$;

CREATE PROCEDURE classad_finish(job_id bigint, claim_id bigint DEFAULT NULL,
                                result classad DEFAULT NULL)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF has_any_column_privilege('classad_pool.history', 'INSERT') THEN
        PERFORM @extschema@._classad_finish(job_id, claim_id, result);
    ELSE
        PERFORM classad_pool.finish_as_worker(job_id, claim_id, result);
    END IF;
END $$;
COMMENT ON PROCEDURE classad_finish IS 'frees a job''s resources and moves it to history';
