#!/usr/bin/env perl
# pg_classad negotiate.
use strict;
use warnings;
use lib 'test/lib';
use Client;
use Test::More;

use_new_pool('client_negotiate');
run('load slots -', '[ Name = "a"; Cpus = 1; Memory = 4096; Disk = 10000000 ]');
run('load jobs -',  '[ Cmd = "one" ] [ Cmd = "two" ]');

like(run('negotiate')->{out}, qr/\A[-\d :]+UTC cycle 1: 1 started, 0 evicted, .* ms\n\z/, 'one cycle');
is(run([ 'negotiate', '--preemptible', q{SELECT id AS claim_id FROM classad_pool.claims
    WHERE submitter = 'it''s nobody'} ])->{status}, 0, '--preemptible');
fails([ 'negotiate', '--every', $_ ], '', 2, qr/--every needs/, "--every $_") for 'soon', '0', '-1s';

sub lines { scalar(() = read_file($_[0]{out}) =~ /cycle \d+/g) }

for my $signal (qw(INT TERM)) {
    my $negotiator = start(qw(pg_classad negotiate --every 1h));
    wait_until(sub { lines($negotiator) });
    kill $signal => $negotiator->{pid};
    is_deeply([ @{ finish($negotiator) }{qw(status signal err)} ], [ 0, 0, '' ], "SIG$signal ends it");
}

my $negotiator = start(qw(pg_classad negotiate --every 20ms));
wait_until(sub { lines($negotiator) > 2 });
sql(q{SELECT pg_terminate_backend(pid) FROM pg_stat_activity
      WHERE application_name = 'pg_classad' AND datname = current_database()});
wait_until(sub { read_file($negotiator->{err}) =~ /connected again/ });
my $before = lines($negotiator);
wait_until(sub { lines($negotiator) > $before });
pass('it reconnects and carries on');

my $blocker = start(qw(psql -Xq));
print { $blocker->{in} } "BEGIN; LOCK classad_pool.cycles;\n";
my $waiting = q{application_name = 'pg_classad' AND wait_event_type = 'Lock'};
wait_for($waiting);
sql("SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE $waiting");
wait_until(sub { read_file($negotiator->{err}) =~ /canceling statement/ });
wait_for($waiting);
pass('a cancelled cycle is followed by another');
kill TERM => $negotiator->{pid};
is_deeply([ @{ finish($negotiator) }{qw(status signal)} ], [ 0, 0 ], 'a signal ends a cycle that waits');
finish($blocker);

run('sync slots -', '[ Name = "b" ]');
fails('negotiate --every 1s', '', 1, qr/mirror.*classad_plan/s, 'an error that will not pass ends it');

done_testing;
