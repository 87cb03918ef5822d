-- Claims that come with their slots, and the jobs that they run.
BEGIN;
\ir lib/pool.sql
SELECT no_plan();

\set slot '[Name = "a"; State = "Claimed"; RemoteUser = "ann@x"; GlobalJobId = "ap#1"; JobStart = 1000; Cpus = 4; SlotWeight = Cpus / 2]'
\set job '[GlobalJobId = "ap#1"; JobStatus = 2; RemoteHost = "a"]'

INSERT INTO slots (ad) VALUES
    (:'slot'),
    ('[Name = "b"; State = "Preempting"; RemoteUser = "bob@x"; AccountingGroup = "g.bob@x"; Cpus = 3]'),
    ('[Name = "c"; State = "Claimed"; SlotWeight = -1; EnteredCurrentState = 5]'),
    ('[Name = "d"; State = "Unclaimed"]');
SELECT bag_eq('SELECT slot_id::int, submitter, weight::int, started_at FROM claims',
              $$VALUES (1, 'ann@x', 2, to_timestamp(1000)), (2, 'g.bob@x', 3, classad_now()),
                       (3, NULL, 1, to_timestamp(5))$$,
              'a Claimed or Preempting slot brings its claim');

DELETE FROM slots WHERE id > 1;
UPDATE slots SET ad = ad || '[Cpus = 8; Activity = "Retiring"]';
SELECT results_eq('SELECT id::int, weight::int FROM claims', 'VALUES (1, 4)',
                  'it stays, with its weight kept current, while the ad tells of the same run');
UPDATE slots SET ad = ad || '[JobStart = 2000]';
SELECT results_eq('SELECT id > 1, started_at FROM claims', 'VALUES (true, to_timestamp(2000))',
                  'another run replaces it');
UPDATE slots SET ad = ad || '[State = "Unclaimed"]';
SELECT is(placements(), '', 'it goes when the slot is free');

CREATE FUNCTION weights(config text) RETURNS text LANGUAGE sql AS $$
    CALL classad_configure(config);
    SELECT concat(ARRAY(SELECT weight FROM claims ORDER BY slot_id),
                  ARRAY(SELECT usage FROM submitter_usage ORDER BY submitter)) $$;
CALL empty_pool();
CALL classad_configure('SLOT_WEIGHT = Cpus * 10');
INSERT INTO slots (ad) VALUES (:'slot'), ('[Name = "b"; State = "Claimed"; RemoteUser = "bob@x"; Cpus = 3]');
SELECT is(ARRAY(SELECT weight FROM claims ORDER BY slot_id), '{2,30}', 'SLOT_WEIGHT weighs it by default');
SELECT is(weights(E'SLOT_WEIGHT = 7\nFORCE_NEGOTIATOR_SLOT_WEIGHT = true'), '{7,7}{7,7}',
          'a new policy weighs it again, as a cycle would');
SELECT is(weights('SLOT_WEIGHT ='), '{2,3}{2,3}', 'an empty SLOT_WEIGHT is Cpus');

CALL empty_pool();
INSERT INTO slots (ad) VALUES (:'slot');
INSERT INTO jobs (ad) VALUES (:'job');
SELECT is(placements(), '1@a', 'a job finds its claim');
DELETE FROM jobs;
SELECT is(placements(), '@a', 'which outlasts it');
INSERT INTO jobs (ad) VALUES (:'job'::classad || '[JobStatus = 1]');
UPDATE jobs SET ad = :'job';
SELECT is(placements(), '2@a', 'a job finds its claim when it starts to run');

CALL empty_pool();
INSERT INTO jobs (ad) VALUES (:'job');
SELECT is(idle(), '{}', 'a running job does not wait for a slot');
INSERT INTO slots (ad) VALUES (:'slot');
SELECT is(placements(), '1@a', 'a claim finds its job');
SELECT is(c.ad, j.ad, 'whose ad is current as it is') FROM current_jobs c, jobs j;
DELETE FROM slots;
SELECT is(idle(), '{1}', 'it is idle again when its slot is deleted');
SELECT ok(ad @@ 'JobStatus == 1 && RemoteHost =?= undefined', 'and says so') FROM current_jobs;
UPDATE jobs SET ad = ad || '[JobPrio = 1]';
SELECT is(idle(), '{1}', 'and stays so when it is edited');

