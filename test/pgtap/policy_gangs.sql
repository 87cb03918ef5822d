-- Parallel jobs take their nodes all at once.
BEGIN;
\ir lib/policies.sql
SELECT no_plan();

CREATE PROCEDURE new_nodes(slots int, more text DEFAULT '') LANGUAGE sql AS $$
    CALL new_pool(E'RANK = (TARGET.JobUniverse =?= 11) + (TARGET.Level ?: 0)\n'
                  'ALLOW_PSLOT_PREEMPTION = true\n' || more);
    CALL add_machine('n', slots) $$;

CREATE PROCEDURE submit_gang(tag text, hosts int, ad classad DEFAULT '[]', cpus int[] DEFAULT '{1}')
LANGUAGE sql AS $$
    CALL submit(tag, classad_build_object('JobUniverse', 11, 'MinHosts', hosts) || ad, cpus) $$;

-- The same as cycle(), with repeats counted, as in "3 evict serial@n".
CREATE FUNCTION counted(decided text DEFAULT cycle()) RETURNS text LANGUAGE sql
RETURN array_to_string(ARRAY(SELECT count(*) || ' ' || d FROM string_to_table(decided, ', ') d
                             GROUP BY d ORDER BY d), ', ');

CALL new_nodes(6);
CALL submit('serial', '[Owner = "ann"]', '{1,1,1,1,1}');
CALL settle();
CALL submit_gang('huge', 7);
SELECT is(counted(), '', 'a gang that cannot fit evicts nobody');
SELECT is(reason, 'no match', 'and is told so') FROM classad_idle_reasons();
CALL submit('serial', '[Owner = "ann"]');
SELECT is(counted(), '1 start serial@n', 'nor does it keep a slot from later jobs');
CALL classad_finish(1);
CALL submit_gang('mpi', 4, '[MaxHosts = 6]');
SELECT is(counted(), '3 evict serial@n, 4 start mpi@n', 'free slots first, and victims only up to MinHosts');
SELECT is(array_agg(node ORDER BY node), '{0,1,2,3}', 'its nodes are numbered') FROM claims WHERE job_id = 8;
SELECT is(counted(), '', 'then all is quiet');

CALL submit('urgent', '[Level = 5]', '{1,1}');
SELECT is(counted(), '2 evict serial@n, 2 start urgent@n', 'gang members are the last victims');
CALL submit('urgent', '[Level = 5]', '{1,1}');
SELECT is(counted(cycle('SELECT min(id) AS claim_id FROM claims WHERE job_id = 8')), '',
          '"preemptible" has to allow the whole gang');
SELECT is(count(DISTINCT claim_id), 4::bigint, 'as preemption_candidates does')
FROM preemption_candidates WHERE victim_job_id = 8;
SELECT alike(counted(cycle('TABLE preemption_candidates')), '4 evict mpi@n, %2 start urgent@n',
             'if one member is preempted, the whole gang ends');

CALL new_nodes(5);
CALL submit_gang('mpi', 2, '[MaxHosts = 4]');
SELECT is(counted(), '4 start mpi@n', 'free slots are taken up to MaxHosts');
CALL submit_gang('other', 2);
SELECT is(counted(), '', 'a gang does not preempt one of its rank');
CALL submit_gang('better', 3, '[Level = 1]');
SELECT is(counted(), '4 evict mpi@n, 3 start better@n, 2 start other@n',
          'but does one below, and what that leaves is used at once');
CALL end_jobs('better');
SELECT is(counted(), '3 start mpi@n', 'a gang takes less than MaxHosts if it must');
CALL end_jobs('other');
SELECT is(counted(), '', 'and does not grow later');

CALL new_nodes(3);
CALL submit_gang('a', 2, '[Owner = "ann"]');
CALL submit_gang('b', 2, '[Owner = "bob"]');
SELECT is(counted(), '2 start a@n', 'two gangs never hold a part each');

