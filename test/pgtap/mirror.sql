-- classad_load and classad_sync.
\set QUIET on
BEGIN;
SELECT no_plan();
CALL classad_create_pool();
SET LOCAL search_path = public, classad_pool;
SET LOCAL client_min_messages = error;
SET LOCAL classad.now = '2030-01-01 00:00 UTC';

CREATE FUNCTION pg_temp.sync(kind text, dump text, source text DEFAULT NULL) RETURNS text
    RETURN classad_sync(kind, dump, source)::text;
CREATE VIEW pg_temp.slot_list AS
    SELECT string_agg(concat_ws(':', id, name, source), ' ' ORDER BY id) AS list FROM slots;
CREATE VIEW pg_temp.job_list AS
    SELECT string_agg(concat_ws(':', name, source), ' ' ORDER BY id) AS list FROM jobs;

-- Slots. The counts are added, updated, unchanged and removed.
SELECT is(pg_temp.sync('slots', '[Name = "c"] [Name = "a"] [Name = "b"]'), '(3,0,0,0)', 'a first sync');
SELECT ctid AS place FROM slots WHERE name = 'c' \gset
SET LOCAL classad.now = '2030-01-01 00:01 UTC';
SELECT is(pg_temp.sync('slots', '[Name = "d"] [Name = "a"; Cpus = 2] [Name = "c"; ClaimId = "x"]'),
          '(1,1,1,1)', 'a second');
SELECT is(list, '1:c:default 2:a:default 4:d:default', 'ids follow the input, and stay') FROM slot_list;
SELECT is(ctid, :'place', 'an equal row is not written') FROM slots WHERE name = 'c';
SELECT results_eq('SELECT kind, source, taken_at FROM snapshots',
                  $$VALUES ('slots', 'default', timestamptz '2030-01-01 00:01 UTC')$$, 'when it was taken');

SELECT is(classad_load('slots', '[Name = "own"]')::text, '(1,0,0)', 'a load');
SELECT is(pg_temp.sync('slots', '[Name = "d"] [Name = "e"]', 'east'), '(1,1,0,0)', 'another source');
SELECT is(pg_temp.sync('slots', '[Name = "c"]'), '(0,0,1,1)', 'a source removes only its own');
SELECT is(list, '1:c:default 4:d:east 5:own 6:e:east', 'a name is its latest source''s') FROM slot_list;

SELECT is(classad_load('slots', '[Name = "own"; Cpus = 1] [Name = "own"; Cpus = 2]')::text, '(0,1,0)',
          'a load replaces a slot');
SELECT is(ad ->> 'Cpus', '2', 'with the last ad of its name') FROM slots WHERE name = 'own';

SELECT throws_ok($$SELECT classad_sync('slots', '')$$, 'P0002', NULL, 'empty input is refused');
SELECT is(classad_sync('slots', '', 'east', allow_empty => true)::text, '(0,0,0,2)', 'unless allowed');

-- Jobs
SELECT pg_temp.sync('jobs', '[GlobalJobId = "ap1#1.0#9"; ServerTime = 1] [GlobalJobId = "ap1#2.0#9"]') \gset
SELECT is(pg_temp.sync('jobs', '[GlobalJobId = "ap2#1.0#9"]'), '(1,0,0,0)', 'a second schedd');
SELECT is(pg_temp.sync('jobs', '[GlobalJobId = "ap1#1.0#9"; ServerTime = 2]'), '(0,0,1,1)',
          'the time of the query is no change');
SELECT is(list, 'ap1#1.0#9:ap1 ap2#1.0#9:ap2', 'each schedd is a source') FROM job_list;
SELECT throws_ok($$SELECT classad_sync('jobs', '', allow_empty => true)$$, '22023', NULL,
                 'an empty queue needs a name');
SELECT is(classad_sync('jobs', '', 'ap2', true)::text, '(0,0,0,1)', 'and then it is emptied');

SELECT is(pg_temp.sync('jobs', '[GlobalJobId = "ap1#1.0#9"] [GlobalJobId = "ap3#1.0#9"]', 'all'),
          '(1,1,0,0)', 'one source for many schedds');
SELECT is(pg_temp.sync('jobs', '[GlobalJobId = "ap1#1.0#9"]', 'all'), '(0,0,1,1)', 'notices one go quiet');

SELECT is(pg_temp.sync('jobs', '[ClusterId = 7; ProcId = 1]'), '(1,0,0,0)', 'no GlobalJobId');
SELECT is(pg_temp.sync('jobs', '[ClusterId = 7; ProcId = 1]'), '(0,0,1,0)', 'is known again by its numbers');
SELECT throws_ok($$SELECT classad_sync('jobs', '[Cmd = "x"]')$$, '22023', NULL, 'but it needs those');
SELECT is(classad_load('jobs', '[Cmd = "x"] [Cmd = "x"] [GlobalJobId = "ap1#1.0#9"; Cmd = "y"]')::text,
          '(2,0,1)', 'a load adds jobs and changes none');

