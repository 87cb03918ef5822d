#!/usr/bin/env perl
# status, what-if and the dashboard, on the example pool, as the dashboard's read-only role.
use strict;
use warnings;
use lib 'test/lib';
use Client;
use JSON::PP;
use Test::More;

use_new_pool('client_reports');
$ENV{PGOPTIONS} = '-c classad.now=2026-01-15T12:00Z';
run("load $_ examples/pool/$_.ads") for qw(slots jobs history);
my ($policy, $change) = map { read_file("examples/pool/$_.conf") } qw(policy change);
sql(qq{CALL "Off the path".classad_configure(\$\$$policy\$\$)});
run('negotiate');
sql(read_file('examples/grafana/grants.sql'));

sub as_reader { local $ENV{PGUSER} = 'classad_reader'; return $_[0]->() }
sub output { my @words = @_; return as_reader(sub { run(@words)->{out} }) }

my $pages = join '', map { read_file("docs/$_.md") } qw(reports what-if);
while ($pages =~ /^```console\n\$ pg_classad (.*?)\n(.*?)^```/msg) {
    my ($arguments, $expected) = ($1, $2);
    is(output($arguments), $expected, "the manual's $arguments");
}

my $status = decode_json(output('status --json'));
is_deeply([ @{ $status->{capacity}[0] }{qw(resource total claimed snapshot_age_seconds)} ],
    [ 'cores', 180, 96, undef ], 'status as JSON');
my $comparison = decode_json(output('what-if --json -', $change));
is_deeply([ @{ $comparison->{victims}[0] }{qw(job for_job lost_core_hours)} ],
    [ '98.1', '107.0', 6 ], 'what-if as JSON');

is(output('what-if -', "\xEF\xBB\xBF# caf\xE9\n$change" =~ s/\n/\r\n/gr), output('what-if -', $change),
    'a file from Windows, with a comment in Latin-1');
is(output('status snapshot_age preemptions'), "Snapshot: none.\n\nPreemptions: none.\n", 'empty reports');

my $complaint = fails('status nothing', '', 2, qr/unknown report "nothing"/, 'an unknown report');
for my $report (split ' ', $complaint =~ s/.*The reports are:(.*?)\..*/$1/sr) {
    is(ref decode_json(output("status --json $report"))->{$report}, 'ARRAY', "$report as JSON");
}
fails('what-if',          '', 2, qr/takes one file/,  'no file');
fails('what-if examples', '', 1, qr/could not read/, 'a folder');
fails('what-if -', "a\n\0", 1, qr/standard input: line 2: expected text.*\n.*iconv/, 'a zero byte');
fails('what-if -', 'RANK = (', 1, qr/standard input: line 1, knob RANK/, 'a faulty policy');
fails([ 'what-if', write_file('new.conf', "\n$_") ], '', 1, qr{/new\.conf: line 2\b}, "the file's name, for $_")
  for 'endif', 'START = $(FULL_HOSTNAME)', 'PRIORITY_HALFLIFE = soon';
fails('what-if -', "PRIORITY_HALFLIFE =\xC2\xA060", 1, qr/no-break space/, 'a blank that is none');
is(output("status $_ capacity preemptions capacity"), output("status $_ capacity preemptions"),
    "a report that is named twice comes once $_") for '', '--json';

# This cycle gives preemptions a row. $__timeFilter is Grafana's macro for the time on show.
sql(qq{CALL "Off the path".classad_configure(\$\$$policy$change\$\$)});
run('negotiate');
for my $panel (@{ decode_json(read_file('examples/grafana/dashboard.json'))->{panels} }) {
    my $query = $panel->{targets}[0]{rawSql};
    $query =~ s/\$__timeFilter\((\w+)\)/$1 BETWEEN '2026-01-09T00:00:00Z' AND '2026-01-16T00:00:00Z'/g;
    cmp_ok(as_reader(sub { sql("SELECT count(q::text) FROM ($query) q") }), '>', 0, "panel: $panel->{title}");
}
as_reader(sub { fails('negotiate', '', 1, qr/permission denied/, 'the role cannot write') });

my $owner = "\e[2J\r\x{9b}\"\\";
run('load jobs -', encode_json({ Owner => $owner, Requirements => JSON::PP::false }));
my $reports = 'status submitter_usage unmatchable_jobs';
like(output($reports), qr/\\033\[2J\\015\\302\\233/, 'control codes are shown in octal');
unlike(output($_), qr/[^\n -~]/, "none is printed by $_") for 'status', $reports, "$reports --json";
is(decode_json(output("$reports --json"))->{unmatchable_jobs}[-1]{owner}, $owner, 'JSON keeps the text');

done_testing;
