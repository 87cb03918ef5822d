#!/usr/bin/env perl
# Kills a cycle's backend, the server and the loader in turn, FAULTS times in all. Each round runs a
# load, a cycle and some finishes at once, and the blow falls within the time that its victim takes.
use strict;
use warnings;
use lib 'test/lib';
use Client;
use List::Util qw(max);
use Server;
use Test::More;
use Time::HiRes qw(sleep time);

my $FAULTS = $ENV{FAULTS} // 6;
my $BATCH = 300;
srand($ENV{SEED} // 1);

my $server = Server->new('faults')->use;
sql(read_file('test/lib/busy_pool.sql'));

my $CHECK = <<"SQL";
TABLE broken_rules
UNION
SELECT 'a load is there in part'
FROM (SELECT ad FROM classad_pool.jobs UNION ALL SELECT ad FROM classad_pool.history) known
GROUP BY ad -> 'Batch' HAVING count(*) <> $BATCH
UNION
SELECT 'claims and decisions disagree'
FROM (SELECT claim_id AS id, job_id FROM classad_pool.decisions WHERE action = 'start'
      EXCEPT SELECT claim_id, job_id FROM classad_pool.decisions WHERE action = 'evict') started
FULL JOIN classad_pool.claims c USING (id, job_id)
LEFT JOIN classad_pool.history h USING (job_id)
WHERE started.id IS NULL OR (c.id IS NULL) = (h.id IS NULL)
SQL

my $FINISH = q{SELECT format('CALL classad_finish(%s, %s)', job_id, id) FROM classad_pool.claims
               ORDER BY id LIMIT 200 \gexec};

sub start_load {
    my ($batch) = @_;
    my @ads = map { sprintf '[Batch = %d; User = "u%d"; Urgent = %s]', $batch, $_ % 5, $_ % 9 ? 'false' : 'true' }
        1 .. $BATCH;
    return start(qw(pg_classad load jobs), write_file('batch', "@ads"));
}

# The session stays open after its cycle, so its process id is still its own when the blow falls.
sub start_cycle {
    my $cycle = start(qw(psql -XAtq));
    print { $cycle->{in} } "SELECT pg_backend_pid();\n";
    wait_until(sub { ($cycle->{backend}) = read_file($cycle->{out}) =~ /(\d+)\n/ });
    print { $cycle->{in} } "CALL classad_negotiate();\n\\echo done\n";
    return $cycle;
}

sub seconds_for {
    my ($process) = @_;
    my $began = time;
    finish($process);
    return time - $began;
}

sub recoveries { return scalar(() = $server->log =~ /ready to accept connections/g) }

my %blows = (
    backend => sub {
        my $before = recoveries();
        kill KILL => $_[0]{cycle}{backend};
        wait_until(sub { recoveries() > $before });
    },
    server => sub { $server->crash->start },
    loader => sub { kill KILL => $_[0]{load}{pid} },
);
my %seconds = (loader => seconds_for(start_load(0)), backend => seconds_for(start_cycle()));
$seconds{server} = max values %seconds;

my @loaded = (0);
my ($cycles, %cut_short) = (1);
for my $round (1 .. $FAULTS) {
    my $victim = (sort keys %blows)[ $round % keys %blows ];
    my $finishes = start(qw(psql -XAtq -f), write_file('finish', $FINISH));
    my %running = (cycle => start_cycle(), load => start_load($round));
    sleep rand 2 * $seconds{$victim};
    $blows{$victim}->(\%running);

    my ($load, $cycle) = map { finish($_) } @running{qw(load cycle)}, $finishes;
    if ($load->{status} || $load->{signal}) { $cut_short{loads}++ } else { push @loaded, $round }
    if ($cycle->{out} !~ /done/) { $cut_short{cycles}++ } else { $cycles++ }
    is sql($CHECK) . ($cycle->{err} =~ /(ERROR: .*)/ ? $1 : ''), '', "round $round: the $victim is killed";
}
diag join ', ', map { ($cut_short{$_} // 0) . " $_ were cut short" } qw(cycles loads) if $ENV{FAULTS};

is sql("SELECT unnest('{@{[ join ',', @loaded ]}}'::int[])
        EXCEPT SELECT classad_int(ad, 'Batch') FROM classad_pool.jobs
        EXCEPT SELECT classad_int(ad, 'Batch') FROM classad_pool.history"), '',
    'every load that was acknowledged is there';
cmp_ok sql('SELECT count(*) FROM classad_pool.cycles'), '>=', $cycles, 'and every cycle';

my $negotiator = start(qw(pg_classad negotiate --every 100ms));
wait_until(sub { read_file($negotiator->{out}) });
$server->crash->start;
finish(start_load($FAULTS + 1));
wait_until(sub { sql("$FINISH\nSELECT count(*) FROM classad_pool.jobs") == 0 });
kill TERM => $negotiator->{pid};
like finish($negotiator)->{err}, qr/connected again/, 'a negotiator outlives a crash and drains the queue';
is sql($CHECK), '', 'and each job has finished once';

done_testing;
