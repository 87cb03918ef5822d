-- classad_why and classad_find_job.
BEGIN;
SELECT no_plan();
CALL classad_create_pool();

CREATE FUNCTION add_job(id bigint, ad classad) RETURNS void LANGUAGE sql AS $$
    INSERT INTO classad_pool.jobs (id, ad) VALUES (id, '[Owner = "ann"]'::classad || ad) $$;
CREATE FUNCTION cause(id bigint) RETURNS text LANGUAGE sql
RETURN (SELECT concat_ws(' ', reason, matched, free, slots) FROM classad_why(id) WHERE part = 'cause');
CREATE FUNCTION says(id bigint) RETURNS text LANGUAGE sql
RETURN (SELECT string_agg(message, ' ') FROM classad_why(id));

DO $$ BEGIN
    PERFORM add_job(1, '[RequestCpus = 3; GlobalJobId = "a#7.0#1"; ClusterId = 7; ProcId = 0]');
END $$;
SELECT is(says(1), 'The pool has no slots.', 'an empty pool');
INSERT INTO classad_pool.slots (ad)
VALUES ('[Name = "slot1@a"; PartitionableSlot = true; Cpus = 4; Memory = 4096]');
SELECT is(says(1), 'The next cycle would start it on slot1@a.', 'a job that starts');
CALL classad_negotiate();
SELECT is(says(1), 'It is not waiting for a slot: it is running on slot1@a.', 'a job that runs');

DO $$ BEGIN
    PERFORM add_job(2, '[RequestCpus = 4; GlobalJobId = "b#7.0#1"; ClusterId = 7; ProcId = 0]'),
            add_job(3, '[RequestCpus = 5; ClusterId = 7; ProcId = 1]'),
            add_job(4, '[JobStatus = 5; HoldReason = "no input"]'),
            add_job(5, '[ConcurrencyLimits = "db"]');
END $$;
SELECT is(cause(2), 'busy 1 0 1', 'a partitionable slot counts whole, and its children not at all');
SELECT alike(says(2), '% with RequestCpus of at most 1, 1 partly free slot matches', 'what fits now');
SELECT is(cause(3), 'no match 0 0 1', 'too large for the machine');
SELECT alike(says(3), '%RequestCpus = 5% with RequestCpus of at most 4, 1 slot matches%', 'its fix');
SELECT is(says(4), 'It is not waiting for a slot: it is held (no input).', 'a held job');

CALL classad_configure('DB_LIMIT = 0');
SELECT is(cause(5), 'limit 1 1 1', 'a concurrency limit');
CALL classad_configure('START = TARGET.Owner != "ann"');
SELECT alike(says(5), 'No slot matches it, because the slots'' clause TARGET.Owner != "ann"%',
             'the machine policy');
CALL classad_configure('START = size(MachineJobs) < 1');
SELECT is(cause(5), 'busy 0 0 1', 'a policy that other jobs make false is no mismatch');
CALL classad_configure('START = TARGET.SubmitterUserPrio > 0');
SELECT is(cause(5), 'starts 0 0 1', 'nor is one that reads what the negotiator adds');
CALL classad_configure('');

INSERT INTO classad_pool.slots (ad)
VALUES ('[Name = "slot1@b"; PartitionableSlot = true; Cpus = 0; TotalSlotCpus = 8]');
SELECT is(cause(3), 'busy 1 0 2', 'a slot whose children are not in the dump');

DO $$ BEGIN
    PERFORM add_job(11, '[JobStatus = "1"; GlobalJobId = "12"]'),
            add_job(12, '[JobStatus = 2; RemoteHost = "slot1@far"; ClusterId = 8]'),
            add_job(13, '[RequestCpus = -1; Requirements = true]');
END $$;
SELECT is(says(11), 'It is not waiting for a slot: its JobStatus is "1".', 'a string is shown as one');
SELECT is(says(12), 'It is not waiting for a slot: it is running on slot1@far.',
          'a job in another pool, whose id is the name of another job');
SELECT alike(says(13), 'Every clause passes on 2 slots, but what it requests does not fit%',
             'a request that no slot can give');
SELECT throws_ok('SELECT classad_why(99)', 'P0002', 'no job has the id 99');

INSERT INTO classad_pool.slots (ad)
VALUES ('[Name = "slot1@c"; PartitionableSlot = true; Cpus = 2; Memory = 9000; Requirements = true]');
DELETE FROM classad_pool.slots WHERE name = 'slot1@b';
DO $$ BEGIN
    PERFORM add_job(6, '[RequestMemory = 10000; Requirements = true]'),
            add_job(7, '[RequestMemory = 10000; Requirements = TARGET.Memory >= RequestMemory]');
END $$;
SELECT is(cause(6), 'no match 0 0 2', 'a request must fit, though no Requirements test it');
SELECT is(says(6), 'No slot matches it, because the slots'' clause TARGET.RequestMemory <= MY.Memory'
                   ' (the job has RequestMemory = 10000) fails on every slot.'
                   ' with RequestMemory of at most 9000, 1 slot matches', 'the request is named');
SELECT is(array_agg(only_obstacle), '{1,1}', 'a slot that tests the request itself gets no second clause')
FROM classad_why(6) WHERE part = 'clause' AND matched = 0;
SELECT unalike(says(7), '%without the clause%', 'dropping its test does not help');

SELECT is(classad_find_job(job), id::bigint, job)
FROM (VALUES ('3', 3), ('7.1', 3), ('b#7.0#1', 2), ('8.0', 12)) t (job, id);
SELECT throws_ok($$SELECT classad_why('7.0')$$, 'P0003', '2 jobs are numbered 7.0');
SELECT throws_ok(format('SELECT classad_why(%L)', job), 'P0002', NULL, 'no job ' || job)
FROM unnest(ARRAY['99', '7.9', '', 'x', '99999999999999999999999']) job;

SELECT * FROM finish();
ROLLBACK;
