-- Making room on partitionable slots: sparing, suspending and resuming.
BEGIN;
\ir lib/policies.sql
SELECT no_plan();

CREATE PROCEDURE new_box(cpus int, ad classad DEFAULT '[]', more text DEFAULT '') LANGUAGE sql AS $$
    CALL new_pool(E'ALLOW_PSLOT_PREEMPTION = true\nRANK = TARGET.Level ?: 0\n'
                  'PREEMPTION_SUSPENDS = TARGET.Fragile =!= true\n' || more);
    CALL add_partitionable('a', cpus, ad) $$;

CALL new_box(8);
CALL submit('low', '[RequestMemory = 1000]', '{4,2,1,1}');
CALL settle();
CALL submit('high', '[Level = 2]', '{3}');
SELECT is_empty($$SELECT * FROM classad_plan('ALLOW_PSLOT_PREEMPTION = false') WHERE action = 'suspend'$$,
                'suspension needs ALLOW_PSLOT_PREEMPTION');
SELECT bag_eq($$SELECT action, job_id::int FROM classad_plan('PREEMPTION_SUSPENDS =')$$,
              $$VALUES ('evict', 1), ('start', 5)$$, 'HTCondor evicts the first that it finds');
SELECT is(cycle(), 'start high/3@a, suspend low/2@a, suspend low@a', 'no more is suspended than needed');
SELECT ok(ad @@ 'Cpus == 0 && Memory == 8192 - 4000 - 128', 'the suspended keep their memory')
FROM current_slots WHERE claim_id IS NULL;
SELECT is(count(*), 2::bigint, 'and show as suspended') FROM current_jobs WHERE status = 7;
SELECT is(cycle() || cycle(), '', 'nothing flaps');
CALL submit('newcomer', '[]', '{1,1,1}');
CALL end_jobs('high');
SELECT is(cycle(), 'resume low/2@a, resume low@a', 'they resume ahead of new jobs of their rank');
SELECT is(cycle(), '', 'and stay resumed');

CALL new_box(13);
CALL submit('low', '[]', '{7,3,2}');
CALL settle();
CALL submit('high', '[Level = 1]', '{4}');
SELECT is(cycle(), 'start high/4@a, suspend low/3@a', 'free CPUs count, and a smaller victim is put back');
CALL submit('huge', '[Level = 9]', '{14}');
SELECT is(cycle(), '', 'a job that cannot fit disturbs nobody');

CALL new_box(4);
CALL submit('low', '[]', '{4}');
CALL settle();
CALL submit('high', '[Level = 1]', '{1,1}');
SELECT is(cycle(), 'start high@a, start high@a, suspend low/4@a', 'one suspension serves two jobs');
CALL submit('newcomer');
SELECT is(cycle(), '', 'CPUs that a suspended job waits for go to no job of its rank');
CALL end_jobs('high');
CALL submit('next', '[Level = 1]', '{2}');
SELECT is(cycle(), 'start next/2@a', 'a job that outranks it goes first, with no resuming in between');

-- The order of resuming
CALL new_box(4);
CALL submit('low', '[]', '{2}');
CALL submit('middle', '[Level = 1]', '{2}');
CALL settle();
CALL submit('one', '[Level = 2]', '{2}');
SELECT is(cycle(), 'start one/2@a, suspend low/2@a', 'the lowest rank is suspended first');
CALL submit('two', '[Level = 2]', '{2}');
CALL settle();
CALL end_jobs('one');
SELECT is(cycle(), 'resume middle/2@a', 'and the highest resumes first');
CALL end_jobs('low');
CALL end_jobs('two');
SELECT is(cycle(), '', 'a job that ends while suspended is gone');

CALL new_box(4);
CALL submit('low', '[]', '{2}');
CALL submit('middle', '[Level = 1]', '{2}');
CALL settle();
CALL submit('one', '[Level = 3]', '{2}');
CALL settle();
CALL classad_configure('');
CALL end_jobs('one');
SELECT is(cycle(), 'resume low/2@a', 'jobs resume even after the policy is withdrawn');

-- When something else runs out
CALL new_box(4, '[GPUs = 1; Disk = 100]');
CALL submit('memory', '[RequestMemory = 3000; RequestDisk = 1]');
CALL submit('gpu', '[RequestGPUs = 1; RequestDisk = 1]');
CALL submit('disk', '[RequestDisk = 90]', '{2}');
CALL settle();
CALL submit('all', '[Level = 1; RequestDisk = 1]', '{4}');
SELECT is(cycle(), 'start all/4@a, suspend disk/2@a, suspend gpu@a, suspend memory@a', 'CPUs alone evict nobody');
CALL end_jobs('all');
CALL submit('high', '[Level = 1; RequestGPUs = 1; RequestDisk = 1]', '{4}');
SELECT is(cycle(), 'evict gpu@a, start high/4@a', 'a suspended job is evicted for its GPU');
CALL end_jobs('high');
CALL end_jobs('gpu');
CALL submit('high', '[Level = 1; RequestMemory = 2000; RequestDisk = 1]', '{2}');
SELECT is(cycle(), 'evict memory@a, resume disk/2@a, start high/2@a', 'or its memory');
CALL end_jobs('memory');
CALL submit('last', '[Level = 1; RequestDisk = 50]');
SELECT is(cycle(), 'evict disk/2@a, start last@a', 'and a running one for its disk');

