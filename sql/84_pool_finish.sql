
-- What HTCondor adds to the ad of a job that completes. The run is unknown if it had no claim.
CREATE FUNCTION _classad_completion(submitted_at timestamptz, started_at timestamptz, host text)
RETURNS classad
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    now bigint := floor(extract(epoch FROM @extschema@.classad_now()));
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

CREATE PROCEDURE classad_finish(job_id bigint, claim_id bigint DEFAULT NULL,
                                result classad DEFAULT NULL)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
#variable_conflict use_variable
DECLARE
    job record;
    run record;
BEGIN
    SELECT * INTO job FROM classad_pool.jobs j WHERE j.id = job_id FOR UPDATE;
    IF claim_id IS NOT NULL THEN
        PERFORM FROM classad_pool.claims c WHERE c.id = claim_id AND c.job_id = job.id FOR UPDATE;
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

    WITH ended AS (
        DELETE FROM classad_pool.claims c WHERE c.job_id = job_id RETURNING c.*
    )
    SELECT c.started_at, (SELECT s.name FROM classad_pool.slots s WHERE s.id = c.slot_id) AS host
    INTO run FROM ended c ORDER BY c.node, c.id LIMIT 1;

    DELETE FROM classad_pool.jobs j WHERE j.id = job_id;
    job.ad := job.ad OPERATOR(@extschema@.-) 'RemoteHost'::text
        OPERATOR(@extschema@.||)
            @extschema@._classad_completion(job.submitted_at, run.started_at, run.host)
        OPERATOR(@extschema@.||) coalesce(result, '[]');
    -- If history is partitioned, the partition is chosen before the trigger sets ended_at.
    INSERT INTO classad_pool.history (job_id, ad, ended_at)
    VALUES (job_id, job.ad, @extschema@.classad_ended_at(job.ad))
    ON CONFLICT DO NOTHING;
END $$;
COMMENT ON PROCEDURE classad_finish IS 'frees a job''s resources and moves it to history';
