
-- What happens to an ad on its way into slots, jobs or history.

CREATE FUNCTION classad_without_secrets(ad classad) RETURNS classad
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION classad_without_secrets IS 'the ad without ClaimId and the other claim secrets';

CREATE FUNCTION classad_admit_slot(ad classad) RETURNS classad
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION classad_admit_slot IS 'the ad as classad_pool.slots would store it';

CREATE FUNCTION classad_admit_job(ad classad) RETURNS classad
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION classad_admit_job IS 'the ad as classad_pool.jobs would store it';

-- Never the clock, or an ad that is loaded twice would have two keys.
CREATE FUNCTION classad_ended_at(ad classad) RETURNS timestamptz
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN coalesce(nullif(classad_timestamp_at('epoch', ad, 'CompletionDate'), 'epoch'),
                classad_timestamp_at('epoch', ad, 'EpochWriteDate'),
                classad_timestamp_at('epoch', ad, 'EnteredCurrentStatus'),
                'epoch');
COMMENT ON FUNCTION classad_ended_at IS 'when the run that a history ad describes ended';

CREATE FUNCTION _classad_slot_name(ad classad) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN nullif(classad_text_at('epoch', ad, 'MY.Name'), '');

CREATE FUNCTION _classad_job_name(ad classad) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN nullif(classad_text_at('epoch', ad, 'MY.GlobalJobId'), '');

CREATE FUNCTION _classad_admit_slot_row() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    NEW.ad := @extschema@.classad_admit_slot(NEW.ad);
    NEW.name := @extschema@._classad_slot_name(NEW.ad);
    IF NEW.name IS NULL THEN
        RAISE not_null_violation USING MESSAGE = 'slot ad has no Name',
            HINT = 'Give it one, such as Name = "slot1@host.example.org".';
    END IF;
    RETURN NEW;
END $$;

CREATE FUNCTION _classad_admit_job_row() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    NEW.ad := @extschema@.classad_admit_job(NEW.ad);
    NEW.name := @extschema@._classad_job_name(NEW.ad);
    NEW.status := @extschema@.classad_int(NEW.ad, 'JobStatus');
    NEW.submitted_at := coalesce(@extschema@.classad_timestamp(NEW.ad, 'QDate'), NEW.submitted_at,
                                 @extschema@._classad_time_of_change());
    IF NEW.status = 1 THEN
        -- A schedd seeks no slot for scheduler, grid and local jobs, nor for those that are routed.
        NEW.runnable := NOT @extschema@.classad_satisfies(
            NEW.ad, 'Managed =?= "External" || member(JobUniverse, {7, 9, 12})');
    ELSIF NEW.runnable IS NULL OR NEW.status IS DISTINCT FROM OLD.status THEN
        NEW.runnable := false;
    END IF;
    RETURN NEW;
END $$;

CREATE FUNCTION _classad_admit_history_row() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    NEW.ad := @extschema@.classad_without_secrets(NEW.ad);
    NEW.name := @extschema@._classad_job_name(NEW.ad);
    NEW.ended_at := @extschema@.classad_ended_at(NEW.ad);
    -- The seed tells apart equal jobs of this pool that end in the same second.
    NEW.job_key := coalesce(
        NEW.name, to_hex(@extschema@.classad_hash_extended(NEW.ad, coalesce(NEW.job_id, 0))));
    NEW.run := coalesce(@extschema@.classad_int(NEW.ad, 'RunInstanceID'),
                        greatest(@extschema@.classad_int(NEW.ad, 'NumShadowStarts'), 1) - 1);
    RETURN NEW;
END $$;

CREATE PROCEDURE _classad_create_admission_triggers()
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    CREATE OR REPLACE TRIGGER admit BEFORE INSERT OR UPDATE ON classad_pool.slots
        FOR EACH ROW EXECUTE FUNCTION @extschema@._classad_admit_slot_row();
    CREATE OR REPLACE TRIGGER admit BEFORE INSERT OR UPDATE ON classad_pool.jobs
        FOR EACH ROW EXECUTE FUNCTION @extschema@._classad_admit_job_row();
    CREATE OR REPLACE TRIGGER admit BEFORE INSERT OR UPDATE ON classad_pool.history
        FOR EACH ROW EXECUTE FUNCTION @extschema@._classad_admit_history_row();
END $$;
