#!/usr/bin/perl
# A connection's first join, and that each kind of long work can be cancelled. Each of these
# statements would run for minutes, so the test asks only that the timeout ends it.
use strict;
use warnings;
use FindBin;
use lib "$FindBin::Bin/lib";
use Client;
use Test::More;

use_new_pool('interrupts');
$ENV{PGOPTIONS} = q{-c search_path=public,"Off\ the\ path"};
sql(<<'SQL');
CREATE TABLE slots AS
SELECT n AS id, format('[Name = "s%s"; n = %1$s; Requirements = true]', n)::classad AS ad
FROM generate_series(1, 20000) n;
CREATE TABLE jobs AS
SELECT n AS id, format('[n = %s; Requirements = sum({%s}) * random() > TARGET.n]', n,
                       repeat('n,', 500) || 'n')::classad AS ad
FROM generate_series(1, 2000) n;
CREATE TABLE wide_jobs AS
SELECT 1 AS id, format('[Requirements = %s]', string_agg('isUndefined(x' || n || ')', ' && '))::classad AS ad
FROM generate_series(1, 20000) n;
INSERT INTO classad_pool.slots (ad) SELECT ad FROM slots;
INSERT INTO classad_pool.jobs (ad) SELECT ad FROM jobs;
ANALYZE;
SQL

like sql("EXPLAIN SELECT FROM jobs j, slots s WHERE $_"), qr/ClassAd Join/, "a new connection plans $_"
  for 'j.ad <=> s.ad', 'classad_matches(j.ad, s.ad)';

for my $statement (
    "SELECT count(*) FROM classad_match('jobs', 'slots', 1)",
    'SELECT count(*) FROM jobs j JOIN slots s ON j.ad <=> s.ad',
    'SET classad.enable_join = off; SELECT count(*) FROM jobs j JOIN slots s ON j.ad <=> s.ad',
    "SELECT count(*) FROM classad_match('wide_jobs', 'slots', 1)",
    'SELECT count(*) FROM classad_plan()',
    'SELECT count(*) FROM classad_idle_reasons()')
{
    my $result = finish(start(qw(psql -XAtq)), "SET statement_timeout = 100; $statement; SELECT 'alive'");
    like "$result->{err}$result->{out}", qr/statement timeout.*^alive$/ms, $statement;
}

done_testing;
