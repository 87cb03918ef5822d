
-- condor_userprio -long prints an ad for each submitter and group, or else one ad for all, whose
-- attributes end in a number: Name1, Priority1, Name2 and so on. Priority is the effective one.
CREATE FUNCTION _classad_priorities(ad classad)
RETURNS TABLE (name text, real_priority double precision, factor double precision,
               floor double precision, ceiling double precision)
LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
    WITH fields AS (
        SELECT parts[1] AS field, parts[2] AS entry, classad_text('[]', value) AS string,
               classad_real('[]', value) AS number, classad_bool('[]', value) AS truth
        FROM classad_each(ad) a, regexp_match(lower(a.name COLLATE "C"), '^([a-z]+)([0-9]*)$') parts
    ), entries AS (
        SELECT min(string) FILTER (WHERE field = 'name') AS name,
               min(number) FILTER (WHERE field = 'priority') AS priority,
               min(number) FILTER (WHERE field = 'priorityfactor' AND number > 0) AS factor,
               min(number) FILTER (WHERE field = 'floor' AND number > 0) AS floor,
               min(number) FILTER (WHERE field = 'ceiling' AND number >= 0) AS ceiling,
               bool_or(truth) FILTER (WHERE field = 'isaccountinggroup') AS is_group
        FROM fields GROUP BY entry
    )
    -- Groups get their shares from the policy. 1000 is HTCondor's default factor.
    SELECT name, priority / coalesce(factor, 1000), factor, floor, ceiling
    FROM entries WHERE name IS NOT NULL AND is_group IS NOT TRUE;
END;

CREATE FUNCTION _classad_input_priorities()
RETURNS TABLE (name text, real_priority double precision, factor double precision,
               floor double precision, ceiling double precision)
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp SET jit = off AS $$
BEGIN
    RETURN QUERY SELECT DISTINCT ON (p.name) p.*
    FROM pg_temp.classad_input i, @extschema@._classad_priorities(i.ad) p
    ORDER BY p.name, i.id DESC;
END $$;

CREATE FUNCTION _classad_store_priorities(new_source text, OUT added bigint,
                                          OUT updated bigint, OUT unchanged bigint)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    WITH given AS (
        SELECT * FROM @extschema@._classad_input_priorities()
    ), written AS (
        INSERT INTO classad_pool.submitters AS s
            (name, real_priority, factor, floor, ceiling, source)
        SELECT *, new_source FROM given
        ON CONFLICT (name) DO UPDATE
        SET (real_priority, factor, floor, ceiling, source) =
            (excluded.real_priority, excluded.factor, excluded.floor, excluded.ceiling, new_source)
        WHERE (s.real_priority, s.factor, s.floor, s.ceiling, s.source) IS DISTINCT FROM
            (excluded.real_priority, excluded.factor, excluded.floor, excluded.ceiling, new_source)
        RETURNING s.name
    )
    SELECT count(*) - count(old.name), count(old.name), (SELECT count(*) FROM given) - count(*)
    INTO added, updated, unchanged
    FROM written LEFT JOIN classad_pool.submitters old USING (name);
END $$;