INSERT INTO slots (ad) VALUES ('[Name = "b"; Cpus = 1]');
CALL classad_negotiate();
INSERT INTO slots (ad) VALUES (:'slot');
SELECT is(placements(), '@a 1@b', 'a job that a cycle has placed takes no second claim');
UPDATE slots SET ad = ad || '[State = "Claimed"; RemoteUser = "ann@x"]' WHERE name = 'b';
SELECT is(placements(), '@a 1@b', 'a slot may report the claim that a cycle gave it');

CALL empty_pool();
INSERT INTO slots (ad) VALUES (:'slot');
INSERT INTO jobs (ad) VALUES (:'job');
CALL classad_finish(1);
UPDATE slots SET ad = ad || '[LoadAvg = 0]';
SELECT is(placements(), '', 'a claim that has ended does not come back with an edit');

CALL empty_pool();
INSERT INTO slots (ad) VALUES ('[Name = "a"]');
INSERT INTO jobs (ad) VALUES ('[]');
CALL classad_negotiate();
UPDATE jobs SET ad = ad || '[JobUniverse = 12]';
SELECT is(status, 2::bigint, 'a job that stops needing its slot runs on') FROM current_jobs;
DELETE FROM jobs;
SELECT is(placements(), '', 'and gives it back when deleted');

CALL empty_pool();
INSERT INTO slots (ad) VALUES ('[Name = "a"; SlotWeight = 1e-320]');
INSERT INTO jobs (ad) VALUES ('[]');
CALL classad_negotiate();
CALL advance('2s');
SELECT lives_ok('CALL classad_negotiate()', 'a weight next to zero stops no cycle');

CALL empty_pool();
INSERT INTO slots (ad) VALUES ('[Name = "a"; PartitionableSlot = true; Cpus = 2; GPUs = 1;
                                 AvailableGPUs = {G}; G = [Id = strcat(A, A, A, A, A)]]'
                               || classad_build_object('A', repeat('x', 3400000)));
INSERT INTO jobs (ad)
SELECT classad_build_object('A', repeat('x', 3400000)) || ad::classad
FROM unnest(ARRAY['[ConcurrencyLimits = A]', '[Owner = strcat(A, A, A, A, A); RequestGPUs = 1]']) ad;
CALL classad_negotiate();
SELECT is(placements(), '2@a', 'a job with an endless list of limits does not start');
SELECT alike(detail, '%ConcurrencyLimits has more than 2000 bytes', 'and is told why') FROM classad_idle_reasons();
SELECT cmp_ok(length(ad::text), '<', 5000, 'a claim stays small whatever its job and slot compute') FROM claims;

CALL empty_pool();
INSERT INTO slots (ad) VALUES ('[Name = "a"]'), ('[Name = "b"]');
INSERT INTO jobs (ad)
SELECT classad_build_object('Owner', string_agg(md5(n::text), ''), 'JobUniverse', 11, 'ClusterId', 1)
FROM generate_series(1, 400) n;
CALL classad_negotiate();
INSERT INTO jobs (ad) VALUES ('[]');
CALL classad_negotiate();
SELECT is(placements(), '1@a 2@b', 'a submitter whose name no index would hold stops no cycle');

CALL empty_pool();
INSERT INTO slots (ad) VALUES ('[Name = "a"]'), ('[Name = "b"]');
INSERT INTO jobs (ad)
SELECT classad_build_object('Owner', repeat('x', 3000), 'JobUniverse', 11, 'ClusterId', n)
FROM generate_series(1, 2) n;
CALL classad_negotiate();
CALL classad_finish(1);
SELECT is(placements(), '2@b', 'and its gangs end apart');

CALL empty_pool();
INSERT INTO slots (ad, source) VALUES (:'slot', 'collector');
INSERT INTO jobs (ad, source) VALUES (:'job', 'schedd');
SELECT is(placements(), '1@a', 'mirrored rows are linked too');
SELECT throws_ok('CALL classad_negotiate()', '55000', NULL, 'a cycle refuses mirrored slots');
SELECT throws_ok('CALL classad_finish(1)', '55000', NULL, 'a mirrored job cannot be finished');
DELETE FROM slots;
SELECT is(idle(), '{}', 'only its schedd makes it idle');
SELECT throws_ok('CALL classad_negotiate()', '55000', NULL, 'a cycle refuses mirrored jobs');
DELETE FROM jobs;
INSERT INTO submitters (name, source) VALUES ('bob@x', 'negotiator');
SELECT throws_ok('CALL classad_negotiate()', '55000', NULL, 'and mirrored submitters');

SELECT * FROM finish();
ROLLBACK;
