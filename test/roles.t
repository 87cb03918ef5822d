#!/usr/bin/env perl
# The roles of docs/roles.md, in a pool that an ordinary role has installed.
use strict;
use warnings;
use lib 'test/lib';
use Client;
use Manual;
use Server;
use Session;
use Test::More;

Server->new('roles')->use;
sql('CREATE ROLE pool_owner LOGIN CREATEROLE; CREATE DATABASE pool OWNER pool_owner');
@ENV{qw(PGUSER PGDATABASE)} = qw(pool_owner pool);

my $DENIED = 'ERROR:  42501';
my %sessions;

sub as {
    my ($role, $sql) = @_;
    local @ENV{qw(PGUSER PGOPTIONS)} = ($role, '-c search_path=classad_pool,public');
    ($sessions{$role} //= Session->new)->start($sql);
    return $sessions{$role}->result;
}

sub may {
    my ($role, @statements) = @_;
    unlike as($role, $_), qr/ERROR/, "$role: $_" for @statements;
    return;
}

sub may_not {
    my ($role, @statements) = @_;
    is as($role, $_), $DENIED, "not $role: $_" for @statements;
    return;
}

sub submit { return "INSERT INTO jobs (ad) VALUES ('[$_[0]]')" }
sub edit   { return "UPDATE jobs SET ad = ad || '[$_[1]]' WHERE id = $_[0]" }

my $TRAP = q{RETURNS boolean LANGUAGE plpgsql AS 'BEGIN RAISE ''hijacked''; END'};
sql("CREATE SCHEMA planted; CREATE FUNCTION planted.trap(float8, int) $TRAP;
     CREATE OPERATOR planted.>= (LEFTARG = float8, RIGHTARG = int, FUNCTION = planted.trap)");
is as(pool_owner => 'CREATE EXTENSION classad SCHEMA planted'), $DENIED,
    'the extension does not bind to an operator that was planted in its schema';

sql(join '', map { Manual::sql('roles.md', $_) }
    'Installing', 'Making the roles', 'Submitters', 'Workers', 'Negotiators');
sql(q{CREATE ROLE ann LOGIN IN ROLE classad_submitter;
      CREATE ROLE "bob@example.org" LOGIN IN ROLE classad_submitter;
      CREATE ROLE worker LOGIN IN ROLE classad_worker;
      CREATE ROLE other_worker LOGIN IN ROLE classad_worker;
      CREATE ROLE negotiator LOGIN IN ROLE classad_negotiator;
      INSERT INTO classad_pool.allowed_groups
      VALUES ('ann', 'physics.ann'), ('bob@example.org', 'physics.bob');
      CREATE TABLE secret (id int, claim_id int, ad classad)});
my $bob = 'bob@example.org';

may worker => q{INSERT INTO slots (ad) VALUES ('[Name = "a"; Cpus = 1]'), ('[Name = "b"]')},
    q{INSERT INTO slots (ad) VALUES ('[Name = "a"; Cpus = 1; Rank = TARGET.Urgent =?= true]')
      ON CONFLICT (name) DO UPDATE SET ad = excluded.ad RETURNING id},
    q{DELETE FROM slots WHERE name = 'b'};
may $bob => submit('');
may negotiator => 'CALL classad_negotiate()';
may ann => submit('Urgent = true; AccountingGroup = "physics.ann"'), submit('JobStatus = 5');

for my $forged (
    qq{User = "$bob"}, 'Owner = "bob"', 'User = "ann"; Owner = "bob"', qq{uSER = "$bob"; Owner = "ann"},
    'User = "ANN"', 'User = undefined', qq{User = time() % 2 ? "ann" : "$bob"; Owner = "ann"},
    'User = "ann"; Owner = TARGET.RemoteOwner ?: "ann"', qq{AccountingGroup = "$bob"},
    'AccountingGroup = "physics.bob"', 'AccountingGroup = Later', 'AcctGroupUser = "bob"',
    'GlobalJobId = "ap#1.0#1"', 'JobStatus = 2', 'JobStatus = 4', 'JobStatus = 1 + 0', 'QDate = 1',
    'EpochWriteDate = 1')
{
    may_not ann => submit($forged), edit(3, qq{$forged});
}
may_not ann => q{INSERT INTO jobs (ad, source) VALUES ('[]', 'mirror')},
    'UPDATE jobs SET runnable = true', q{UPDATE jobs SET submitted_at = 'epoch'},
    'TRUNCATE jobs CASCADE', 'CALL classad_finish(2)',
    q{INSERT INTO allowed_groups VALUES ('ann', 'x')}, q{INSERT INTO history (ad) VALUES ('[]')};
is as(ann => edit(1, 'User = "ann"; Owner = "ann"') . ' RETURNING id;'
      . 'DELETE FROM jobs WHERE id = 1 RETURNING id; SELECT job_id FROM claims'), '1',
    "another's job can be neither taken nor removed";

may_not $_ => q{CALL classad_configure('')}, q{UPDATE policy SET config = ''},
    'CALL classad_create_pool()', 'DELETE FROM history'
    for qw(classad_reader ann worker negotiator);
may_not $_ => q{INSERT INTO submitters (name, factor) VALUES ('ann', 1)},
    'UPDATE submitters SET real_priority = 0', 'DELETE FROM ended_claims', 'CALL classad_negotiate()',
    'INSERT INTO claims SELECT * FROM claims'
    for qw(classad_reader ann worker);
may_not $_ => q{UPDATE slots SET ad = ad}, 'DELETE FROM slots' for qw(classad_reader ann negotiator);
may_not $_ => submit(''), edit(1, 'Cmd = "x"') for qw(classad_reader worker negotiator);
may_not $_ => 'DELETE FROM claims' for qw(classad_reader ann);

may_not negotiator => q{CALL classad_negotiate('SELECT claim_id FROM secret')};
may_not ann => q{SELECT classad_match('secret', 'slots')}, q{SELECT classad_explain('[]', 'secret')},
    q{SELECT classad_lint('', 'secret')}, q{SELECT classad_plan('', 'SELECT claim_id FROM secret')};
like as(ann => "SELECT classad_match('$_', 'slots')"), qr/^ERROR/, "query text cannot write: $_"
    for 'DELETE FROM jobs RETURNING id, ad', 'SELECT id, ad FROM jobs; DELETE FROM jobs',
    'WITH gone AS (DELETE FROM jobs RETURNING id, ad) SELECT * FROM gone';

may negotiator => 'CALL classad_negotiate()';
is as(classad_reader => 'SELECT action, submitter FROM decisions ORDER BY cycle_id, step'),
    "start|$bob\nevict|$bob\nstart|physics.ann", 'a negotiator starts and evicts';
may_not other_worker => 'CALL classad_finish(2, 2)',
    q{INSERT INTO slots (ad) VALUES ('[Name = "a"]') ON CONFLICT (name) DO UPDATE SET ad = excluded.ad},
    q{INSERT INTO slots (ad, advertised_by) VALUES ('[Name = "c"]', 'worker')},
    map { qq{INSERT INTO slots (ad) VALUES ('[Name = "a_1"; $_]')} }
    'State = "Claimed"; RemoteUser = "ann"', 'State = "claimed"', 'State = Later', 'DynamicSlot = true',
    'RemoteUser = "ann"', 'PreemptingUser = "ann"';
is as(other_worker => 'UPDATE slots SET ad = ad RETURNING id; DELETE FROM slots RETURNING id'), '',
    "another worker's slot can be neither changed nor withdrawn";
may_not worker => 'CALL classad_finish(2)', 'DELETE FROM jobs', 'DELETE FROM claims',
    q{INSERT INTO history (ad) VALUES ('[]')};
may worker => 'BEGIN; CALL classad_finish(1, 1)', 'CALL classad_finish(1, 2)';
is sql('SELECT id FROM classad_pool.jobs WHERE id = 1 FOR UPDATE SKIP LOCKED'), 1,
    'a worker cannot lock a job that it does not run';
may worker => 'COMMIT';
is as(classad_reader => 'TABLE history'), '', "a claim that has ended, or is another job's, ends nothing";

# Runs a statement with the clock set back, and says whether it stored the true time.
sub stores_true_time {
    my ($role, $statement, $stored) = @_;
    sql(q{UPDATE classad_pool.accountant SET settled_at = '2000-01-01'; TRUNCATE classad_pool.ended_claims});
    may $role => "SET classad.now = '2001-01-01'; $statement; RESET classad.now";
    return is as(classad_reader => "SELECT ($stored) > '2002-01-01'"), 't', "$role cannot backdate: $stored";
}

stores_true_time worker => q{CALL classad_finish(2, 2, '[ExitCode = 0]')},
    'SELECT least(h.ended_at, c.ended_at) FROM history h, ended_claims c WHERE job_id = 2';
may ann => edit(3, 'JobStatus = 1');
may $bob => 'DELETE FROM jobs';
may negotiator => 'CALL classad_negotiate()';
is as(ann => 'SELECT job_id FROM claims;' . edit(3, 'JobStatus = 5') . '; TABLE claims'), '3',
    'a submitter releases and holds its own job';

stores_true_time ann => submit('Late = true'), q{SELECT submitted_at FROM jobs WHERE ad ? 'Late'};
for my $end ([ ann => q{UPDATE jobs SET ad = ad || '[JobStatus = 5]'} ],
    [ ann => q{DELETE FROM jobs WHERE id <> 3} ], [ worker => 'DELETE FROM slots' ])
{
    may ann => submit('');
    may negotiator => 'CALL classad_negotiate()';
    stores_true_time @$end, 'SELECT ended_at FROM ended_claims';
}

# Each built-in type, function and operator gets a namesake that fails, ahead of it on the path.
sql(<<'SQL');
CREATE SCHEMA traps;
SELECT format('CREATE FUNCTION traps.%I(%s) RETURNS %s LANGUAGE plpgsql AS %L', proname,
              oidvectortypes(proargtypes), prorettype::regtype, 'BEGIN RAISE ''hijacked''; END')
FROM pg_proc
WHERE pronamespace IN ('pg_catalog'::regnamespace, 'public'::regnamespace)
  AND NOT EXISTS (SELECT FROM pg_type WHERE typtype = 'p' AND oid = ANY (proargtypes::oid[] || prorettype))
\gexec
SELECT format('CREATE OPERATOR traps.%s (LEFTARG = %s, RIGHTARG = %s, FUNCTION = traps.%I)',
              oprname, oprleft::regtype, oprright::regtype, p.proname)
FROM pg_operator JOIN pg_proc p ON p.oid = oprcode
WHERE oprkind = 'b' AND oprnamespace <> 'planted'::regnamespace
  AND to_regprocedure(format('traps.%I(%s, %s)', p.proname, oprleft::regtype, oprright::regtype)) > 0
\gexec
SELECT format('CREATE DOMAIN traps.%I AS int CHECK (false)', typname)
FROM pg_type WHERE typtype = 'b' AND typname !~ '^_' \gexec
SQL
my @views = split /\n/, sql(q{SELECT viewname FROM pg_views WHERE schemaname = 'classad_pool'});
may pool_owner => 'SET search_path = traps, pg_catalog', 'CALL public.classad_create_pool()',
    q{CALL public.classad_configure('')},
    q{SELECT public.classad_load('jobs', '[ClusterId = 7] [Requirements = false]')},
    q{SELECT public.classad_load('submitters', '[Name = "ann"; Priority = 500]')},
    q{SELECT public.classad_match('classad_pool.jobs', 'classad_pool.slots')},
    'SELECT public.classad_plan()', 'SELECT public.classad_idle_reasons()',
    q{CALL public.classad_negotiate('SELECT id AS claim_id FROM classad_pool.claims')},
    'CALL public.classad_finish(3)', (map { "TABLE classad_pool.$_" } @views),
    q{SELECT public.classad_sync('slots', '[Name = "c"; State = "Claimed"; RemoteUser = "ann"]')};

done_testing;