CALL new_box(2);
CALL submit('fragile', '[Fragile = true]');
CALL submit('sturdy');
CALL settle();
CALL submit('high', '[Level = 1]', '{2}');
SELECT is(cycle(), 'evict fragile@a, start high/2@a, suspend sturdy@a', 'PREEMPTION_SUSPENDS is asked of each');

CALL new_box(2);
CALL submit('low', '[RequestMemory = 1500]', '{2}');
CALL settle();
CALL submit('small', '[Level = 1]');
CALL submit('large', '[Level = 1; RequestMemory = 1000]');
SELECT is(cycle(), 'evict low/2@a, start large@a, start small@a', 'a job is not both suspended and evicted');

CALL new_pool(E'ALLOW_PSLOT_PREEMPTION = true\nRANK = TARGET.Level ?: 0\nPREEMPTION_SUSPENDS = true');
CALL add_machine('a');
CALL submit('low');
CALL settle();
CALL submit('high', '[Level = 1]');
SELECT is(cycle(), 'evict low@a, start high@a', 'static slots always evict');

CALL new_box(2);
CALL submit('low', '[]', '{2}');
CALL settle();
CALL add_partitionable('b', 64);
CALL submit('high', '[Level = 1]');
SELECT is(cycle(), 'start high@b', 'a machine with room comes before any victim');

-- A later job's victim leaves room for an earlier one's
CALL new_box(5);
CALL submit('low', '[Fragile = true]', '{1,4}');
CALL settle();
CALL submit('high', '[Level = 1]', '{1,2}');
SELECT is(cycle(), 'evict low/4@a, start high/2@a, start high@a', 'an evicted job stays after all');

CALL new_box(4);
CALL submit('small', '[RequestMemory = 1000]');
CALL submit('large', '[RequestMemory = 3000]', '{3}');
CALL settle();
CALL submit('high', '[Level = 1; RequestMemory = 1000]', '{1,3}');
SELECT is(cycle(), 'evict large/3@a, start high/3@a, start high@a, suspend small@a', 'or is only suspended');

CALL new_box(4);
CALL submit('small', '[RequestMemory = 1000]', '{2}');
CALL submit('large', '[RequestMemory = 2900]', '{2}');
CALL settle();
CALL submit('all', '[Level = 1]', '{4}');
CALL settle();
CALL end_jobs('all');
CALL submit('high', '[Level = 1; RequestMemory = 1000]', '{1,2}');
SELECT is(cycle(), 'evict large/2@a, start high/2@a, start high@a',
          'one that was about to resume stays suspended, since its CPUs are taken');

CALL new_box(6);
CALL submit('low', '[Fragile = true]', '{1,5}');
CALL settle();
CALL submit('high', '[Level = 1]');
CALL submit('picky', '[Level = 1;
    Requirements = countMatches(Tag == "low" && RequestCpus == 1, TARGET.MachineJobs) == 0]', '{2}');
SELECT is(cycle(), 'evict low/5@a, evict low@a, start high@a, start picky/2@a',
          'unless a job that starts would not have it there');

-- Dynamic slots from a dump
CALL new_box(0, '[Memory = 1000]');
INSERT INTO jobs (ad)
SELECT classad_build_object('Tag', 'dumped', 'Owner', 'ann', 'JobStatus', 2, 'RequestCpus', n,
                            'GlobalJobId', format('ap#%s.0#1', n), 'Fragile', n = 1)
FROM generate_series(1, 3) n;
INSERT INTO slots (ad)
SELECT classad_build_object('Name', format('slot1_%s@a', n), 'Cpus', n, 'GlobalJobId', format('ap#%s.0#1', n))
       || '[Machine = "a"; DynamicSlot = true; PslotRollupInformation = true; State = "Claimed";
            RemoteUser = "ann"; Memory = 1000; CurrentRank = 0]'
FROM generate_series(1, 3) n;
CALL submit('high', '[Level = 1]', '{3}');
SELECT is(cycle(), 'evict dumped@a, start high/3@a, suspend dumped/2@a', 'dumped children are victims too');
CALL end_jobs('dumped');
SELECT ok(ad @@ 'Cpus == 3 && Memory == 4000 - 128', 'and give back what they held, once')
FROM current_slots WHERE claim_id IS NULL;

CALL new_box(2, '[Memory = 1000]');
INSERT INTO jobs (ad) VALUES ('[Tag = "dumped"; Owner = "ann"; JobStatus = 2; GlobalJobId = "ap#1.0#1"]');
INSERT INTO slots (ad) VALUES ('[Name = "slot1_1@a"; Machine = "a"; DynamicSlot = true; Cpus = 1;
    PslotRollupInformation = true; State = "Claimed"; RemoteUser = "ann"; GlobalJobId = "ap#1.0#1"]');
CALL submit('high', '[Level = 1]', '{3}');
SELECT is(cycle(), 'start high/3@a, suspend dumped@a', 'a dumped child is suspended');
CALL end_jobs('high');
SELECT is(cycle(), 'resume dumped@a', 'and resumed');

SELECT * FROM finish();
ROLLBACK;
