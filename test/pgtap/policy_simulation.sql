-- A thousand cycles under all five policies at once, with random arrivals and ends. The checks read
-- only claims, decisions and the simulation's own tables, and evaluate no ad.
--
-- For another seed: scripts/cluster psql -c 'CREATE EXTENSION pgtap' -v seed=0.7 -Atf THIS_FILE
\if :{?seed}
\else
\set seed 0.5
\endif
BEGIN;
\ir lib/pool.sql
SET LOCAL jit = off;
SELECT plan(12);
SELECT FROM setseed(:seed);

CALL classad_configure($$
ALLOW_PSLOT_PREEMPTION = true
PREEMPTION_SUSPENDS = TARGET.Pausable
PREEMPTION_REQUIREMENTS = (isUndefined(MyRunningJob.NeedGpu) && TARGET.NeedGpu =?= true) || \
    ($(StateTimer) > $(HOUR) && RemoteUserPrio > 1.2 * SubmittorPrio)
RANK = 4 * (TARGET.Owner =?= MY.OwnedBy) + 2 * (TARGET.JobUniverse == 11) + !TARGET.Pausable
STARTD_JOB_ATTRS = Solo
STARTD_SLOT_ATTRS = Solo
START = !TARGET.Solo || (MY.PartitionableSlot =!= true && \
    slot1_Solo =!= true && slot2_Solo =!= true && slot3_Solo =!= true)
$$);

CREATE TABLE hardware AS
SELECT row_number() OVER (ORDER BY machine, n) AS slot_id, *
FROM (VALUES ('gpu1', 1, true, 8, 32, 2, NULL), ('gpu2', 1, true, 12, 24, 1, 'ann'),
             ('big1', 1, true, 16, 64, 0, 'bob'), ('big2', 1, true, 7, 20, 0, 'cy'),
             ('old1', 3, false, 2, 8, 0, 'ann'), ('old2', 3, false, 4, 8, 0, 'di'))
     machines (machine, slots, partitionable, cpus, memory, gpus, owned_by),
     generate_series(1, slots) n;
INSERT INTO slots (id, ad)
SELECT slot_id, classad_build_object(
    'Name', format('slot%s@%s', n, machine), 'Machine', machine, 'SlotID', n, 'OwnedBy', owned_by,
    'PartitionableSlot', partitionable, 'Cpus', cpus, 'Memory', memory, 'GPUs', gpus)
FROM hardware;

CREATE TABLE wishes (
    job_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, cluster int, cpus int, memory int,
    gpus int, min_hosts int, max_hosts int, sort text, pausable boolean
);
CREATE INDEX ON wishes (cluster);
CREATE SEQUENCE clusters;

CREATE FUNCTION up_to(most int) RETURNS int LANGUAGE sql RETURN 1 + floor(random() * most);

CREATE PROCEDURE submit_cluster() LANGUAGE plpgsql AS $$
DECLARE
    next_cluster int := nextval('clusters');
    owner text := (ARRAY['ann', 'bob', 'cy', 'di'])[up_to(4)];
    its_sort text := ('{plain,plain,plain,plain,plain,gpu,gpu,grumpy,grumpy,solo,gang}'::text[])[up_to(11)];
    hosts int := CASE its_sort WHEN 'gang' THEN up_to(3) ELSE 1 END;
