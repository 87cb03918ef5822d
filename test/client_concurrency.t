#!/usr/bin/env perl
# Syncs that overlap.
use strict;
use warnings;
use lib 'test/lib';
use Client;
use Test::More;

use_new_pool('client_concurrency');
my $names = q{SELECT string_agg(name, ' ' ORDER BY name) FROM classad_pool.slots};

my $slow = start(qw(pg_classad sync slots -));
wait_for(q{query LIKE 'COPY%'});
prints('sync slots -', '[ Name = "new" ]', 'slots: 1 added, 0 updated, 0 unchanged, 0 removed',
    'a sync that waits for its input holds up no other');
like(finish($slow, '[ Name = "old" ]')->{err}, qr/began after this one/, 'and is then too late');
is(sql($names), 'new', 'so the newer snapshot stays');

my $first = start(qw(psql -Xq));
print { $first->{in} } q{BEGIN; SET search_path = "Off the path"; SELECT classad_sync('slots',
    '[ Name = "first" ] [ Name = "s"; State = "Claimed"; GlobalJobId = "ap#1.0#1" ]') AS held;}, "\n";
wait_for(q{state = 'idle in transaction' AND query LIKE '%AS held%'});
is(sql($names), 'new', 'readers do not wait, and see the old snapshot');

my $second = start(qw(pg_classad sync jobs),
    write_file('jobs', '[ GlobalJobId = "ap#1.0#1"; JobStatus = 2 ]'));
wait_for(q{wait_event_type = 'Lock'});
finish($first, 'COMMIT;');
is(finish($second)->{status}, 0, 'a second sync takes its turn');
is(sql('SELECT count(job_id) FROM classad_pool.claims'), 1, 'and finds the claim that the first made');

done_testing;
