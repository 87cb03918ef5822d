#!/usr/bin/env perl
# pg_classad lint.
use strict;
use warnings;
use lib 'test/lib';
use Client;
use File::Copy qw(copy);
use File::Path qw(make_path);
use File::Temp qw(tempdir);
use JSON::PP qw(decode_json);
use Test::More;

use_new_pool('client_lint');

sub outcome { join ' ', @{ run(@_) }{qw(status out)} }

is(outcome('lint -', "START = true\n"), '0 ', 'correct policy');
like(outcome('lint -', 'STARTD_JOB_EXPRS = A'), qr/\A0 -:1: note: /, 'a note is no failure');
is(outcome('lint -', "\xEF\xBB\xBF# caf\xE9\r\n\r\nRANK =\tMipps\r\n"),
    "1 -:3: warning: no ad is known to have Mipps [misspelt-attribute]\n    did you mean Mips?\n",
    'a warning, in a file from Windows');

my @files = (write_file('10-base', 'Limit = 60'), write_file('20-empty', ''),
    write_file('30-site', "PREEMPT = TotalJobRunTime > \$(Limit)\nKILL = (\n"));
my $findings = decode_json(run([ 'lint', '--json', @files ])->{out})->{findings};
is_deeply([ map { [ @$_{qw(file line knob severity)} ] } @$findings ],
    [ [ $files[2], 2, 'KILL', 'error' ] ], 'several files, as JSON');

my ($example) = read_file('docs/lint.md') =~ /^```sh\n(.*?)^```/ms;
my $etc = tempdir(CLEANUP => 1);
make_path("$etc/config.d");
copy($files[0], "$etc/condor_config") && copy($files[2], "$etc/config.d") or die $!;
like(finish(start('sh', '-c', $example =~ s{/etc/condor\b}{$etc}gr))->{out},
    qr{\A\Q$etc\E/config\.d/30-site:2: error: [^\n]*\n(    .*\n)?\z}, "the manual's example");

run('load slots -', '[ Name = "a"; Cpus = 1; Memory = 4096 ]');
run('load jobs -',  '[ Cmd = "one" ]');
is(outcome('lint -', 'START = Rack > 1'), '0 ', 'without the pool');
like(outcome('lint --pool -', 'START = Rack > 1'), qr/\A1 .*\[undefined-on-pool\]/, '--pool');

unlike(outcome('lint -', "START = State == \"\e[2J\""), qr/\e/, 'no control codes');
fails('lint',              '', 2, qr/needs a file/,   'no file');
fails('lint no-such-file', '', 1, qr/could not open/, 'a missing file');

sql('DROP SCHEMA classad_pool CASCADE');
is(outcome('lint -', 'START = true'), '0 ', 'it needs no pool');
fails('lint --pool -', '', 1, qr/has no pool/, 'but for --pool');

done_testing;
