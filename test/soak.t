#!/usr/bin/env perl
# pgbench submits, finishes, reloads slots and reads every view for SOAK_SECONDS, while two
# negotiators compete.
use strict;
use warnings;
use lib 'test/lib';
use Client;
use List::Util qw(max);
use Server;
use Test::More;

my $SECONDS = $ENV{SOAK_SECONDS} // 4;
my $SAMPLES = 30;

my $server = Server->new('soak', 'autovacuum_naptime=5s')->use;
sql(read_file('test/lib/busy_pool.sql') . <<'SQL');
UPDATE classad_pool.policy SET keep_cycles = '10 s';
CREATE TABLE submitted (id bigint);
CREATE TABLE seen_broken (rule text);
CREATE FUNCTION read_views() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    view text;
BEGIN
    FOR view IN SELECT viewname FROM pg_views WHERE schemaname = 'classad_pool' LOOP
        EXECUTE format('SELECT FROM classad_pool.%I LIMIT 100', view);
    END LOOP;
END $$;
SQL

my @negotiators = map { start(qw(pg_classad negotiate --every 500ms)) } 1, 2;
my $pgbench = start(qw(pgbench --no-vacuum --client=6 --rate=60 --random-seed=1), "--time=$SECONDS",
    map { "--file=test/soak/$_" } qw(submit.sql@25 finish.sql@70 reload.sql@3 read.sql@1));

# History only grows, by design.
my @kilobytes = map {
    select undef, undef, undef, $SECONDS / $SAMPLES;
    sql(q{SELECT sum(pg_total_relation_size(oid)) / 1024 FROM pg_class
          WHERE relnamespace = 'classad_pool'::regnamespace AND relkind = 'r' AND relname <> 'history'});
} 1 .. $SAMPLES;

my $report = finish($pgbench);
is $report->{status}, 0, 'every client runs to the end' or diag $report->{err};
kill TERM => $_->{pid} for @negotiators;
for my $negotiator (map { finish($_) } @negotiators) {
    like "$negotiator->{status} $negotiator->{err}$negotiator->{out}", qr/\A0 [^\n]*cycle \d+/,
        'a negotiator runs cycles, and none fails';
}
is join("\n", $server->log =~ /(deadlock detected.*(?:\n.*){0,12})/), '', 'nothing deadlocks';
is sql('TABLE seen_broken UNION TABLE broken_rules'), '', 'no rule is broken, meanwhile or at the end';
is sql('TABLE submitted EXCEPT SELECT id FROM classad_pool.jobs
        EXCEPT SELECT job_id FROM classad_pool.history'), '', 'no job is lost';
my $finished = sql('SELECT count(*) FROM classad_pool.history');
cmp_ok $finished, '>', 0, 'jobs are finished';

SKIP: {
    skip 'tables need minutes to level off', 1 if $SECONDS < 180;
    my $third = $SAMPLES / 3;
    cmp_ok max(@kilobytes[ -$third .. -1 ]), '<', 1.25 * max(@kilobytes[ 0 .. 2 * $third - 1 ]),
        'the tables level off';
    diag $report->{out} =~ /^(number of transactions actually processed: .*)/m, "; $finished jobs finished";
    diag 'kB over time: ', join ' ', map { int } @kilobytes;
}

done_testing;
