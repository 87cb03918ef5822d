#!/usr/bin/env perl
# docs/distributed.md, on a primary, its standby and a second pool.
use strict;
use warnings;
use lib 'test/lib';
use Client;
use Manual;
use Server;
use Test::More;

sub example { return Manual::sql('distributed.md', $_[0]) }

my ($primary, $east) = map { Server->new($_) } qw(primary east);
$_->sql('CREATE EXTENSION classad; CALL classad_create_pool()') for $primary, $east;
$ENV{PGOPTIONS} = '-c search_path=public,classad_pool -c client_min_messages=warning';

my $standby = $primary->standby('standby');

sub catch_up {
    my $written = $primary->sql('SELECT pg_current_wal_lsn()');
    wait_until(sub { $standby->sql("SELECT pg_last_wal_replay_lsn() >= '$written'") eq 't' });
    return;
}

$primary->sql(<<'SQL');
CALL classad_configure('LICENSE_LIMIT = 1');
INSERT INTO slots (ad)
SELECT classad_build_object('Name', 'here' || n, 'Cpus', 1, 'Memory', 4096 * n) FROM generate_series(1, 3) n;
INSERT INTO jobs (ad) VALUES ('[ConcurrencyLimits = "license"]'), ('[ConcurrencyLimits = "license"]'),
                             ('[RequestMemory = 50000]');
INSERT INTO history (ad) VALUES ('[CompletionDate = 1000]'), ('[CompletionDate = 1893500000]');
CALL classad_negotiate();
SQL
catch_up();

my $CLOCK = q{SET classad.now = '2030-01-15 UTC';};
my @views = split /\n/, $primary->sql(q{SELECT viewname FROM pg_views WHERE schemaname = 'classad_pool'});
for my $rows (@views, 'classad_plan()', 'classad_idle_reasons()', q{classad_match('jobs', 'slots')},
    q{classad_explain('[Requirements = Memory > 5000]', 'slots')}, q{classad_what_if('LICENSE_LIMIT = 2')})
{
    my $query = "$CLOCK SELECT r::text FROM $rows r ORDER BY 1";
    is $standby->sql($query), $primary->sql($query), "the standby agrees on $rows";
}
is $standby->sql(example('A standby for dashboards and what-if')), 'start|2|2', 'and tries a policy';
like eval { $standby->sql('CALL classad_negotiate()') } // $@, qr/cannot run a cycle on a standby/, 'but runs no cycle';

$east->sql(q{INSERT INTO slots (ad)
             VALUES ('[Name = "east1"; Memory = 64]'), ('[Name = "east2"; Memory = 65536]')});
$primary->sql("\\set host '$ENV{PGHOST}'\n\\set port $east->{port}\n\\set database postgres\n"
      . "\\set user postgres\n" . example('Several pools'));
my $filter = example('Filtering at the source');
is $primary->sql($filter), "east|east2\nhere|here2\nhere|here3", 'a filter reads both pools';
like $primary->sql("EXPLAIN VERBOSE $filter"), qr/Remote SQL: .*WHERE .*classad_bool_at/,
    'and runs at the source';
is $primary->sql(example('Matching across pools')), "2|here|here2\n3|east|east2",
    'a match spans both';

$primary->sql('CREATE ROLE owner SUPERUSER; ALTER TABLE history OWNER TO owner');
$primary->sql(example('History partitioned by time'));
is $primary->sql(q{SELECT tableowner FROM pg_tables WHERE tablename = 'history'}), 'owner',
    'partitioned history keeps its owner';
my $load = q{SELECT added FROM classad_load('history', '[CompletionDate = 1893500000] [CompletionDate = 1893600000]')};
is $primary->sql("$load; $load"), "1\n0", 'partitioned history takes each run once';
is $primary->sql("$CLOCK CALL classad_finish(1);
                  SELECT tableoid::regclass, count(*) FROM history GROUP BY 1 ORDER BY 2"),
    "history_other|1\nhistory_2030_01|3", 'old, loaded and finished runs lie in their partitions';
is $primary->sql(q{SELECT count(*) FROM pg_views WHERE schemaname = 'classad_pool'}), scalar @views,
    'the views are back';
unlike $primary->sql(q{EXPLAIN SELECT FROM history WHERE ended_at BETWEEN '2030-01-02' AND '2030-01-20'}),
    qr/history_other/, 'a query on a period reads only its partition';
is $primary->sql('DROP TABLE history_2030_01; SELECT count(*) FROM history'), 1, 'a month is dropped';

catch_up();
$primary->crash;
is $standby->sql('SELECT pg_promote(); CALL classad_negotiate(); SELECT job_id FROM claims'), "t\n2",
    'a promoted standby carries on';

done_testing;
