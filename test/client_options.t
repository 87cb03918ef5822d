#!/usr/bin/env perl
# The command line, and reaching the pool.
use strict;
use warnings;
use lib 'test/lib';
use Client;
use Test::More;

my ($version) = read_file('classad.control') =~ /default_version = '(.*)'/;
prints($_, '', "pg_classad $version", $_) for '--version', '-V';
like(run($_)->{out}, qr/--allow-empty.*--every.*--host/s, $_) for '--help', '-?', 'sync --help';

fails($_->[0], '', 2, qr/$_->[1].*--help/s, "wrong usage: $_->[0]") for (
    [ '',                         'no command' ],
    [ 'lode',                     'unknown command "lode"' ],
    [ 'load',                     'expected one of slots' ],
    [ 'load machines -',          'expected one of slots' ],
    [ 'load slots',               'no file given' ],
    [ 'load slots - --source a',  'load has no option --source' ],
    [ 'load slots - --no-such',   'no-such' ],
    [ 'negotiate 10s',            'does not take "10s"' ]);

sql('CREATE DATABASE client_bare TEMPLATE template0');
$ENV{PGDATABASE} = 'client_bare';
fails('load slots -', '', 1, qr/no extension classad.*CREATE EXTENSION/s, 'no extension');
sql('CREATE EXTENSION classad');
fails('load slots -', '', 1, qr/no pool.*classad_create_pool/s, 'no pool');
fails('load slots - -d client_absent', '', 3, qr/"client_absent" does not exist/, 'no database');

use_new_pool('client_options');
my ($host, $port, $user) = @ENV{qw(PGHOST PGPORT PGUSER)};
my $nothing = 'slots: 0 added, 0 updated, 0 unchanged';
{
    # A socket directory of the test's own, in which no server listens.
    local @ENV{qw(PGHOST PGPORT PGUSER PGDATABASE)} =
      (write_file('empty', '') =~ s{/empty$}{}r, 1, 'nobody', 'none');
    fails('load slots -', '', 3, qr/connection to server/, 'no server');
    prints("-h $host -p $port load -U $user slots - -w --dbname=client_options",
        '', $nothing, 'options may stand anywhere, and win over variables');
    prints("load slots - -d postgresql:///client_options?host=$host&port=$port&user=$user",
        '', $nothing, 'a URI');
}
is(run('load slots - --quiet', '[ Name = "a" ]')->{out}, '', '--quiet');

sql('CREATE ROLE client_submitter LOGIN;
     GRANT USAGE ON SCHEMA classad_pool, "Off the path" TO client_submitter;
     GRANT SELECT (name), INSERT ON classad_pool.jobs TO client_submitter');
prints('load jobs - -U client_submitter', '[ Cmd = "true" ]',
    'jobs: 1 added, 0 updated, 0 unchanged', 'loading jobs needs no right to change them');
fails('sync slots - -U client_submitter', '[ Name = "a" ]', 1, qr/permission denied/, 'a sync does');

done_testing;