BEGIN
    WITH wished AS (
        INSERT INTO wishes (cluster, cpus, memory, gpus, min_hosts, max_hosts, sort, pausable)
        SELECT next_cluster, up_to(up_to(CASE its_sort WHEN 'solo' THEN 4 ELSE 6 END)), up_to(8),
               (its_sort = 'gpu')::int, hosts, hosts + (its_sort = 'gang')::int * (up_to(2) - 1),
               its_sort, random() < 0.5
        FROM generate_series(1, up_to(3))
        RETURNING *
    )
    INSERT INTO jobs (id, ad)
    SELECT job_id, classad_build_object(
        'Owner', owner, 'ClusterId', cluster, 'ProcId', job_id, 'RequestCpus', cpus,
        'RequestMemory', memory, 'RequestGPUs', gpus, 'Pausable', pausable, 'Solo', sort = 'solo',
        'JobUniverse', CASE sort WHEN 'gang' THEN 11 ELSE 5 END,
        'MinHosts', min_hosts, 'MaxHosts', max_hosts) ||
        CASE sort WHEN 'gpu' THEN '[NeedGpu = true]'
                  WHEN 'grumpy' THEN '[Grumpy = 1;
                      Requirements = countMatches(Grumpy =!= undefined, TARGET.MachineJobs) < 2]'
                  ELSE '[]' END::classad
    FROM wished;
END $$;

CREATE VIEW held AS
SELECT c.id AS claim_id, c.slot_id, c.suspended_at IS NOT NULL AS suspended, w.*
FROM claims c JOIN wishes w USING (job_id);

-- A gang's procs end together, and a suspended job gets no nearer its end.
CREATE PROCEDURE finish_some(share float) LANGUAGE plpgsql AS $$
DECLARE
    ending bigint;
BEGIN
    FOR ending IN
        WITH running AS MATERIALIZED (SELECT * FROM held WHERE NOT suspended ORDER BY claim_id),
             chosen AS MATERIALIZED (SELECT * FROM running WHERE random() < share)
        SELECT DISTINCT r.job_id FROM running r JOIN chosen c
            ON c.job_id = r.job_id OR (c.sort = 'gang' AND c.cluster = r.cluster)
        ORDER BY 1
    LOOP
        CALL classad_finish(ending);
    END LOOP;
END $$;

-- What each cycle leaves, to be checked all at once.
CREATE TABLE states AS SELECT 0::bigint AS cycle_id, * FROM held;

CREATE FUNCTION run_cycle() RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
    CALL classad_negotiate();
    INSERT INTO states SELECT (SELECT max(id) FROM cycles), * FROM held;
    RETURN (SELECT count(*) FROM decisions WHERE cycle_id = (SELECT max(id) FROM cycles));
END $$;

CREATE FUNCTION comes_to_rest() RETURNS boolean LANGUAGE sql
RETURN EXISTS (SELECT FROM generate_series(1, 20) WHERE run_cycle() = 0);

-- Busy and quiet spells take turns. Arrivals stop for a while after each.
UPDATE policy SET keep_cycles = NULL;
CREATE TABLE pauses (step int, rested boolean);
DO $$
BEGIN
    FOR step IN 1 .. 1000 LOOP
        CALL advance('5 minutes');
        CALL finish_some(0.06);
        IF random() < (ARRAY[0.4, 0.9])[1 + step / 50 % 2] AND (SELECT count(*) FROM jobs) < 60 THEN
            CALL submit_cluster();
        END IF;
        PERFORM run_cycle();
        IF step % 25 = 0 THEN
            INSERT INTO pauses VALUES (step, comes_to_rest());
        END IF;
    END LOOP;
END $$;

CREATE TABLE room AS
SELECT c.id AS cycle_id, h.slot_id, h.machine, h.partitionable, count(s.job_id) AS claims,
       h.cpus - coalesce(sum(s.cpus) FILTER (WHERE NOT s.suspended), 0) AS cpus,
       h.memory - coalesce(sum(s.memory), 0) AS memory, h.gpus - coalesce(sum(s.gpus), 0) AS gpus
FROM cycles c CROSS JOIN hardware h
LEFT JOIN states s ON (s.cycle_id, s.slot_id) = (c.id, h.slot_id)
GROUP BY c.id, h.slot_id, h.machine, h.partitionable, h.cpus, h.memory, h.gpus;

CREATE TABLE crowds AS
SELECT cycle_id, machine, sort, count(*) AS jobs,
       CASE sort WHEN 'grumpy' THEN 2 WHEN 'solo' THEN 1 END AS cap
