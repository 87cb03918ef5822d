
CREATE TYPE classad_why_row AS (
    part text, reason text, message text, change classad, free bigint,
    side text, clause text, matched bigint, slots bigint, only_obstacle bigint, undefined bigint,
    lacking text[], errors bigint, job_attributes classad, source text, variants integer);
COMMENT ON TYPE classad_why_row IS 'a cause, a clause or a fix';

CREATE FUNCTION _classad_why_idle(job_id bigint, job classad) RETURNS SETOF classad_why_row
    AS 'MODULE_PATHNAME', 'classad_why_idle' LANGUAGE c STABLE STRICT COST 10000 ROWS 50;

CREATE FUNCTION classad_find_job(job text) RETURNS bigint
LANGUAGE plpgsql STABLE STRICT SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    numbers bigint[] := regexp_match(job, '^([0-9]{1,18})(?:\.([0-9]{1,18}))?$');
    numbered @extschema@.classad_expr := format('ClusterId == %s && (ProcId ?: 0) == %s',
                                                  coalesce(numbers[1], 0), coalesce(numbers[2], 0));
    ids bigint[] := ARRAY(SELECT id FROM classad_pool.jobs WHERE name = job);
BEGIN
    IF ids = '{}' AND numbers[2] IS NOT NULL THEN
        ids := ARRAY(SELECT id FROM classad_pool.jobs
                     WHERE ad OPERATOR(@extschema@.@@) numbered ORDER BY id);
    ELSIF ids = '{}' THEN
        ids := ARRAY(SELECT id FROM classad_pool.jobs WHERE id = numbers[1]);
    END IF;
    IF ids = '{}' THEN
        RAISE no_data_found USING MESSAGE = format('job "%s" is not in the pool', job),
            HINT = 'Give an id, a GlobalJobId or cluster.proc.'
                   ' A job that has ended is in classad_pool.history.';
    ELSIF cardinality(ids) > 1 THEN
        RAISE too_many_rows USING MESSAGE = format('%s jobs are numbered %s', cardinality(ids), job),
            HINT = (SELECT format('Give an id or a GlobalJobId, such as %s.',
                                  string_agg(id || coalesce(' (' || name || ')', ''), ' or ' ORDER BY id))
                    FROM classad_pool.jobs WHERE id = ANY (ids[:5]));
    END IF;
    RETURN ids[1];
END $$;
COMMENT ON FUNCTION classad_find_job IS 'the id of a job, from its id, GlobalJobId or cluster.proc';

-- Nothing for a job that is idle.
CREATE FUNCTION _classad_why_not_idle(job_id bigint) RETURNS TABLE (reason text, message text)
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN QUERY
    SELECT state, format('It is not waiting for a slot: %s.', CASE state
        WHEN 'held' THEN 'it is held' || coalesce(
            ' (' || @extschema@.classad_text(j.ad, 'HoldReason') || ')', '')
        WHEN 'needs no slot' THEN 'it runs on its schedd, or is handed to another system'
        WHEN 'not idle' THEN 'its JobStatus is '
            || coalesce((j.ad OPERATOR(@extschema@.->) 'JobStatus'::text)::text, 'missing')
        ELSE 'it is ' || state || coalesce(' on ' || coalesce(
            hosts, CASE WHEN state IN ('running', 'suspended')
                        THEN @extschema@.classad_text(j.ad, 'RemoteHost') END), '') END)
    FROM classad_pool.jobs j,
         LATERAL (SELECT count(*) > 0 AS claimed, bool_or(c.suspended_at IS NOT NULL) AS suspended,
                         min(s.name) || CASE WHEN count(*) > 1 THEN ' and other slots' ELSE '' END
                             AS hosts
                  FROM classad_pool.claims c JOIN classad_pool.slots s ON s.id = c.slot_id
                  WHERE c.job_id = j.id) c,
         coalesce(CASE WHEN suspended OR j.status = 7 THEN 'suspended'
                       WHEN claimed OR @extschema@._classad_is_running(j.status) THEN 'running' END,
                  CASE j.status WHEN 1 THEN 'needs no slot' WHEN 3 THEN 'removed'
                                WHEN 4 THEN 'completed' WHEN 5 THEN 'held' END,
                  'not idle') AS state
    WHERE j.id = _classad_why_not_idle.job_id AND (claimed OR NOT j.runnable);
END $$;

CREATE FUNCTION classad_why(job_id bigint) RETURNS SETOF classad_why_row
LANGUAGE plpgsql STABLE STRICT SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    cause @extschema@.classad_why_row;
BEGIN
    IF NOT EXISTS (SELECT FROM classad_pool.jobs WHERE id = job_id) THEN
        RAISE no_data_found USING MESSAGE = format('no job has the id %s', job_id);
    END IF;
    SELECT 'cause', * INTO cause.part, cause.reason, cause.message
    FROM @extschema@._classad_why_not_idle(job_id);
    IF FOUND THEN
        RETURN NEXT cause;
    ELSE
        RETURN QUERY SELECT why.* FROM classad_pool.jobs j,
                                       @extschema@._classad_why_idle(j.id, j.ad) why
                     WHERE j.id = job_id;
    END IF;
END $$;
COMMENT ON FUNCTION classad_why(bigint) IS 'why a job of the pool waits: the cause, clauses and fixes';

CREATE FUNCTION classad_why(job text) RETURNS SETOF classad_why_row
LANGUAGE sql STABLE STRICT
BEGIN ATOMIC
    SELECT * FROM classad_why(classad_find_job(job));
END;
COMMENT ON FUNCTION classad_why(text) IS 'the same by any name that classad_find_job takes';