-- Several procs
CALL new_nodes(3);
CALL submit_gang('head', 1, '[ClusterId = 9; ProcId = 0; Requirements = TARGET.Machine == "big"]');
CALL submit_gang('worker', 3, '[ClusterId = 9; ProcId = 1]');
SELECT is(counted(), '', 'no proc of a cluster starts without the others');
CALL add_machine('big');
SELECT is(counted(), '1 start head@big, 3 start worker@n', 'they start together');
CALL submit('urgent', '[Level = 5; Requirements = TARGET.Machine == "big"]');
SELECT is(counted(), '1 evict head@big, 3 evict worker@n, 1 start urgent@big', 'and end together');
CALL end_jobs('urgent');
CALL settle();
DELETE FROM slots WHERE name = 'slot2@n';
SELECT is((placements(), idle())::text, '("","{1,2}")', 'as they do when a slot is deleted');

-- Two procs, on claims 1 and 2 and on claims 3 and 4, and a job on claim 5 that has no part in it.
CREATE PROCEDURE start_two_procs(ad classad DEFAULT '[]') LANGUAGE sql AS $$
    CALL new_nodes(5);
    CALL submit_gang('head', 2, '[ClusterId = 9; ProcId = 0]' || ad);
    CALL submit_gang('worker', 2, '[ClusterId = 9; ProcId = 1]' || ad);
    CALL submit('serial', '[ClusterId = 10]');
    UPDATE jobs SET ad = ad WHERE id = 1;  -- the order of the rows must not matter
    CALL settle() $$;
CREATE FUNCTION claims_and_history() RETURNS text LANGUAGE sql
RETURN concat_ws(' ', ARRAY(SELECT id FROM claims ORDER BY id),
                 ARRAY(SELECT concat(job_id, ':', ad ->> 'ExitCode') FROM history ORDER BY job_id));

CALL start_two_procs();
DELETE FROM jobs WHERE id = 2;
SELECT is(claims_and_history(), '{5} {}', 'deleting a proc stops the others');
CALL start_two_procs();
UPDATE jobs SET ad = ad || '[JobStatus = 5]' WHERE id = 1;
SELECT is(claims_and_history(), '{5} {}', 'and so does holding one');
CALL start_two_procs();
DELETE FROM jobs WHERE id < 3;
SELECT is(claims_and_history(), '{5} {}', 'all can be deleted at once');

CALL start_two_procs();
CALL classad_finish(1, 1, '[ExitCode = 7]');
SELECT is(claims_and_history(), '{5} {1:7,2:}', 'the first node finishes the whole gang');
CALL start_two_procs();
CALL classad_finish(1, 2, '[ExitCode = 1]');
CALL classad_finish(2, 3, '[ExitCode = 2]');
SELECT is(claims_and_history(), '{1,4,5} {}', 'other nodes end alone');
CALL classad_finish(2, 4, '[ExitCode = 3]');
SELECT is(claims_and_history(), '{1,5} {2:3}', 'and a proc with its last node');
CALL start_two_procs('[ParallelShutdownPolicy = "WAIT_FOR_ALL"]');
CALL classad_finish(1, 1);
SELECT is(claims_and_history(), '{2,3,4,5} {}', 'WAIT_FOR_ALL makes the first node like the others');

CALL new_nodes(0);
CALL add_machine('big');
CALL add_machine('n', 2);
CALL submit_gang('worker', 2, '[ClusterId = 9; ProcId = 0]');
CALL submit_gang('head', 1, '[ClusterId = 9; ProcId = 1; Requirements = TARGET.Machine == "big"]');
SELECT is(counted(), '1 start head@big, 2 start worker@n', 'a proc leaves the slot that only another can use');

CALL new_nodes(2);
CALL submit_gang('a', 2, '[ClusterId = 9; Owner = "ann"]');
CALL submit_gang('b', 3, '[ClusterId = 9; Owner = "bob"]');
SELECT is(counted(), '2 start a@n', 'nobody can join another submitter''s gang');

-- Partitionable slots
CALL new_nodes(0, 'PREEMPTION_SUSPENDS = true');
CALL add_partitionable('a', 4);
CALL add_partitionable('b', 4);
CALL submit('serial', '[Requirements = TARGET.Machine == "a"]', '{1,1,1,1}');
CALL settle();
CALL submit_gang('huge', 5, '[]', '{2}');
SELECT is(counted(), '', 'a gang that fails leaves no trace');
CALL submit_gang('mpi', 3, '[]', '{2}');
SELECT is(counted(), '1 start mpi/2@a, 2 start mpi/2@b, 2 suspend serial@a',
          'nodes share a partitionable slot, and may suspend others');
