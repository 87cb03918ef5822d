#!/usr/bin/env perl
# What others may do while a cycle runs. A cycle is held up by a lock in its "preemptible" query,
# at which point it has taken its snapshot and has written no claim.
use strict;
use warnings;

use FindBin;
use lib "$FindBin::Bin/lib";
use Session;
use Test::More;

my $other = Session::use_new_pool('pool_concurrency');
my ($cycle, $second) = (Session->new, Session->new);

my $HELD_CYCLE = q{CALL classad_negotiate(
    'SELECT id AS claim_id FROM classad_pool.claims
     UNION ALL SELECT 0 FROM pg_advisory_xact_lock_shared(1)')};

# Slots a and b, and jobs 1 and 2, which each want one of them. Slot a prefers urgent jobs.
sub reset_pool {
    $other->run(q{
        TRUNCATE classad_pool.slots, classad_pool.jobs, classad_pool.claims, classad_pool.history,
            classad_pool.cycles, classad_pool.decisions RESTART IDENTITY;
        INSERT INTO classad_pool.slots (ad) VALUES
            ('[Name = "a"; Cpus = 1; Rank = TARGET.Urgent =?= true]'), ('[Name = "b"; Cpus = 1]');
        INSERT INTO classad_pool.jobs (ad) VALUES
            ('[Requirements = TARGET.Name == "a"]'), ('[Requirements = TARGET.Name == "b"]')});
    return;
}

# Jobs 1 and 2 run, and job 3 is about to evict job 1.
sub reset_to_preemption {
    reset_pool();
    $other->run(q{CALL classad_negotiate();
        INSERT INTO classad_pool.jobs (ad)
        VALUES ('[Urgent = true; Requirements = TARGET.Name == "a"]')});
    return;
}

sub hold_cycle {
    $other->run('SELECT pg_advisory_lock(1)');
    $cycle->start_behind($other, $HELD_CYCLE);
    return;
}

sub release_cycle {
    $other->run('SELECT pg_advisory_unlock(1)');
    return $cycle->result;
}

sub during_cycle {
    my ($sql) = @_;
    hold_cycle();
    $other->run($sql);
    return release_cycle() . placements();
}

sub placements {
    return $other->run(q{
        SELECT string_agg(concat(job_id, s.name), ' ' ORDER BY s.name)
        FROM classad_pool.claims JOIN classad_pool.slots s ON s.id = slot_id});
}

sub claim_of {
    my ($job) = @_;
    return $other->run("SELECT id FROM classad_pool.claims WHERE job_id = $job");
}

my @changes = (
    ['a job is deleted', 'DELETE FROM classad_pool.jobs WHERE id = 1', '2b'],
    ['a job is held', q{UPDATE classad_pool.jobs SET ad = ad || '[JobStatus = 5]' WHERE id = 1}, '2b'],
    ['a job is finished', 'CALL classad_finish(1)', '2b'],
    ['a slot is deleted', q{DELETE FROM classad_pool.slots WHERE name = 'b'}, '1a'],
    ['a slot shrinks', q{UPDATE classad_pool.slots SET ad = ad || '[Cpus = 0]' WHERE id = 2}, '1a'],
    ['a slot is claimed from outside',
        q{UPDATE classad_pool.slots SET ad = ad || '[State = "Claimed"]' WHERE id = 2}, '1a b'],
    ['jobs and slots are added', q{INSERT INTO classad_pool.jobs (ad) VALUES ('[]');
        INSERT INTO classad_pool.slots (ad) VALUES ('[Name = "c"]')}, '1a 2b'],
    ['the pool is read', q{SELECT FROM classad_plan(); SELECT FROM classad_pool.current_slots;
        SELECT FROM classad_pool.current_jobs; SELECT FROM classad_pool.current_submitters}, '1a 2b'],
    ['the policy changes', q{CALL classad_configure('')}, '1a 2b'],
);
for (@changes) {
    my ($what, $sql, $expected) = @$_;
    reset_pool();
    is during_cycle($sql), $expected, "during a cycle, $what";
}

reset_pool();
$second->run(q{BEGIN; UPDATE classad_pool.jobs SET ad = ad WHERE id = 1});
$cycle->run('CALL classad_negotiate()');
is placements(), '2b', 'a cycle does not wait for a job that is being changed';
is $other->run('SELECT starts, dropped FROM classad_pool.cycles'), '1|1', 'and counts it as dropped';
$second->run('COMMIT; CALL classad_negotiate()');
is placements(), '1a 2b', 'the next cycle starts it';

reset_to_preemption();
is during_cycle('CALL classad_finish(1, ' . claim_of(1) . ')'), '2b',
    'a victim finishes during the cycle: neither the eviction nor the start happens';

reset_to_preemption();
is during_cycle('DELETE FROM classad_pool.jobs WHERE id = 3'), '1a 2b',
    'nobody is evicted for a job that has gone';

reset_to_preemption();
my ($victim, $bystander) = (claim_of(1), claim_of(2));
$cycle->run('BEGIN; CALL classad_negotiate()');
$other->run("CALL classad_finish(2, $bystander); INSERT INTO classad_pool.jobs (ad) VALUES ('[]')");
pass 'finishing and submitting do not wait for a cycle that has yet to commit';
$second->start_behind($cycle, "CALL classad_finish(1, $victim)");
$cycle->run('COMMIT');
is $second->result . placements(), '3a', 'a victim that finishes too late changes nothing';
is $other->run('SELECT id FROM classad_pool.idle_jobs ORDER BY id'), "1\n4", 'and is idle again';

for my $level ('READ COMMITTED', 'REPEATABLE READ', 'SERIALIZABLE') {
    reset_pool();
    $cycle->run('BEGIN; CALL classad_negotiate()');
    $second->run("BEGIN ISOLATION LEVEL $level");
    $second->start_behind($cycle, 'CALL classad_negotiate()');
    $cycle->run('COMMIT');
    is $second->result, $level eq 'READ COMMITTED' ? '' : 'ERROR:  40001',
        "a second cycle waits its turn under $level";
    $second->run('COMMIT');
    is placements(), '1a 2b', 'and places nothing twice';
}

reset_pool();
$cycle->run('BEGIN; CALL classad_negotiate()');
$second->start_behind($cycle, q{DELETE FROM classad_pool.slots WHERE name = 'a'});
$cycle->run('COMMIT');
is $second->result . placements(), '2b', 'deleting a slot ends a claim that was made meanwhile';

reset_pool();
$second->run('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT FROM classad_pool.claims');
$cycle->run('CALL classad_negotiate()');
$second->start('DELETE FROM classad_pool.slots');
is $second->result, 'ERROR:  40001', 'an old snapshot cannot leave a claim without its slot';
$second->run('ROLLBACK');

# Job 3 was loaded as running, and is idle since its slot went.
reset_pool();
my $running = q{State = "Claimed"; RemoteUser = "ann"; GlobalJobId = "ap#1"; Start = false};
$other->run(qq{DELETE FROM classad_pool.jobs;
    INSERT INTO classad_pool.jobs (ad) VALUES ('[GlobalJobId = "ap#1"; JobStatus = 2]');
    INSERT INTO classad_pool.slots (ad) VALUES ('[Name = "c"; $running]');
    DELETE FROM classad_pool.slots WHERE name = 'c'});
is during_cycle(qq{INSERT INTO classad_pool.slots (ad) VALUES ('[Name = "c"; $running]')}), '3c',
    'a job whose slot comes back during the cycle is not started elsewhere too';

reset_pool();
$other->run(q{DELETE FROM classad_pool.slots; UPDATE classad_pool.jobs SET ad = '[]';
    INSERT INTO classad_pool.slots (ad)
    VALUES ('[Name = "p"; PartitionableSlot = true; Cpus = 2; Memory = 1024]')});
is during_cycle(q{UPDATE classad_pool.slots SET ad = ad || '[Cpus = 1]'}), '',
    'nothing is carved from a slot that has shrunk';
is during_cycle('SELECT'), '1p', 'until a cycle has seen its new size';

# Jobs 3 and 4 are the procs of a running gang. The other session is half way through deleting 4.
for my $rival ('CALL classad_finish(3)', 'DELETE FROM classad_pool.jobs WHERE id = 3') {
    reset_pool();
    $other->run(q{DELETE FROM classad_pool.jobs;
        INSERT INTO classad_pool.jobs (ad)
        SELECT '[JobUniverse = 11; ClusterId = 1]' || classad_build_object('ProcId', n)
        FROM generate_series(0, 1) n;
        CALL classad_negotiate()});
    is placements(), '3a 4b', 'a gang of two procs runs';
    $other->run('BEGIN; SELECT FROM classad_pool.jobs WHERE id = 4 FOR UPDATE');
    $rival =~ /finish/ ? $second->start_behind($other, $rival) : $second->start($rival);
    $other->start('DELETE FROM classad_pool.jobs WHERE id = 4; COMMIT');
    is $other->result . $second->result . placements(), '', "deleting a proc does not deadlock with $rival";
}

reset_pool();
$second->run(q{BEGIN; UPDATE classad_pool.slots SET ad = ad || '[State = "Claimed"]' WHERE id = 1});
$other->start_behind($second, q{CALL classad_configure('SLOT_WEIGHT = 7')});
$second->run('COMMIT');
is $other->result . $other->run('SELECT weight FROM classad_pool.claims'), 7,
    'a new policy weighs a claim that was on its way in';

# The ids of the slots whose workers are told. A session hears its own notifications at once.
sub notified_by {
    my ($sql) = @_;
    return join ' ', sort $second->run($sql) =~ /"classad_slot_(\d+)"/g;
}

reset_to_preemption();
$second->run('LISTEN classad_slot_1; LISTEN classad_slot_2');
is notified_by('CALL classad_negotiate()'), '1', 'a cycle notifies the slots that it changes';
is notified_by('CALL classad_negotiate()'), '', 'and no others';
is notified_by('DELETE FROM classad_pool.jobs WHERE id = 2'), '2', 'so does removing a running job';

done_testing;
