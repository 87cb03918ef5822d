
-- Applying a plan. A cycle waits for its turn before it holds anything, and after that it skips
-- rows that others have locked, so it does not deadlock with them.
--
-- Where enable_seqscan is off, rows are sought one by one, and a query plan that was cached while
-- the pool was small would take quadratic time after a large load.

CREATE FUNCTION _classad_refuse_standby_or_mirror() RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    mirrored text := coalesce((SELECT min(source) FROM classad_pool.slots),
                              (SELECT min(source) FROM classad_pool.jobs),
                              (SELECT min(source) FROM classad_pool.submitters));
    hint text := 'SELECT * FROM classad_plan() shows what a cycle would do.';
BEGIN
    IF pg_is_in_recovery() THEN
        RAISE read_only_sql_transaction
            USING MESSAGE = 'cannot run a cycle on a standby', HINT = hint;
    END IF;
    IF mirrored IS NOT NULL THEN
        RAISE object_not_in_prerequisite_state
            USING MESSAGE = 'cannot run a cycle on a pool that mirrors another',
                  DETAIL = format('It has rows from the source "%s".', mirrored), HINT = hint;
    END IF;
END $$;

-- One statement, so that a claim that ends meanwhile is charged exactly once.
CREATE FUNCTION _classad_settle_accounts() RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    WITH charged AS (
        DELETE FROM classad_pool.ended_claims
    ), decayed AS (
        INSERT INTO classad_pool.submitters AS s (name, real_priority)
        SELECT name, real_priority FROM classad_pool.current_submitters
        WHERE octet_length(name) <= 2000 -- the key would refuse a longer one, and fail every cycle
        ON CONFLICT (name) DO UPDATE SET real_priority = excluded.real_priority
            WHERE s.real_priority IS DISTINCT FROM excluded.real_priority
    )
    UPDATE classad_pool.accountant SET settled_at = @extschema@.classad_now();
END $$;

CREATE FUNCTION _classad_prune_cycles() RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    WITH pruned AS (
        DELETE FROM classad_pool.cycles
        WHERE started_at < (SELECT @extschema@.classad_now() - keep_cycles FROM classad_pool.policy)
        RETURNING id
    )
    DELETE FROM classad_pool.decisions WHERE cycle_id = ANY (ARRAY(TABLE pruned));
END $$;

CREATE TYPE _classad_step AS (
    step bigint, job_id bigint, slot_id bigint, claim_id bigint, for_job_id bigint,
    weight double precision, node integer, carved boolean, action text, submitter text,
    preemption text, reason text, claim classad, vacate boolean
);

-- "preemptible" is the caller's query, and runs under the caller's search_path.
CREATE FUNCTION _classad_plan_steps(preemptible text, callers_path text) RETURNS _classad_step[]
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp SET enable_seqscan = on AS $$
BEGIN
    PERFORM set_config('search_path', callers_path, true);
    RETURN ARRAY(
        SELECT (ordinality, job_id, slot_id, claim_id, for_job_id, weight, node, carved, action,
                submitter, preemption, reason, claim, vacate)::@extschema@._classad_step
        FROM @extschema@.classad_plan('', preemptible) WITH ORDINALITY);
END $$;

-- A step may rely on earlier ones on its slot, and all the steps for one job or gang stand or fall
-- together. So whatever is connected to these slots through those goes with them.
CREATE FUNCTION _classad_drop_steps(steps _classad_step[], slot_ids bigint[])
RETURNS _classad_step[]
LANGUAGE plpgsql IMMUTABLE SET search_path = pg_catalog, pg_temp SET enable_nestloop = off AS $$
BEGIN
    RETURN ARRAY(
        WITH RECURSIVE link AS (
            SELECT slot_id, party
            FROM unnest(steps),
                 unnest(ARRAY[job_id::text, for_job_id::text, @extschema@._classad_gang(claim)]) party
        ), dropped (slot_id) AS (
            SELECT unnest(slot_ids)
            UNION
            SELECT other.slot_id
            FROM dropped JOIN link USING (slot_id) JOIN link other USING (party)
        )
        SELECT s FROM unnest(steps) s
        WHERE NOT EXISTS (SELECT FROM dropped WHERE slot_id = s.slot_id)
        ORDER BY s.step);
END $$;

-- Plans, and locks the rows that the plan is about. A row that someone else holds is stale, and so
-- is one that has changed: the lock finds its latest version, while the subquery beside it still
-- sees this statement's snapshot, as the plan did.
CREATE FUNCTION _classad_plan_and_lock(preemptible text, callers_path text,
                                       OUT steps _classad_step[], OUT stale_slots bigint[])
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET enable_seqscan = off AS $$
BEGIN
    WITH plan AS MATERIALIZED (
        SELECT @extschema@._classad_plan_steps(preemptible, callers_path) AS all_steps
    ), needs AS MATERIALIZED (
        SELECT slot_id, CASE WHEN action = 'start' THEN job_id END AS job_id, claim_id
        FROM unnest((TABLE plan))
    ), locked_slots AS (
        SELECT id FROM classad_pool.slots s
        WHERE id = ANY (ARRAY(SELECT slot_id FROM needs))
          AND xmin = (SELECT xmin FROM classad_pool.slots WHERE id = s.id)
        FOR NO KEY UPDATE SKIP LOCKED
    ), locked_jobs AS (
        SELECT id FROM classad_pool.jobs j
        WHERE id = ANY (ARRAY(SELECT job_id FROM needs))
          AND xmin = (SELECT xmin FROM classad_pool.jobs WHERE id = j.id)
        FOR NO KEY UPDATE SKIP LOCKED
    ), locked_claims AS (
        SELECT id FROM classad_pool.claims c
        WHERE id = ANY (ARRAY(SELECT claim_id FROM needs))
          AND xmin = (SELECT xmin FROM classad_pool.claims WHERE id = c.id)
        FOR UPDATE SKIP LOCKED
    )
    SELECT (TABLE plan), ARRAY(
        SELECT slot_id FROM needs
        WHERE slot_id IN (SELECT slot_id FROM needs EXCEPT TABLE locked_slots)
           OR job_id IN (SELECT job_id FROM needs EXCEPT TABLE locked_jobs)
           OR claim_id IN (SELECT claim_id FROM needs EXCEPT TABLE locked_claims))
    INTO steps, stale_slots;
