
-- Keeps claims in step with slots and jobs. Rows are locked in the order slot, job, claim.

CREATE FUNCTION _classad_is_running(status bigint) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (status IN (2, 6, 7)) IS TRUE;

-- What tells one claim in a slot's ad from the next; NULL if the ad has none.
CREATE FUNCTION _classad_claim_key(slot classad) RETURNS text[]
LANGUAGE sql STABLE PARALLEL SAFE
RETURN CASE WHEN slot @@ 'State == "Claimed" || State == "Preempting"'
            THEN ARRAY[slot ->> 'AccountingGroup', slot ->> 'RemoteUser', slot ->> 'GlobalJobId',
                       slot ->> 'JobStart'] END;

-- As a cycle weighs it.
CREATE FUNCTION _classad_slot_weight(slot classad) RETURNS double precision
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    weight double precision := (
        SELECT coalesce(CASE WHEN NOT forces_slot_weight
                             THEN @extschema@.classad_real(slot, 'SlotWeight') END,
                        @extschema@.classad_real(slot, slot_weight))
        FROM classad_pool.policy);
BEGIN
    RETURN CASE WHEN weight >= 0 AND weight < 'Infinity' THEN weight ELSE 1 END;
END $$;

-- A job that was loaded as running becomes runnable as soon as a claim stands for its run. So it
-- is idle again when the claim ends, however that happens, and its row need not change then.
CREATE FUNCTION _classad_link_job(job_name text) RETURNS void
LANGUAGE plpgsql STRICT SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    job record;
BEGIN
    SELECT j.id, j.source INTO job FROM classad_pool.jobs j
    WHERE j.name = job_name AND @extschema@._classad_is_running(j.status) FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    UPDATE classad_pool.claims c SET job_id = job.id
    WHERE c.job_name = _classad_link_job.job_name AND c.job_id IS NULL
      AND NOT EXISTS (SELECT FROM classad_pool.claims WHERE job_id = job.id AND ad IS NOT NULL);
    -- The new version of the row also stops a cycle that has planned to start the job.
    IF FOUND AND job.source IS NULL THEN
        UPDATE classad_pool.jobs SET runnable = true WHERE id = job.id;
    END IF;
END $$;

CREATE FUNCTION _classad_follow_slot(slot_id bigint, old_ad classad, new_ad classad) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
#variable_conflict use_variable
DECLARE
    new_key text[] := @extschema@._classad_claim_key(new_ad);
    job_name text := @extschema@._classad_job_name(new_ad);
BEGIN
    PERFORM FROM classad_pool.jobs j WHERE j.name = job_name FOR NO KEY UPDATE;
    IF new_key = @extschema@._classad_claim_key(old_ad) THEN
        UPDATE classad_pool.claims c SET weight = new_weight
        FROM @extschema@._classad_slot_weight(new_ad) AS new_weight
        WHERE c.slot_id = slot_id AND c.ad IS NULL AND c.weight <> new_weight;
    ELSE
        IF old_ad IS NOT NULL THEN
            DELETE FROM classad_pool.claims c WHERE c.slot_id = slot_id AND c.ad IS NULL;
        END IF;
        -- A claim that a cycle made stays: the ad may only be reporting it.
        INSERT INTO classad_pool.claims (slot_id, job_name, submitter, weight, started_at)
        SELECT slot_id, job_name,
               @extschema@.classad_text(new_ad, 'AccountingGroup ?: RemoteUser'),
               @extschema@._classad_slot_weight(new_ad),
               coalesce(@extschema@.classad_timestamp(new_ad, 'JobStart ?: EnteredCurrentState'),
                        @extschema@._classad_time_of_change())
        WHERE new_key IS NOT NULL
        ON CONFLICT DO NOTHING;
    END IF;
    PERFORM @extschema@._classad_link_job(job_name);
END $$;

-- The same for all claims of a gang; NULL for other claims.
CREATE FUNCTION _classad_gang(claim classad) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN claim ->> 'Gang';

-- These jobs and the other procs of their running gangs. Here and below, the server would otherwise
-- plan each query on an array afresh for every call.
CREATE FUNCTION _classad_with_gangs(job_ids bigint[]) RETURNS bigint[]
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp
SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    gangs text[] := ARRAY(SELECT DISTINCT gang
                          FROM classad_pool.claims, @extschema@._classad_gang(ad) AS gang
                          WHERE job_id = ANY (job_ids) AND gang IS NOT NULL);
BEGIN
    IF gangs = '{}' THEN
        RETURN job_ids;
    END IF;
    RETURN job_ids || ARRAY(SELECT job_id FROM classad_pool.claims
                            WHERE @extschema@._classad_gang(ad) = ANY (gangs));
END $$;

-- Returns those that exist.
CREATE FUNCTION _classad_lock_jobs(job_ids bigint[]) RETURNS bigint[]
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp
SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN ARRAY(SELECT id FROM classad_pool.jobs WHERE id = ANY (job_ids)
                 ORDER BY id FOR NO KEY UPDATE);
END $$;

-- A job that loses one of its slots loses them all, and so does the rest of its gang. A claim that
-- came with its slot is not ours to end: the slot's ad says that it is still held. The other procs
-- are not locked, since whoever holds one of them may be waiting for ours.
CREATE FUNCTION _classad_vacate_jobs(job_ids bigint[]) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    IF EXISTS (SELECT FROM classad_pool.claims WHERE job_id = ANY (job_ids) AND ad IS NOT NULL) THEN
        job_ids := @extschema@._classad_with_gangs(@extschema@._classad_lock_jobs(job_ids));
        DELETE FROM classad_pool.claims
        WHERE id = ANY (ARRAY(SELECT id FROM classad_pool.claims
                              WHERE job_id = ANY (job_ids) AND ad IS NOT NULL
                              ORDER BY id FOR UPDATE));
    END IF;
