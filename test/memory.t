#!/usr/bin/env perl
# One backend runs CYCLES cycles and 10,000 evaluations for each, with errors and cancels among
# them. What it has allocated after the last fifth is compared with that after the first.
use strict;
use warnings;
use lib 'test/lib';
use Client;
use Session;
use Test::More;

plan skip_all => 'needs /proc, and a malloc that reuses memory' if !-e '/proc/self/status' || $ENV{ASAN_OPTIONS};

my $CYCLES = $ENV{CYCLES} // 25;
my %SLACK_KB = (contexts => 256, process => 6144);    # malloc keeps a few MB, more or less

sql('CREATE DATABASE memory');
$ENV{PGDATABASE} = 'memory';
sql(read_file('test/lib/busy_pool.sql') . <<'SQL');
UPDATE classad_pool.policy SET keep_cycles = '0';
CREATE TABLE expressions (expr classad_expr);
INSERT INTO expressions VALUES ('N * 2 + 1'), ('N / 0'), ('strcat(Name, N)'), ('[a = N; b = a].b'),
    ('size(split(Name, "o"))'), ('eval(strcat("N + ", N))'), ('formatTime(N)'), ('Loop'),
    ('regexp(strcat("^s.*", N % 100), Name)'), ('regexp("(", Name)');
SQL

my $backend = Session->new;
my $ERRORS = join ';', q{SELECT '[a = '::classad}, q{SELECT classad_read('<classads><c><a n="x">')},
    q{SELECT classad_plan('PREEMPTION_REQUIREMENTS = (')},
    q{SELECT classad_match('classad_pool.jobs', 'SELECT 1 / (id - 50), ad FROM classad_pool.slots')},
    q{CALL classad_negotiate('SELECT 1 / (id - id) AS claim_id FROM classad_pool.slots')};
my $LONG_JOIN = q{SELECT count(*) FROM classad_pool.slots s, generate_series(1, 100000) n
    WHERE classad_build_object('Requirements', 'regexp(strcat(N), Name)'::classad_expr, 'N', n) <=> s.ad};

my %errors;

sub attempt {
    $backend->start($_[0]);
    $errors{$_}++ for $backend->result =~ /^ERROR:  (\w+)/mg;
    return;
}

sub work {
    my ($round) = @_;
    $backend->run(qq{
        INSERT INTO classad_pool.jobs (ad) SELECT '[User = "u$round"]' FROM generate_series(1, 3);
        CALL classad_negotiate();
        DELETE FROM classad_pool.jobs WHERE id < currval('classad_pool.jobs_id_seq') - 20;
        DELETE FROM classad_pool.submitters;
        WITH ads AS MATERIALIZED (
            SELECT '[Name = "slot"; Loop = Loop]' || classad_build_object('N', n + $round) AS ad
            FROM generate_series(1, 1000) n)
        SELECT count(classad_eval(ad, expr)) FROM ads, expressions});
    attempt($ERRORS);
    # The timeout may fall on the first ROLLBACK.
    my $milliseconds = 1 + $round % 7;
    attempt("BEGIN; SET LOCAL statement_timeout = $milliseconds; $_; ROLLBACK; ROLLBACK")
        for 'CALL classad_negotiate()', $LONG_JOIN;
    return;
}

# PCRE2 uses malloc, which only the second figure shows.
sub kilobytes {
    return {
        contexts => $backend->run('SELECT sum(total_bytes)::bigint / 1024 FROM pg_backend_memory_contexts'),
        process => read_file("/proc/$backend->{pid}/status") =~ /^RssAnon:\s*(\d+)/m,
    };
}

# The server's caches of query plans fill over the first rounds.
work($_) for 1 .. 15;

my @levels = map {
    my $fifth = $_;
    work($fifth * $CYCLES + $_) for 1 .. $CYCLES / 5;
    kilobytes();
} 0 .. 4;

for my $kind (sort keys %SLACK_KB) {
    cmp_ok $levels[-1]{$kind}, '<', $levels[0]{$kind} + $SLACK_KB{$kind}, "memory is level: $kind";
    diag "$kind, kB: ", join ' ', map { $_->{$kind} } @levels if $ENV{CYCLES};
}
cmp_ok $errors{22012}, '>=', 2 * $CYCLES, 'matches and cycles failed half way';
cmp_ok $errors{57014}, '>=', $CYCLES, 'and were cancelled';

done_testing;