END $$;

-- Evicts, suspends and resumes. A claim's size is recorded here, since it may be gone afterwards.
CREATE FUNCTION _classad_change_claims(cycle bigint, steps _classad_step[]) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET enable_seqscan = off AS $$
BEGIN
    WITH decided AS (
        INSERT INTO classad_pool.decisions
            (cycle_id, step, action, job_id, slot_id, claim_id, for_job_id, submitter, preemption,
             reason, vacate, node, claim_started_at, weight, cpus, gpus)
        SELECT cycle, s.step, s.action, s.job_id, s.slot_id, s.claim_id, s.for_job_id, s.submitter,
               s.preemption, s.reason, s.vacate, c.node, c.started_at, c.weight,
               @extschema@.classad_real(coalesce(c.ad, slot.ad), 'Cpus'),
               @extschema@.classad_real(coalesce(c.ad, slot.ad), 'GPUs')
        FROM unnest(steps) s
        LEFT JOIN classad_pool.claims c ON c.id = s.claim_id
        LEFT JOIN classad_pool.slots slot ON slot.id = c.slot_id
        WHERE s.action <> 'start'
        RETURNING step, action, claim_id
    ), outcome AS (
        SELECT DISTINCT ON (claim_id) claim_id, action FROM decided ORDER BY claim_id, step DESC
    ), evicted AS (
        DELETE FROM classad_pool.claims USING outcome WHERE id = claim_id AND action = 'evict'
    )
    UPDATE classad_pool.claims
    SET suspended_at = CASE WHEN action = 'suspend' THEN @extschema@.classad_now() END
    FROM outcome WHERE id = claim_id AND action <> 'evict';
END $$;

CREATE FUNCTION _classad_start_claims(cycle bigint, steps _classad_step[]) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET enable_seqscan = off AS $$
DECLARE
    now timestamptz := @extschema@.classad_now();
    claim_ids regclass := pg_get_serial_sequence('classad_pool.claims', 'id');
BEGIN
    WITH start AS (
        SELECT *, nextval(claim_ids) AS id FROM unnest(steps) WHERE action = 'start'
    ), claimed AS (
        INSERT INTO classad_pool.claims
            (id, slot_id, job_id, node, submitter, weight, carved, started_at, ad)
        SELECT id, slot_id, job_id, node, submitter, weight, carved, now, claim FROM start
    )
    INSERT INTO classad_pool.decisions
        (cycle_id, step, action, job_id, slot_id, claim_id, submitter, preemption, reason, node,
         claim_started_at, weight, cpus, gpus)
    SELECT cycle, step, action, job_id, slot_id, id, submitter, preemption, reason, node, now,
           weight, @extschema@.classad_real(claim, 'Cpus'), @extschema@.classad_real(claim, 'GPUs')
    FROM start;
END $$;

CREATE FUNCTION _classad_run_cycle(preemptible text, callers_path text) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET jit = off SET work_mem = '64MB' AS $$
DECLARE
    began timestamptz;
    steps @extschema@._classad_step[];
    stale_slots bigint[];
    planned integer;
    cycle record;
BEGIN
    PERFORM @extschema@._classad_refuse_standby_or_mirror();
    -- One cycle at a time. If this one's snapshot is older than the last cycle, as it can be under
    -- REPEATABLE READ, its update of the accountant's row raises a serialization failure.
    LOCK classad_pool.submitters IN SHARE ROW EXCLUSIVE MODE;
    began := clock_timestamp();
    PERFORM @extschema@._classad_settle_accounts();
    PERFORM @extschema@._classad_prune_cycles();

    SELECT * INTO steps, stale_slots
    FROM @extschema@._classad_plan_and_lock(preemptible, callers_path);
    planned := cardinality(steps);
    IF stale_slots <> '{}' THEN
        steps := @extschema@._classad_drop_steps(steps, stale_slots);
    END IF;

    INSERT INTO classad_pool.cycles
        (started_at, duration, starts, evictions, suspensions, resumptions, dropped)
    SELECT @extschema@.classad_now(), '0', count(*) FILTER (WHERE action = 'start'),
           count(*) FILTER (WHERE action = 'evict'), count(*) FILTER (WHERE action = 'suspend'),
           count(*) FILTER (WHERE action = 'resume'), planned - count(*)
    FROM unnest(steps)
    RETURNING * INTO cycle;
    IF cycle.starts < cardinality(steps) THEN
        PERFORM @extschema@._classad_change_claims(cycle.id, steps);
    END IF;
    PERFORM @extschema@._classad_start_claims(cycle.id, steps);
    UPDATE classad_pool.cycles SET duration = clock_timestamp() - began WHERE id = cycle.id;
END $$;

CREATE PROCEDURE classad_negotiate(preemptible text DEFAULT NULL)
LANGUAGE sql
BEGIN ATOMIC
    SELECT _classad_run_cycle(preemptible, current_setting('search_path'));
END;
COMMENT ON PROCEDURE classad_negotiate IS 'runs a cycle, and records it in cycles and decisions';