CALL submit('urgent', '[Level = 5; Requirements = TARGET.Machine == "b"]');
SELECT is(counted(), '1 evict mpi/2@a, 2 evict mpi/2@b, 2 resume serial@a, 1 start urgent@b',
          'a gang is evicted, never suspended');

CALL new_nodes(0, 'PREEMPTION_SPARES_VICTIMS = true');
CALL add_partitionable('a', 5);
CALL submit('serial');
CALL submit_gang('mpi', 2, '[]', '{2}');
CALL settle();
CALL submit('urgent', '[Level = 5]', '{3}');
SELECT is(counted(), '2 evict mpi/2@a, 1 start urgent/3@a', 'what the rest of a gang frees spares other victims');

CALL new_nodes(0, 'PREEMPTION_SUSPENDS = true');
CALL add_partitionable('a', 64);
CALL submit('serial', '[Owner = "ann"; RequestMemory = 65000]', '{64}');
CALL settle();
CALL submit('urgent', '[Level = 5]');
CALL submit_gang('mpi', 64, '[RequestMemory = 1000]');
SELECT is(counted(), '1 start urgent@a, 1 suspend serial/64@a',
          'a suspension stands though a gang that failed would have evicted the job');

-- Limits
CALL new_nodes(4, 'LICENSE_LIMIT = 2');
CALL submit_gang('mpi', 3, '[ConcurrencyLimits = "license"]');
CALL submit('serial', '[ConcurrencyLimits = "license"]', '{1,1,1}');
SELECT is(counted(), '2 start serial@n', 'each node counts against a concurrency limit');

CALL new_nodes(4);
UPDATE submitters SET ceiling = 2;
CALL submit_gang('mpi', 3);
CALL submit('serial', '[Owner = "ann"]', '{1,1,1,1}');
SELECT is(counted(), '4 start serial@n', 'a gang above its ceiling neither starts nor reserves');

-- Starvation. In each cycle the oldest small job ends and two more arrive.
CREATE FUNCTION cycles_until_gang_starts(small classad) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    oldest bigint;
BEGIN
    CALL submit('small', small, '{1,1,1,1}');
    CALL settle();
    CALL advance('1 minute');
    CALL submit_gang('mpi', 3, '[Owner = "ann"]');
    FOR n IN 1 .. 20 LOOP
        CALL advance('1 minute');
        oldest := (SELECT min(job_id) FROM claims);
        CALL classad_finish(oldest);
        CALL submit('small', small || classad_build_object(
            'QDate', extract(epoch FROM classad_now())::bigint), '{1,1}');
        IF cycle() LIKE '%start mpi%' THEN
            RETURN n;
        END IF;
    END LOOP;
    RETURN NULL;
END $$;

CALL new_pool();
CALL add_machine('n', 4);
SELECT cmp_ok(cycles_until_gang_starts('[]'), '<=', 4, 'small jobs of better priority do not starve a gang');
CALL new_pool();
CALL add_machine('n', 4);
SELECT cmp_ok(cycles_until_gang_starts('[Owner = "ann"; JobPrio = 9]'), '<=', 4, 'nor do its submitter''s own');
CALL new_pool();
CALL add_partitionable('a', 2);
CALL add_partitionable('b', 2);
SELECT cmp_ok(cycles_until_gang_starts('[]'), '<=', 4, 'nor on partitionable slots');

CALL new_pool('RANK = TARGET.Owner == "owner"');
CALL add_machine('n', 2);
CALL submit('serial');
CALL settle();
CALL submit_gang('mpi', 2);
CALL submit('serial');
SELECT is(counted(), '', 'a waiting gang keeps a slot free');
SELECT alike(detail, '%kept for a gang%', 'and others are told so') FROM classad_idle_reasons() WHERE job_id = 3;
CALL submit('own', '[Owner = "owner"]', '{1,1}');
SELECT is(counted(), '1 evict serial@n, 2 start own@n', 'but not from jobs that would evict it');

-- Gangs in a dump
CALL new_nodes(0);
CALL add_machine('n', 3, '[State = "Claimed"; RemoteUser = "ann"; JobUniverse = 11; CurrentRank = 1;
                           GlobalJobId = "ap#7.0#1"]');
CALL submit('urgent', '[Level = 5]');
SELECT is(counted(), '3 evict @n, 1 start urgent@n', 'slots that arrive running a gang end together');

SELECT * FROM finish();
ROLLBACK;