-- Claims
\set running '[GlobalJobId = "ap4#1.0#9"; JobStatus = 2]'
\set claimed '[Name = "c"; State = "Claimed"; RemoteUser = "ada@x"; GlobalJobId = "ap4#1.0#9"]'
SELECT pg_temp.sync('slots', :'claimed'), pg_temp.sync('jobs', :'running') \gset
SELECT is(count(job_id), 1::bigint, 'a job finds its claim') FROM claims;
SELECT pg_temp.sync('slots', '[Name = "c"; State = "Unclaimed"]') \gset
SELECT is_empty('TABLE claims', 'the claim goes when the slot says so');
SELECT pg_temp.sync('slots', :'claimed') \gset
SELECT is(count(job_id), 1::bigint, 'a claim finds its job') FROM claims;

-- History
\set runs '[GlobalJobId = "ap1#1.0#9"; RunInstanceID = 0] [GlobalJobId = "ap1#1.0#9"; RunInstanceID = 1] [Cmd = "x"]'
SELECT is(classad_load('history', :'runs' || :'runs')::text, '(3,0,3)', 'a run is added once');
SELECT is(pg_temp.sync('history', :'runs'), '(0,0,3,0)', 'and not again');
SELECT is(pg_temp.sync('history', '[GlobalJobId = "ap1#2.0#9"]'), '(1,0,0,0)', 'history only grows');
SELECT is(pg_temp.sync('history', ''), '(0,0,0,0)', 'so empty input does no harm');

-- Submitters
\set accounts 'SELECT name, real_priority, factor, floor, ceiling FROM submitters'
\set expected 'VALUES (''ada@x'', 2.5::float8, 1000::float8, NULL::float8, NULL::float8), (''bio.ben@x'', 40, 10, 4, 64)'
SELECT is(pg_temp.sync('submitters', $$
    [Name = "bio"; IsAccountingGroup = true; Priority = 5.0; PriorityFactor = 10.0]
    [Name = "ada@x"; IsAccountingGroup = false; Priority = 2500.0; PriorityFactor = 1000.0;
     Floor = 0; Ceiling = -1]
    [Name = "bio.ben@x"; Priority = 400.0; PriorityFactor = 10.0; Floor = 4; Ceiling = 64]$$),
    '(2,0,0,0)', 'an ad for each submitter');
SELECT set_eq(:'accounts', :'expected', 'gives real priorities, and no groups');
SELECT is(pg_temp.sync('submitters', $$
    [NumSubmittors = 3; LastUpdate = 1; ConcurrencyLimit_matlab2 = 1.0;
     Name1 = "<none>"; IsAccountingGroup1 = true; Priority1 = 500.0; PriorityFactor1 = 0.0;
     Name2 = "ada@x"; Priority2 = 2500.0; PriorityFactor2 = 1000.0; Floor2 = 0; Ceiling2 = -1;
     Name12 = "bio.ben@x"; Priority12 = 400.0; PriorityFactor12 = 10.0; Floor12 = 4; Ceiling12 = 64]$$),
    '(0,0,2,0)', 'one ad with numbered attributes says the same');
SELECT is(pg_temp.sync('submitters', '[Name = "ada@x"; Priority = 900.0; PriorityFactor = 1000.0]'),
          '(0,1,0,1)', 'submitters are replaced too');

-- Input from any query
CALL classad_begin_input('slots');
INSERT INTO classad_input (ad) VALUES ('[Name = "staged"; ClaimId = "x"]');
SELECT is(ad -> 'ClaimId', NULL, 'secrets are gone even from the input') FROM classad_input;
SELECT throws_ok($$SELECT classad_load('jobs')$$, '22023', NULL, 'it is for one kind');
SELECT is(classad_load('slots')::text, '(1,0,0)', 'it is loaded');

SELECT throws_ok(call, state, NULL, description) FROM (VALUES
    ($$SELECT classad_load('slots')$$, '55000', 'no input'),
    ($$SELECT classad_load('cycles', '')$$, '22023', 'an unknown kind'),
    ($$SELECT classad_sync('slots', '[Name = "a"]', '')$$, '22023', 'an empty source'),
    ($$SELECT classad_sync('jobs', '[MyType = "Machine"; GlobalJobId = "a#1.0#9"]')$$, '22023',
     'slots are not jobs'),
    ($$SELECT classad_sync('submitters', '[MyType = "Submitter"; Name = "a"]')$$, '22023',
     'condor_status -submitters has no priorities')
) AS cases (call, state, description);

SELECT * FROM finish();
ROLLBACK;
