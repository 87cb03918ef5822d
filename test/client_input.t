#!/usr/bin/env perl
# What the client makes of dumps: whole, broken, odd and cut short.
use strict;
use warnings;
use lib 'test/lib';
use Client;
use Test::More;

use_new_pool('client_input');
my $names = q{SELECT string_agg(name, ' ' ORDER BY id) FROM classad_pool.slots};
my $path = 'SET search_path = "Off the path";';

# History takes any ad but a slot's, so the recorded slots lose their type.
for my $case (grep { !/expected|README/ } glob 'test/cases/formats/*') {
    my $file = write_file('case', read_file($case) =~ s/MyType/MyKind/gr);
    sql('TRUNCATE classad_pool.history');
    is(run([ qw(load history), $file ])->{status}, 0, "$case loads");
    is(sql("$path \\set dump `cat $file`
            SELECT count(*) FROM classad_pool.history
            FULL JOIN (SELECT classad_without_secrets(classad_read(:'dump'))) AS read (ad) USING (ad)
            WHERE id IS NULL"), 0, '... as classad_read reads it');
}

my $good = write_file('good.ads', qq{Name = "a"\nCpus = 1});
write_file('good.ads.2', '<c><a n="Name"><s>c</s></a></c>');
prints("load slots $good - $good.2", '{"Name": "b"}', 'slots: 3 added, 0 updated, 0 unchanged',
    'several files');

my $many = join '', map { qq{Name = "slot$_"\nNote = "@{[ 'x' x 500 ]}"\n\n} } 1 .. 3000;
my $broken = write_file('broken.ads', qq{${many}Name = "z"\nCpus = 4 +\n});
fails("sync slots $good.2 $broken", '', 1, qr/\Q$broken\E: ad 3001, line 9002, column 11: expected/,
    'an error far into the second file');

fails('sync slots -', $_->[0], 1, qr/standard input: $_->[1]/, $_->[2]) for (
    [ qq{[Name = "\xC3\xA9"] [Name = ?]}, 'ad 2, line 1, column 22', 'columns are in characters' ],
    [ qq{Name = "x"\n\n\nCpus = 1\n},     'ad 2, line 4: slot ad has no Name', 'no name' ],
    [ qq{Name = "x"\nMyType = "Job"\n},   'ad 1, line 1: .* "Job" does not belong', 'the wrong kind' ],
    [ qq{[\n{"Name": "x"},\n},            'after ad 1, line 3', 'JSON cut between ads' ],
    [ qq<[\n{"Name": "x"},\n{"Name": ">,  'ad 2, line 3', 'JSON cut in an ad' ],
    [ qq<{\n[Name = "x"]\n>,              'after ad 1', 'new syntax cut short' ],
    [ '<classads><c><a n="Name"><s>x</s></a></c>', 'after ad 1', 'XML cut short' ],
    [ qq{Name = "x"\nMemory = 20},        'ad 1, line 2.* cut short', 'the long form cut short' ],
    [ "\x1F\x8B\x08\0\0",                 'line 1: .*zero byte.*\n.*compressed', 'gzip' ],
    [ "\xFF\xFEN\0",                      '.*\n.*UTF-16', 'UTF-16' ]);
fails("sync slots $good", '', 1, qr/cut short/, 'a sync wants the last line end of a file too');
fails('load slots -', 'Name = "x"', 1, qr/cut short/, 'and so does a load from a pipe');
fails("load slots $broken.absent", '', 1, qr/could not open/, 'a missing file');
fails('load slots test', '', 1, qr/could not read test/, 'a directory');

my $killed = start(qw(pg_classad sync slots -));
print { $killed->{in} } $many;
wait_for('pid IN (SELECT pid FROM pg_stat_progress_copy WHERE tuples_processed > 0)');
kill KILL => $killed->{pid};
finish($killed);
is(sql($names), 'a b c', 'none of those changed anything, nor did a client that was killed');

for my $text (qq{Name = "x"\nClaimId = "s3cret\nCpus = 1\n}, '[ ClaimId = "s3cret"; Name = ? ]',
    '{"ClaimId": "s3cret" "Name": "x"}', '[ ClaimId = "s3cret" ]') {
    unlike(fails('load slots -', $text, 1, qr/ad 1/, 'a bad ad with a secret'), qr/s3cret/,
        '... does not show it');
}
run("$_ -", '[ Name = "x"; ClusterId = 1; ClaimId = "s3cret"; _condor_privKey = "s3cret" ]')
  for 'sync slots', 'sync jobs', 'sync history';
is(sql(qq{SELECT bool_or(ad::text ~ 's3cret') FROM classad_pool.$_}), 'f', "no secret in $_")
  for qw(slots jobs history);
unlike(read_file("$ENV{PGHOST}/log"), qr/ClaimId = "s3cret|"ClaimId": "s3cret/, 'nor in the log');

like(run('load slots -', qq{{"Name": "\\u001b[2J\\u009b\xC3\xA9"}\n} x 2)->{err},
    qr/\A[^\e\x9B]*repeats names[^\e\x9B]*\xC3\xA9[^\e\x9B]*\z/, 'no control codes in messages');

for my $text (qq{Name = "odd"\nArg = "caf\xE9"\n}, qq{[Name = "odd"; Arg = "caf\xE9"]},
    qq{{"Name": "odd", "Arg": "caf\xE9"}}) {
    like(run('load slots -', $text)->{err}, qr/warning: standard input: ad 1, .* not UTF-8/,
        'a byte that is not UTF-8');
    is(sql("$path SELECT ad ->> 'Arg' FROM classad_pool.slots WHERE name = 'odd'"),
        'caf\351', '... shows in octal');
}

prints('load slots -', qq{Name = "large"\nNote = "@{[ 'x' x 3_000_000 ]}"\n},
    'slots: 1 added, 0 updated, 0 unchanged', 'an ad larger than the buffer');

use_new_pool('client_latin1', 'ENCODING LATIN1 TEMPLATE template0');
run('load slots -', qq{[ Name = "caf\xC3\xA9" ]});
is(sql('SELECT octet_length(name) FROM classad_pool.slots'), 4, "text takes the database's encoding");
fails('load slots -', qq{[ Name = "\xE2\x82\xAC" ]}, 1, qr/ad 1, line 1.*no equivalent/, 'or fails');

done_testing;
