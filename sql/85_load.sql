
-- Moves classad_input into the pool. A row's source is the one given, or else, in a mirror, the
-- schedd that its ad names.
--
-- The planner's settings make it find each row by its name. Other plans would copy every ad to a
-- file, or take quadratic time if the statistics are from when the pool was empty.

CREATE FUNCTION _classad_source(mirrors boolean, given text, schedd text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN mirrors THEN coalesce(given, schedd, 'default') END;

CREATE FUNCTION _classad_update_ads(kind text, mirrors boolean, source text) RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off AS $$
DECLARE
    updated bigint;
BEGIN
    EXECUTE format($sql$
        UPDATE classad_pool.%1$I t SET ad = i.ad, source = coalesce(new_source, t.source)
        FROM pg_temp.classad_input i, %2$s._classad_source($1, $2, i.schedd) AS new_source
        WHERE t.name = i.name
          AND ($1 AND t.source IS DISTINCT FROM new_source OR %2$s.classad_ne(t.ad, i.ad))
        $sql$, kind, '@extschema@') USING mirrors, source;
    GET DIAGNOSTICS updated = ROW_COUNT;
    RETURN updated;
END $$;

-- Ids follow the order of the input.
CREATE FUNCTION _classad_add_ads(kind text, mirrors boolean, source text) RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp
SET enable_seqscan = off SET enable_sort = off SET jit = off AS $$
DECLARE
    added bigint;
BEGIN
    EXECUTE format($sql$
        INSERT INTO classad_pool.%1$I (ad, source)
        SELECT i.ad, %2$s._classad_source($1, $2, i.schedd)
        FROM pg_temp.classad_input i
        WHERE i.name IS NULL OR NOT EXISTS (SELECT FROM classad_pool.%1$I t WHERE t.name = i.name)
        ORDER BY i.id
        ON CONFLICT DO NOTHING
        $sql$, kind, '@extschema@') USING mirrors, source;
    GET DIAGNOSTICS added = ROW_COUNT;
    RETURN added;
END $$;

-- History has no name in classad_input: its key is its own. If it is partitioned, the partition is
-- chosen before the trigger sets ended_at.
CREATE FUNCTION _classad_add_history(mirrors boolean, source text) RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET enable_sort = off SET jit = off AS $$
DECLARE
    added bigint;
BEGIN
    INSERT INTO classad_pool.history (ad, source, ended_at)
    SELECT i.ad, @extschema@._classad_source(mirrors, source, i.schedd),
           @extschema@.classad_ended_at(i.ad)
    FROM pg_temp.classad_input i ORDER BY i.id
    ON CONFLICT DO NOTHING;
    GET DIAGNOSTICS added = ROW_COUNT;
    RETURN added;
END $$;

CREATE FUNCTION _classad_store_input(kind text, mirrors boolean, source text,
                                     OUT added bigint, OUT updated bigint, OUT unchanged bigint)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF kind = 'submitters' THEN
        SELECT * INTO added, updated, unchanged
        FROM @extschema@._classad_store_priorities(
            @extschema@._classad_source(mirrors, source, NULL));
    ELSE
        CALL @extschema@._classad_drop_repeated_names();
        -- A slot may advertise itself anew, but only its schedd may change a job.
        updated := CASE WHEN kind = 'slots' OR kind = 'jobs' AND mirrors
                        THEN @extschema@._classad_update_ads(kind, mirrors, source) ELSE 0 END;
        added := CASE kind WHEN 'history' THEN @extschema@._classad_add_history(mirrors, source)
                           ELSE @extschema@._classad_add_ads(kind, mirrors, source) END;
        SELECT count(*) - added - updated INTO unchanged FROM pg_temp.classad_input;
    END IF;
END $$;

CREATE FUNCTION classad_load(kind text, dump text DEFAULT NULL,
                             OUT added bigint, OUT updated bigint, OUT unchanged bigint)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    CALL @extschema@._classad_take_input(kind, dump);
    SELECT * INTO added, updated, unchanged
    FROM @extschema@._classad_store_input(kind, false, NULL);
    DROP TABLE pg_temp.classad_input;
END $$;
COMMENT ON FUNCTION classad_load IS 'adds a dump, or else classad_input, to the pool';
