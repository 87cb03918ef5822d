
-- Ads wait in the temporary table classad_input until classad_load or classad_sync stores them.
-- So a slow producer holds no lock on the pool, and the whole input is checked before any is used.

CREATE FUNCTION _classad_place(file text, number bigint, line bigint, "column" bigint) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN coalesce(file || ': ', '') || 'ad ' || number::text
       || coalesce(', line ' || line::text, '') || coalesce(', column ' || "column"::text, '');

-- An error gives its position in the file, and no excerpt, which might show a claim's secret.
CREATE FUNCTION _classad_parse(utf8 bytea, file text, number bigint, line bigint, "column" bigint)
RETURNS classad
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    parts text[];
BEGIN
    RETURN convert_from(utf8, 'UTF8')::@extschema@.classad;
EXCEPTION WHEN data_exception OR program_limit_exceeded THEN
    parts := coalesce(regexp_match(SQLERRM, 'at line (\d+), column (\d+): (.*)'),
                      ARRAY['1', '1', SQLERRM]);
    RAISE USING ERRCODE = SQLSTATE, MESSAGE = format('%s: %s',
        @extschema@._classad_place(
            file, number, line + parts[1]::bigint - 1,
            parts[2]::bigint + CASE parts[1] WHEN '1' THEN "column" - 1 ELSE 0 END),
        parts[3]);
END $$;

-- NULL if there is nothing against it. Types of a user's own invention pass.
CREATE FUNCTION _classad_objection(kind text, ad classad, name text) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE
RETURN CASE
    WHEN ad @@ 'MyType == "Machine" || MyType == "Slot"' AND kind <> 'slots'
      OR ad @@ 'MyType == "Job"' AND kind NOT IN ('jobs', 'history')
      OR ad @@ 'MyType == "Accounting"' AND kind <> 'submitters'
      OR ad @@ 'member(MyType, {"Submitter", "Scheduler", "DaemonMaster", "StartD", "Negotiator",
                                "Collector"})'
        THEN format('an ad with MyType %s does not belong in %s', ad -> 'MyType', kind)
    WHEN kind = 'slots' AND name IS NULL THEN 'slot ad has no Name'
    WHEN kind = 'submitters' AND NOT ad @@ 'isString(Name ?: Name1)' THEN 'submitter ad has no Name'
END;

CREATE FUNCTION _classad_stage_row() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    objection text;
BEGIN
    NEW.kind := TG_ARGV[0];
    NEW.number := coalesce(NEW.number, NEW.id);
    IF NEW.utf8 IS NOT NULL THEN
        NEW.ad := @extschema@._classad_parse(NEW.utf8, NEW.file, NEW.number, NEW.line, NEW.column);
        NEW.utf8 := NULL;
    END IF;

    -- As the pool would store it, so that it can be compared with what the pool has.
    CASE NEW.kind
        WHEN 'slots' THEN
            NEW.ad := @extschema@.classad_admit_slot(NEW.ad);
            NEW.name := @extschema@._classad_slot_name(NEW.ad);
        WHEN 'jobs' THEN
            -- condor_q adds the time of the query, which would make every job differ every time.
            IF @extschema@.classad_attribute(NEW.ad, 'ServerTime') IS NOT NULL THEN
                NEW.ad := @extschema@.classad_delete(NEW.ad, 'ServerTime');
            END IF;
            NEW.ad := @extschema@.classad_admit_job(NEW.ad);
            NEW.name := @extschema@._classad_job_name(NEW.ad);
        ELSE
            NEW.ad := @extschema@.classad_without_secrets(NEW.ad);
    END CASE;

    objection := @extschema@._classad_objection(NEW.kind, NEW.ad, NEW.name);
    IF objection IS NOT NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = format('%s: %s',
            @extschema@._classad_place(NEW.file, NEW.number, NEW.line, NULL), objection);
    END IF;
    IF NEW.kind IN ('jobs', 'history') THEN
        NEW.schedd := substring(@extschema@._classad_job_name(NEW.ad) FROM '^([^#]+)#');
    END IF;
    RETURN NEW;
END $$;

CREATE PROCEDURE classad_begin_input(kind text)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF (kind IN ('slots', 'jobs', 'history', 'submitters')) IS NOT TRUE THEN
        RAISE invalid_parameter_value USING MESSAGE = format('unknown kind of ad %L', kind),
            HINT = 'The kinds are slots, jobs, history and submitters.';
    END IF;
    CREATE TEMPORARY TABLE classad_input (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        ad @extschema@.classad NOT NULL,
        -- In place of ad: its text, and where that starts.
        utf8 bytea,
        file text,
        number bigint,
        line bigint,
        "column" bigint,
        -- The trigger sets these.
        kind text,
        name text COLLATE "C",
        schedd text
    ) WITH (toast_tuple_target = 8160) ON COMMIT DROP;
    EXECUTE format('CREATE TRIGGER stage BEFORE INSERT ON pg_temp.classad_input '
                   'FOR EACH ROW EXECUTE FUNCTION %s(%L)',
                   '@extschema@._classad_stage_row'::regproc, kind);
END $$;
COMMENT ON PROCEDURE classad_begin_input IS
    'makes the table classad_input, for classad_load or classad_sync to empty';

-- Afterwards classad_input holds the dump, or else what the caller has put there. ANALYZE keeps
-- its sample of rows in memory, so it gets the smallest.
CREATE PROCEDURE _classad_take_input(kind text, dump text)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET default_statistics_target = 1 AS $$
BEGIN
    IF dump IS NOT NULL THEN
        CALL @extschema@.classad_begin_input(kind);
        INSERT INTO pg_temp.classad_input (ad) SELECT @extschema@.classad_read(dump);
    ELSIF to_regclass('pg_temp.classad_input') IS NULL THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = 'there is no input',
            HINT = 'Pass a dump, or call classad_begin_input earlier in the same transaction.';
    ELSIF (SELECT i.kind IS DISTINCT FROM _classad_take_input.kind
           FROM pg_temp.classad_input i LIMIT 1) THEN
        RAISE invalid_parameter_value USING MESSAGE = format('the input is not for %s', kind);
    END IF;
    ANALYZE pg_temp.classad_input (name);
END $$;

CREATE PROCEDURE _classad_drop_repeated_names()
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    dropped bigint;
    example text;
BEGIN
    WITH gone AS (
        DELETE FROM pg_temp.classad_input i
        USING (SELECT name, max(id) AS id FROM pg_temp.classad_input
               WHERE name IS NOT NULL GROUP BY name HAVING count(*) > 1) last
        WHERE i.name = last.name AND i.id < last.id
        RETURNING i.name)
    SELECT count(*), min(name) INTO dropped, example FROM gone;
    IF dropped > 0 THEN
        RAISE WARNING 'the input repeats names, such as "%"', example
            USING DETAIL = format('The last ad of each name counts. Ads left out: %s.', dropped);
    END IF;
END $$;
