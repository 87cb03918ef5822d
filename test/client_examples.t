#!/usr/bin/env perl
# The shell examples of docs/client.md and docs/mirror.md, and examples/mirror.
use strict;
use warnings;
use lib 'test/lib';
use Client;
use Test::More;

sub shell { finish(start('sh', '-c', "exec 2>&1; $_[0]")) }

use_new_pool('client_transcripts');
for my $transcript (read_file('docs/client.md') =~ /^```console\n(.*?)^```/msg) {
    while ($transcript =~ /^\$ (.*)\n((?:[^\$].*\n)*)/mg) {
        my ($command, $output) = ($1, $2);
        is(shell($command)->{out}, $output, $command);
    }
}

# Stands in for one of HTCondor's tools.
sub tool {
    my ($name, $output, $status) = @_;
    my $path = write_file($name, "#!/bin/sh\ncat <<'END'\n$output\nEND\nexit " . ($status // 0));
    chmod 0755, $path;
    return $path =~ s{/[^/]*$}{}r;
}

my $job = 'GlobalJobId = "ap1#2.0#9"';
tool(condor_status => qq{Name = "a"\nState = "Claimed"\nRemoteUser = "ada"\n$job\n\nName = "b"\n});
tool(condor_q => qq{$job\nJobStatus = 2\n});
tool(condor_history => qq{GlobalJobId = "ap1#1.0#9"\nJobStatus = 4\n});
$ENV{PATH} = tool(condor_userprio => qq{Name = "ada"\nPriority = 900.0\n}) . ":$ENV{PATH}";

my $counts = 'SELECT ' . join ', ', map { "(SELECT count(*) FROM classad_pool.$_)" }
  qw(slots jobs history submitters), 'claims WHERE job_id IS NOT NULL';

use_new_pool('client_mirror');
is(shell($_)->{status}, 0, $_) for map { split /\n/ } read_file('docs/mirror.md') =~ /^```sh\n(.*?)^```/msg;
is(sql($counts), '2|1|1|1|1', 'the pool is mirrored');

like(shell('examples/mirror/mirror ap1')->{out}, qr/\A(\w+: 0 added, 0 updated, .* 0 removed\n){4}\z/,
    'the script finds nothing new');

tool(condor_status => qq{Name = "b"\n}, 1);
tool(condor_q => '');
is(shell('examples/mirror/mirror ap1')->{status}, 1, 'a tool fails half way');
is(sql($counts), '2|0|1|1|0', 'its snapshot stays, while an empty queue is emptied');

for my $file (glob 'test/cases/userprio/*.ads') {
    sql('DELETE FROM classad_pool.submitters');
    prints("load submitters $file", '', 'submitters: 3 added, 0 updated, 0 unchanged', $file);
    is(sql('SELECT name, real_priority, factor, floor, ceiling FROM classad_pool.submitters ORDER BY 1'),
        "ada\@example.org|2.5|1000||\ngroup_bio.ben\@example.org|40.25|10|4|64\n"
          . 'nice-user.cy@example.org|0.5|10000000000||', 'has the real priorities, and no groups');
}

done_testing;