END $$;

CREATE FUNCTION _classad_follow_job(job_id bigint, name text, status bigint) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
#variable_conflict use_variable
BEGIN
    IF @extschema@._classad_is_running(status) THEN
        UPDATE classad_pool.jobs j SET runnable = true
        WHERE j.id = job_id AND j.source IS NULL AND NOT j.runnable
          AND EXISTS (SELECT FROM classad_pool.claims c WHERE c.job_id = job_id);
        PERFORM @extschema@._classad_link_job(name);
    ELSE
        PERFORM @extschema@._classad_vacate_jobs(ARRAY[job_id]);
    END IF;
END $$;

-- The trigger functions belong to the pool's owner and run with that role's rights, so that
-- whoever may write slots or jobs needs no right to claims. Without enable_seqscan, the query
-- plans that they cache stay good while one statement fills the tables.
CREATE PROCEDURE _classad_create_claim_triggers()
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    CREATE OR REPLACE FUNCTION classad_pool.slot_changed() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
    SET enable_seqscan = off SET jit = off AS $body$
    BEGIN
        IF TG_OP = 'DELETE' THEN
            PERFORM @extschema@._classad_vacate_jobs(ARRAY(
                SELECT job_id FROM classad_pool.claims WHERE slot_id = OLD.id AND ad IS NOT NULL));
        ELSE
            PERFORM @extschema@._classad_follow_slot(NEW.id, OLD.ad, NEW.ad);
        END IF;
        RETURN OLD;
    END $body$;
    CREATE OR REPLACE TRIGGER bring_claim AFTER INSERT ON classad_pool.slots FOR EACH ROW
        WHEN (@extschema@._classad_claim_key(NEW.ad) IS NOT NULL)
        EXECUTE FUNCTION classad_pool.slot_changed();
    CREATE OR REPLACE TRIGGER follow_claim AFTER UPDATE OF ad ON classad_pool.slots FOR EACH ROW
        WHEN (coalesce(@extschema@._classad_claim_key(NEW.ad),
                       @extschema@._classad_claim_key(OLD.ad)) IS NOT NULL)
        EXECUTE FUNCTION classad_pool.slot_changed();
    CREATE OR REPLACE TRIGGER vacate BEFORE DELETE ON classad_pool.slots FOR EACH ROW
        EXECUTE FUNCTION classad_pool.slot_changed();

    CREATE OR REPLACE FUNCTION classad_pool.job_changed() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
    SET enable_seqscan = off SET jit = off AS $body$
    BEGIN
        IF TG_OP = 'DELETE' THEN
            PERFORM @extschema@._classad_vacate_jobs(ARRAY[OLD.id]);
        ELSE
            PERFORM @extschema@._classad_follow_job(NEW.id, NEW.name, NEW.status);
        END IF;
        RETURN OLD;
    END $body$;
    CREATE OR REPLACE TRIGGER find_claim AFTER INSERT ON classad_pool.jobs FOR EACH ROW
        WHEN (@extschema@._classad_is_running(NEW.status))
        EXECUTE FUNCTION classad_pool.job_changed();
    CREATE OR REPLACE TRIGGER follow_status AFTER UPDATE OF ad ON classad_pool.jobs FOR EACH ROW
        WHEN (NEW.status IS DISTINCT FROM 1)
        EXECUTE FUNCTION classad_pool.job_changed();
    CREATE OR REPLACE TRIGGER vacate BEFORE DELETE ON classad_pool.jobs FOR EACH ROW
        EXECUTE FUNCTION classad_pool.job_changed();

    CREATE OR REPLACE FUNCTION classad_pool.claims_changed() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET jit = off AS $body$
    BEGIN
        -- The server sends each channel one notification, however often this names it.
        PERFORM pg_notify('classad_slot_' || slot_id, '') FROM changed WHERE ad IS NOT NULL;
        IF TG_OP = 'DELETE' THEN
            INSERT INTO classad_pool.ended_claims
            SELECT submitter, weight, started_at, ended_at
            FROM changed, @extschema@._classad_time_of_change() AS ended_at
            WHERE submitter IS NOT NULL AND suspended_at IS NULL
              AND ended_at > (SELECT settled_at FROM classad_pool.accountant);
        END IF;
        RETURN NULL;
    END $body$;
    CREATE OR REPLACE TRIGGER started AFTER INSERT ON classad_pool.claims
        REFERENCING NEW TABLE AS changed EXECUTE FUNCTION classad_pool.claims_changed();
    CREATE OR REPLACE TRIGGER changed AFTER UPDATE ON classad_pool.claims
        REFERENCING NEW TABLE AS changed EXECUTE FUNCTION classad_pool.claims_changed();
    CREATE OR REPLACE TRIGGER ended AFTER DELETE ON classad_pool.claims
        REFERENCING OLD TABLE AS changed EXECUTE FUNCTION classad_pool.claims_changed();

    -- Otherwise anyone could attach them to a table of their own.
    REVOKE ALL ON FUNCTION classad_pool.slot_changed, classad_pool.job_changed,
        classad_pool.claims_changed FROM PUBLIC;
END $$;
