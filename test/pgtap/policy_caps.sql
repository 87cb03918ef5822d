-- At most N of a kind on a machine.
BEGIN;
\ir lib/policies.sql
SELECT no_plan();

CREATE FUNCTION grumpy() RETURNS classad LANGUAGE sql RETURN
    '[GRUMPY_APP = true; Requirements = countMatches(GRUMPY_APP =!= undefined, TARGET.MachineJobs) < 2]'::classad;

CALL new_pool();
CALL add_machine('static', 5);
CALL add_partitionable('shared', 8);
CALL submit('plain', '[Requirements = TARGET.Machine == "static"]', '{1,1}');
CALL settle();
CALL submit('g', grumpy(), '{1,1,1,1,1,1}');
SELECT is(cycle(), 'start g@shared, start g@shared, start g@static, start g@static',
          'the cap holds within a cycle, and counts no other job');
SELECT is(cycle(), '', 'and in the next');
SELECT is(min(reason), 'busy', 'the others wait for a machine') FROM classad_idle_reasons();
DELETE FROM jobs WHERE id = (SELECT max(job_id) FROM claims WHERE carved);
SELECT is(cycle(), 'start g@shared', 'until one ends');

CALL new_pool();
CALL add_machine('a', 2);
CALL add_machine('a', 1, '[Name = "slot3@a"; PartitionableSlot = true; Cpus = 8]');
CALL submit('g', grumpy() || '[Owner = "ann"]', '{1,1}');
CALL submit('g', grumpy() || '[Owner = "bob"]', '{1,1}');
CALL submit('g', grumpy() || '[Owner = "cy"]', '{1,1}');
SELECT is(cycle(), 'start g@a, start g@a', 'it spans submitters, and both sorts of slot');

CALL new_pool();
CALL add_machine('a', 4);
CALL add_partitionable('b', 4);
CALL submit('mpi', grumpy() || '[JobUniverse = 11; MinHosts = 5]');
SELECT is(cycle(), '', 'it holds for the nodes of a gang');
UPDATE jobs SET ad = ad || '[MinHosts = 3; MaxHosts = 8]';
SELECT is(cycle(), 'start mpi@a, start mpi@a, start mpi@b, start mpi@b', 'up to MaxHosts');

CALL new_pool(E'RANK = TARGET.Level ?: 0\nALLOW_PSLOT_PREEMPTION = true\nPREEMPTION_SUSPENDS = true');
CALL add_machine('a', 3);
CALL add_partitionable('b', 3);
CALL submit('plain', '[Owner = "ann"]', '{1,1,1,1,1,1}');
CALL settle();
CALL submit('g', grumpy() || '[Level = 1]', '{1,1,1,1,1,1}');
SELECT is(cycle(), 'evict plain@a, evict plain@a, start g@a, start g@a, start g@b, start g@b, '
                   'suspend plain@b, suspend plain@b', 'and for jobs that preempt');
CALL submit('high', '[Level = 2]', '{3}');
CALL settle();
CALL end_jobs('high');
CALL submit('better', grumpy() || '[Level = 2; Requirements = TARGET.Machine == "b" &&
    countMatches(GRUMPY_APP && JobStatus == 7, TARGET.MachineJobs) == 2]');
SELECT alike(cycle(), '%start better@b%', 'suspended jobs are on the machine, with their status');

CALL new_pool();
CALL add_machine('a', 4);
CALL add_partitionable('b', 8);
CALL submit('m', '[RequestMemory = 400;
    Requirements = sum(TARGET.MachineJobs.RequestMemory) + RequestMemory <= 1000]', '{1,1,1,1,1,1}');
SELECT is(cycle(), 'start m@a, start m@a, start m@b, start m@b', 'sum() reduces over the machine''s jobs');

CALL new_pool();
CALL add_machine('a', 3);
CALL add_machine('b', 3);
CALL submit('spread', '[Rank = -size(TARGET.MachineJobs); Requirements = size(TARGET.MachineJobs) < 2]', '{1,1,1,1,1}');
SELECT is(cycle(), 'start spread@a, start spread@a, start spread@b, start spread@b', 'as does size()');

-- The mailing list's recipe
CALL new_pool($$
STARTD_JOB_EXPRS = GRUMPY_APP
STARTD_SLOT_ATTRS = GRUMPY_APP
START = isUndefined(TARGET.GRUMPY_APP) || (slot1_GRUMPY_APP =!= undefined) + \
    (slot2_GRUMPY_APP =!= undefined) + (slot3_GRUMPY_APP =!= undefined) + \
    (slot4_GRUMPY_APP =!= undefined) < 2$$);
CALL add_machine('a', 4);
CALL add_machine('b', 4);
CALL submit('g', '[GRUMPY_APP = true]', '{1,1,1,1,1,1}');
CALL submit('plain');
SELECT is(cycle(), 'start g@a, start g@a, start g@b, start g@b, start plain@a', 'slotN_ attributes cap too');
SELECT is(cycle() || cycle(), '', 'without thrashing');
DELETE FROM jobs WHERE id = (SELECT job_id FROM claims WHERE slot_id = 1);
SELECT is(cycle(), 'start g@a', 'and are withdrawn when the job ends');

CALL new_pool($$
STARTD_JOB_ATTRS = GRUMPY_APP
STARTD_SLOT_ATTRS = GRUMPY_APP
START = isUndefined(slot1_1_GRUMPY_APP) || isUndefined(slot1_2_GRUMPY_APP)$$);
CALL add_partitionable('a', 8);
CALL submit('g', '[GRUMPY_APP = true]', '{1,1,1}');
SELECT is(cycle(), 'start g@a, start g@a', 'dynamic slots publish as slot1_N_');

-- A mirror
CALL new_pool();
CALL add_partitionable('a', 6);
INSERT INTO jobs (ad, source)
VALUES ('[Owner = "ann"; JobStatus = 2; GlobalJobId = "ap#1.0#1"; GRUMPY_APP = true]', 'live');
INSERT INTO slots (ad, source) VALUES ('[Name = "slot1_1@a"; Machine = "a"; DynamicSlot = true; Cpus = 1;
    State = "Claimed"; RemoteUser = "ann"; GlobalJobId = "ap#1.0#1"]', 'live');
CALL submit('g', grumpy(), '{1,1,1}');
SELECT is(count(*), 1::bigint, 'the jobs of mirrored dynamic slots count') FROM classad_plan();

SELECT * FROM finish();
ROLLBACK;
