
-- A sync is a load that marks its rows with their source, and removes that source's other rows.

CREATE PROCEDURE _classad_check_empty_sync(kind text, source text, allow_empty boolean)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF kind = 'history' OR EXISTS (SELECT FROM pg_temp.classad_input) THEN
        RETURN;
    ELSIF allow_empty IS NOT TRUE THEN
        RAISE no_data_found USING MESSAGE = 'the input has no ads',
            DETAIL = 'A query of HTCondor that fails prints none, so nothing was removed.',
            HINT = format('If there really are no %s, use --allow-empty (in SQL, allow_empty)%s.',
                          kind, CASE kind WHEN 'jobs' THEN ' and name the source' END);
    ELSIF kind = 'jobs' AND source IS NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'empty input does not say whose queue it is',
            HINT = 'Name the schedd with --source (in SQL, source).';
    END IF;
END $$;

-- A job is followed from sync to sync by its GlobalJobId. This makes one where it is missing.
CREATE PROCEDURE _classad_name_input_jobs(source text)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    place text;
BEGIN
    UPDATE pg_temp.classad_input
    SET (name, ad) = (
        SELECT made, @extschema@.classad_set(ad, 'GlobalJobId', @extschema@.to_classad_expr(made))
        FROM format('%s#%s.%s#0', @extschema@._classad_source(true, source, NULL),
                    @extschema@.classad_int(ad, 'ClusterId'),
                    @extschema@.classad_int(ad, 'ProcId ?: 0')) AS made)
    WHERE name IS NULL AND @extschema@.classad_int(ad, 'ClusterId') IS NOT NULL;

    SELECT @extschema@._classad_place(file, number, line, NULL) INTO place
    FROM pg_temp.classad_input WHERE name IS NULL ORDER BY id LIMIT 1;
    IF FOUND THEN
        RAISE invalid_parameter_value
            USING MESSAGE = format('%s: job ad has no GlobalJobId and no ClusterId', place),
            HINT = 'A sync needs one to know the job again. A load does not.';
    END IF;
END $$;

-- Returns the sources that the input speaks for.
CREATE FUNCTION _classad_record_snapshots(kind text, source text) RETURNS text[]
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
#variable_conflict use_variable
DECLARE
    sources text[] := ARRAY(
        SELECT @extschema@._classad_source(true, source, i.schedd) FROM pg_temp.classad_input i
        UNION SELECT @extschema@._classad_source(true, source, NULL)
              WHERE source IS NOT NULL OR kind IN ('slots', 'submitters'));
    overtaken text;
BEGIN
    SELECT s.source INTO overtaken FROM classad_pool.snapshots s
    WHERE s.kind = kind AND s.source = ANY (sources) AND kind <> 'history'
      AND s.began_at BETWEEN now() + '1 microsecond' AND clock_timestamp();
    IF FOUND THEN
        RAISE serialization_failure USING MESSAGE = format(
            'a sync of %s from "%s" that began after this one has finished', kind, overtaken);
    END IF;

    INSERT INTO classad_pool.snapshots (kind, source, taken_at, began_at)
    SELECT kind, unnest(sources), @extschema@.classad_now(), now()
    ON CONFLICT ON CONSTRAINT snapshots_pkey
    DO UPDATE SET taken_at = excluded.taken_at, began_at = excluded.began_at;
    RETURN sources;
END $$;

-- Unlike a join, EXCEPT is quick whatever the statistics say.
CREATE FUNCTION _classad_remove_absent(kind text, sources text[]) RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    removed bigint;
BEGIN
    IF kind = 'history' THEN
        RETURN 0;
    END IF;
    EXECUTE format($sql$
        DELETE FROM classad_pool.%1$I
        WHERE name = ANY (ARRAY(SELECT name FROM classad_pool.%1$I WHERE source = ANY ($1)
                                EXCEPT SELECT name FROM %2$s))
        $sql$, kind, CASE kind WHEN 'submitters' THEN '@extschema@._classad_input_priorities()'
                               ELSE 'pg_temp.classad_input' END) USING sources;
    GET DIAGNOSTICS removed = ROW_COUNT;
    RETURN removed;
END $$;

CREATE FUNCTION classad_sync(kind text, dump text DEFAULT NULL, source text DEFAULT NULL,
                             allow_empty boolean DEFAULT false, OUT added bigint,
                             OUT updated bigint, OUT unchanged bigint, OUT removed bigint)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF source = '' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'the name of the source is empty';
    END IF;
    CALL @extschema@._classad_take_input(kind, dump);
    CALL @extschema@._classad_check_empty_sync(kind, source, allow_empty);
    IF kind = 'jobs' THEN
        CALL @extschema@._classad_name_input_jobs(source);
    END IF;

    -- One sync at a time, of any kind: linking a job to its claim needs to see both.
    LOCK classad_pool.snapshots IN SHARE ROW EXCLUSIVE MODE;
    removed := @extschema@._classad_remove_absent(
        kind, @extschema@._classad_record_snapshots(kind, source));
    SELECT * INTO added, updated, unchanged
    FROM @extschema@._classad_store_input(kind, true, source);
    DROP TABLE pg_temp.classad_input;
END $$;
COMMENT ON FUNCTION classad_sync IS
    'makes a dump, or else classad_input, all that the pool has from its source';