FROM states JOIN hardware USING (slot_id) GROUP BY cycle_id, machine, sort;

CREATE TABLE victims AS
SELECT d.cycle_id, d.action, d.slot_id, d.for_job_id, d.preemption, w.*
FROM decisions d JOIN wishes w USING (job_id) WHERE action IN ('evict', 'suspend');
ANALYZE states, room, crowds, victims, wishes, decisions;

SELECT is_empty('SELECT * FROM room WHERE least(cpus, memory, gpus) < 0 OR (claims > 1 AND NOT partitionable)',
                'nothing is overcommitted');
SELECT is_empty($$
    SELECT cycle_id, w.job_id, count(s.job_id)
    FROM (SELECT DISTINCT cycle_id, cluster FROM states WHERE sort = 'gang') running
    JOIN wishes w USING (cluster)
    LEFT JOIN (SELECT cycle_id, job_id FROM states WHERE NOT suspended) s USING (cycle_id, job_id)
    GROUP BY cycle_id, w.job_id HAVING count(s.job_id) NOT BETWEEN w.min_hosts AND w.max_hosts$$,
    'no gang is partial');
SELECT is_empty('SELECT * FROM crowds WHERE jobs > cap', 'no cap is exceeded');
SELECT is_empty($$
    SELECT v.cycle_id, v.cluster FROM victims v
    LEFT JOIN decisions d ON (d.cycle_id, d.action, d.job_id, d.slot_id)
                           = (v.cycle_id, 'start', v.for_job_id, v.slot_id)
    GROUP BY v.cycle_id, v.cluster, CASE WHEN sort <> 'gang' THEN v.job_id END
    HAVING count(d.job_id) = 0$$,
    'every victim made room for a job that started');

-- A job that may be suspended needs no CPUs to stay. A gang stays only as a whole.
SELECT is_empty($$
    SELECT cycle_id, cluster, job_id
    FROM (SELECT cycle_id, slot_id, cluster, sort, CASE WHEN sort <> 'gang' THEN job_id END AS job_id,
                 sum(cpus) FILTER (WHERE sort = 'gang' OR NOT pausable) AS cpus,
                 sum(memory) AS memory, sum(gpus) AS gpus
          FROM victims WHERE action = 'evict' GROUP BY 1, 2, 3, 4, 5) v
    JOIN room r USING (cycle_id, slot_id)
    LEFT JOIN crowds c USING (cycle_id, machine, sort)
    GROUP BY cycle_id, cluster, job_id
    HAVING bool_and(coalesce(v.cpus, 0) <= r.cpus AND v.memory <= r.memory AND v.gpus <= r.gpus
                    AND (partitionable OR claims = 0) AND (jobs >= cap) IS NOT TRUE)$$,
    'no evicted job could have stayed');
SELECT is_empty($$SELECT cycle_id, job_id FROM states s JOIN room r USING (cycle_id, slot_id)
                  WHERE suspended AND (s.cpus <= r.cpus OR NOT pausable OR NOT partitionable)$$,
                'no suspended job could run, or ought to have been evicted');
SELECT is_empty('SELECT * FROM pauses WHERE NOT rested', 'when arrivals stop, the cycles come to rest');

SELECT ok(least(sum(evictions), sum(suspensions), sum(resumptions)) >= 20,
          'jobs were evicted, suspended and resumed') FROM cycles;
SELECT is(count(DISTINCT preemption), 2::bigint, 'by rank and by priority') FROM victims;
SELECT cmp_ok(count(DISTINCT cluster), '>=', 20::bigint, 'gangs ran') FROM states WHERE sort = 'gang';
SELECT ok(bool_or(v.sort = 'gang') AND bool_or(w.sort = 'gang'), 'and were victims, and had some')
FROM victims v JOIN wishes w ON w.job_id = v.for_job_id;
SELECT is(count(DISTINCT sort), 2::bigint, 'both caps were reached') FROM crowds WHERE jobs = cap;

SELECT * FROM finish();
ROLLBACK;
