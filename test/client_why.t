#!/usr/bin/env perl
# pg_classad why.
use strict;
use warnings;
use lib 'test/lib';
use Client;
use JSON::PP;
use Test::More;

use_new_pool('client_why');
run('load slots -', '[ Name = "a"; Site = "north"; Start = stringListMember(Site, TARGET.Sites) ]');
run('load jobs -', '[ ClusterId = 4; ProcId = 0; Sites = "east" ] [ ClusterId = 5; ProcId = 0; Requirements = HasVM ]
    [ ClusterId = 5; ProcId = 0; JobStatus = 5; HoldReason = "\033[2J" ]');

my $text = run('why 4.0')->{out};
like($text, qr/\ANo slot matches it, because .*Sites = "east"/, 'the cause comes first');
like($text, qr/^ +1 +0 +1  stringListMember\(Site, TARGET.Sites\)$/m, 'the clause that fails');
like($text, qr/^  with "north" added to Sites, 1 slot matches$/m, 'the fix');
unlike($text, qr/MY\.Memory/, 'the slots\' clauses that pass are left out');
like(run('why 4.0 --all')->{out}, qr/MY\.Memory/, 'but for --all');
like(run('why 2')->{out}, qr/undefined on 1, for lack of HasVM/, 'what is lacking');
prints('why 3', '', 'It is not waiting for a slot: it is held (\033[2J).', 'no control codes');

my $report = decode_json(run('why 1 --json')->{out});
is($report->{cause}[0]{reason}, 'no match', 'JSON has the cause');
is_deeply([ map { $_->{job_attributes} } grep { !$_->{matched} } @{ $report->{clauses} } ],
    [ { Sites => 'east' } ], 'the clauses');
is($report->{fixes}[0]{matched}, 1, 'and the fixes');

fails('why 5.0', '', 1, qr/2 jobs are numbered 5\.0.*such as 2 or 3/s, 'an ambiguous number');
fails('why 9',   '', 1, qr/"9" is not in the pool/, 'an unknown job');
fails('why',     '', 2, qr/needs one job/, 'no job');

done_testing;
