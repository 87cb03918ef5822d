#!/usr/bin/env perl
# examples/worker runs real commands.
use strict;
use warnings;

use File::Temp qw(tempdir);
use FindBin;
use lib "$FindBin::Bin/lib";
use Client qw(read_file wait_until);
use Manual;
use Session;
use Test::More;

my $pool = Session::use_new_pool('worker');
my $directory = tempdir(CLEANUP => 1);
my $worker;

END { kill 'TERM', $worker if $worker }

sub start_worker {
    $worker = fork // die "fork: $!";
    return if $worker;
    chdir $directory or die "$directory: $!";
    open STDERR, '>>', 'errors' or die "errors: $!";
    exec "$FindBin::Bin/../examples/worker", q{o'clock; $(x)}, '--cpus=1' or die "exec: $!";
}

sub await_worker {
    waitpid $worker, 0;
    undef $worker;
    return $?;
}

sub appears_as {
    my ($query, $expected, $name) = @_;
    wait_until(sub { $pool->run($query) ne '' });
    return is $pool->run($query), $expected, $name;
}

sub place {
    my ($ad) = @_;
    my $id = $pool->run("INSERT INTO classad_pool.jobs (ad) VALUES (\$ad\$$ad\$ad\$) RETURNING id");
    $pool->run('CALL classad_negotiate()');
    return $id;
}

sub ends_with {
    my ($job, $attribute, $value, $name) = @_;
    return appears_as("SELECT ad ->> '$attribute' FROM classad_pool.history WHERE job_id = $job",
        $value, $name);
}

# A job that writes its process id to a file, and then waits.
my $SLEEPER = q{[Cmd = "sh"; Arguments = "-c 'echo $$ > new; mv new pid; exec sleep 600'"]};

sub sleeper_pid {
    my $file;
    wait_until(sub { open $file, '<', "$directory/pid" });
    unlink "$directory/pid";
    return int readline $file;
}

sub is_gone {
    my ($pid, $name) = @_;
    wait_until(sub { !kill 0, $pid });
    return pass $name;
}

$pool->run(q{CALL classad_configure('ALLOW_PSLOT_PREEMPTION = true')});
start_worker();
appears_as 'SELECT name FROM classad_pool.slots', q{o'clock; $(x)}, 'it advertises its slot';

ends_with place(q{[Cmd = "sh"; Arguments = "-c 'exit 3'"]}), 'ExitCode', 3, 'it reports an exit';
ends_with place(q{[Cmd = "sh"; Arguments = "-c 'kill $$'"]}), 'ExitSignal', 15, 'and a signal';
ends_with place(q{[Cmd = "./missing"]}), 'ExitCode', 127, 'and a command that does not exist';
ends_with place('[]'), 'ExitCode', 127, 'and a job without one';
ends_with place(q{[Cmd = "true"; Arguments = 1]}), 'ExitCode', 127, 'and malformed arguments';

ends_with place(q{[Cmd = "touch"; Arguments = "'it''s $(a); `b`\ndone'"]}), 'ExitCode', 0,
    'an argument may hold anything';
ok -e "$directory/it's \$(a); `b`\ndone", 'and reaches the command as it is';

# A real deadlock needs a gang and good timing. A sequence counts tries even if they are rolled back.
$pool->run(q{CREATE SEQUENCE tries;
    CREATE FUNCTION deadlock_once() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF nextval('public.tries') = 1 THEN RAISE deadlock_detected; END IF; RETURN NEW; END $$;
    CREATE TRIGGER deadlock BEFORE INSERT ON classad_pool.history
        FOR EACH ROW EXECUTE FUNCTION deadlock_once()});
ends_with place(q{[Cmd = "true"]}), 'ExitCode', 0, 'it reports again after a deadlock';

my $submitter = Session->new;
my $locked = place(q{[Cmd = "sh"; Arguments = "-c 'until rm go; do sleep 0.1; done 2>/dev/null'"]});
$submitter->run("BEGIN; SELECT FROM classad_pool.jobs WHERE id = $locked FOR UPDATE");
system 'touch', "$directory/go";
wait_until(sub { read_file("$directory/errors") =~ /lock timeout/ });
pass 'it does not wait long for a job that is locked';
$submitter->run('COMMIT');
ends_with $locked, 'ExitCode', 0, 'and reports its exit later';

my $sleeper = place($SLEEPER);
my $pid = sleeper_pid();
$pool->run(q{UPDATE classad_pool.slots SET ad = ad || '[Rank = TARGET.Urgent =?= true]'});
ends_with place(q{[Cmd = "true"; Urgent = true]}), 'ExitCode', 0, 'an urgent job runs';
is_gone $pid, 'its victim is killed';
is $pool->run('SELECT id FROM classad_pool.idle_jobs'), $sleeper, 'and is idle again';

$pool->run('CALL classad_negotiate()');
$pid = sleeper_pid();
$pool->run(q{SELECT pg_terminate_backend(pid) FROM pg_stat_activity
             WHERE datname = current_database() AND pid <> pg_backend_pid()
               AND backend_type = 'client backend'});
isnt await_worker(), 0, 'it fails when it loses its connection';
is_gone $pid, 'and leaves no job behind';

start_worker();
$pid = sleeper_pid();
pass 'started again, it finds its claims without a notification';

kill 'TERM', $worker;
is await_worker(), 0, 'it stops when told to';
is_gone $pid, 'and kills its jobs';
is $pool->run('SELECT count(*) FROM classad_pool.slots'), 0, 'withdraws its slot';
is $pool->run('SELECT id FROM classad_pool.idle_jobs'), $sleeper, 'and so gives them back';

start_worker();
appears_as 'SELECT true FROM classad_pool.slots', 't', 'it advertises its slot again';
$pool->run('CALL classad_negotiate()');
sleeper_pid();
$pool->run('DELETE FROM classad_pool.slots');
isnt await_worker(), 0, 'and fails when someone deletes that';

# The manual's shell example, as a process group so that all of it can be stopped.
$pool->run('DROP SCHEMA classad_pool CASCADE');
$worker = fork // die "fork: $!";
if (!$worker) {
    setpgrp;
    open STDOUT, '>', "$directory/printed" or die "printed: $!";
    exec 'sh', '-ec', Manual::blocks('sh', 'matchmaker.md', 'Try it') or die "exec: $!";
}
$worker = -$worker;
wait_until(sub { -e "$directory/printed" && read_file("$directory/printed") =~ /^hello$/m });
ends_with 1, 'ExitCode', 0, "the manual's example runs its job";
kill 'TERM', $worker;
await_worker();
appears_as 'SELECT true WHERE NOT EXISTS (TABLE classad_pool.slots)', 't', 'and its worker withdraws';

done_testing;
