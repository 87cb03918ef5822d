-- Cycles, finishing and the accountant.
BEGIN;
\ir lib/pool.sql
SELECT no_plan();

CALL classad_configure('PRIORITY_HALFLIFE = 3600');
SELECT throws_ok($$CALL classad_configure('PREEMPTION_RANK = (')$$, NULL, NULL, 'bad policy');
SELECT throws_ok('CALL classad_configure(NULL)', '22004', NULL, 'no policy');
SELECT is(config, 'PRIORITY_HALFLIFE = 3600', 'leaves the old one in force') FROM policy;

-- Starting, evicting and finishing
INSERT INTO slots (ad) VALUES ('[Name = "a"; Cpus = 4; Rank = TARGET.Urgent =?= true]');
INSERT INTO jobs (ad) VALUES ('[Owner = "ann"]');
CREATE TABLE versions AS SELECT ctid AS place FROM slots UNION ALL SELECT ctid FROM jobs;
CALL classad_negotiate();
SELECT is(placements(), '1@a', 'a cycle starts a job');
SELECT bag_eq('SELECT ctid AS place FROM slots UNION ALL SELECT ctid FROM jobs', 'TABLE versions',
              'and rewrites no ad');
SELECT ok(ad @@ 'JobStatus == 2 && RemoteHost == "a" && JobCurrentStartDate == time()',
          'the job shows as running') FROM current_jobs;
SELECT ok(ad @@ 'State == "Claimed"' AND claim_id = 1, 'the slot as claimed') FROM current_slots;

CALL advance('1 hour');
INSERT INTO jobs (ad) VALUES ('[Owner = "bob"; Urgent = true]');
SELECT results_eq('SELECT job_id::int, claim_id::int, victim_job_id::int, preemption
                   FROM preemption_candidates', $$VALUES (2, 1, 1, 'rank')$$, 'a candidate');
CALL classad_negotiate('SELECT claim_id FROM preemption_candidates WHERE false');
SELECT is(placements(), '1@a', 'preemptible can spare it, and has the caller''s search_path');
CALL classad_negotiate('SELECT * FROM preemption_candidates');
SELECT is(placements(), '2@a', 'or allow it');
SELECT is(current_setting('search_path'), 'classad_pool, public', 'which is left as it was');
SELECT results_eq(
    'SELECT action, job_id::int, claim_id::int, for_job_id::int, cpus::int,
            classad_now() - claim_started_at, reason IS NOT NULL
     FROM decisions WHERE cycle_id = 3 ORDER BY step',
    $$VALUES ('evict', 1, 1, 2, 4, interval '1 hour', true), ('start', 2, 2, NULL, 4, '0', true)$$,
    'decisions say why, for whom, and how much work was lost');
SELECT results_eq('SELECT starts, evictions, dropped FROM cycles ORDER BY id',
                  'VALUES (1, 0, 0), (0, 0, 0), (1, 1, 0)', 'cycles count them');
SELECT is(idle(), '{1}', 'the victim is idle again');

CALL classad_finish(1, 1);
CALL classad_finish(1, 2);
CALL classad_finish(99, 2);
SELECT is((placements(), idle(), count(*))::text, '(2@a,{1},0)',
          'a claim that has ended, or is another job''s, finishes nothing') FROM history;
SELECT throws_ok('CALL classad_finish(99)', 'P0002', 'job 99 does not exist', 'an unknown job');

CALL advance('1 minute');
CALL classad_finish(2, 2, '[ExitCode = 7; JobStatus = 3]');
SELECT ok(job_id = 2 AND ended_at = classad_now()
          AND ad @@ 'Urgent && ExitCode == 7 && JobStatus == 3 && RemoteWallClockTime == 60
                     && LastRemoteHost == "a" && QDate == time() - 60',
          'a finished job is in history, with its result') FROM history;
CALL classad_negotiate();
SELECT is(placements(), '1@a', 'and its slot is free');

UPDATE jobs SET ad = ad || '[JobStatus = 2]';
SELECT is(placements(), '1@a', 'a job may report that it runs');
UPDATE jobs SET ad = ad || '[JobStatus = 5]';
SELECT is((placements(), idle())::text, '("",{})', 'holding it ends its claim');
UPDATE jobs SET ad = ad || '[JobStatus = 1]';
CALL classad_negotiate();
DELETE FROM jobs;
SELECT is(placements(), '', 'and so does deleting it');

-- Partitionable slots
CALL empty_pool();
INSERT INTO slots (ad) VALUES ('[Name = "p"; PartitionableSlot = true; Cpus = 4; Memory = 4096]');
INSERT INTO jobs (ad) SELECT '[RequestCpus = 2]' FROM generate_series(1, 3);
CALL classad_negotiate();
SELECT is(placements(), '1@p 2@p', 'a cycle carves what fits');
CALL classad_finish(1);
CALL classad_negotiate();
SELECT is(placements(), '2@p 3@p', 'finishing gives the resources back');
DELETE FROM slots;
SELECT is(idle(), '{2,3}', 'the jobs of a deleted slot are idle again');

-- The accountant
CREATE FUNCTION priority(text) RETURNS numeric LANGUAGE sql
RETURN (SELECT round(real_priority::numeric, 6) FROM current_submitters WHERE name = $1);

CALL empty_pool();
UPDATE accountant SET settled_at = NULL;
INSERT INTO submitters (name, real_priority, factor) VALUES ('ann', 10, NULL), ('gone', 8, 2);
INSERT INTO slots (ad) VALUES ('[Name = "a"; Cpus = 4]');
INSERT INTO jobs (ad) VALUES ('[Owner = "ann"]');
CALL advance('1 day');
SELECT is(priority('ann'), 10.0, 'nothing decays before the first cycle');
CALL classad_negotiate();
CALL advance('1 hour');
SELECT is(priority('ann'), 7.0, 'in a half-life, a priority goes halfway to the usage');
SELECT is(priority('gone'), 4.0, 'which may be none');
CALL classad_negotiate();
SELECT bag_eq('SELECT name, real_priority::int, factor::int FROM submitters',
              $$VALUES ('ann', 7, NULL), ('gone', 4, 2)$$, 'a cycle stores it');
CALL advance('15 minutes');
CALL classad_finish(1);
CALL advance('45 minutes');
SELECT is(priority('ann'), 4.0, 'a claim that has ended counts for as long as it lasted');
CALL classad_negotiate();
SELECT is(priority('ann'), 4.0, 'once');
SELECT is_empty('TABLE ended_claims', 'and is then forgotten');
CALL advance('-1 hour');
SELECT is(priority('ann'), 4.0, 'a clock that goes back changes nothing');
CALL advance('100 years');
SELECT is(priority('ann'), 0.5, 'no priority falls below 0.5');

-- Pruning
UPDATE policy SET keep_cycles = NULL;
CALL classad_negotiate();
SELECT isnt_empty('TABLE decisions', 'decisions can be kept for ever');
UPDATE policy SET keep_cycles = DEFAULT;
CALL advance('7 days');
CALL classad_negotiate();
SELECT results_eq('SELECT (SELECT count(*) FROM cycles), count(*) FROM decisions',
                  'VALUES (2::bigint, 0::bigint)', 'by default they go after seven days');
SELECT isnt_empty('TABLE history', 'history does not');

-- Any plan can be carried out: from here on, plans are scripted.
CALL empty_pool();
INSERT INTO slots (ad) SELECT classad_build_object('Name', name) FROM unnest('{a,b,c,d}'::text[]) name;
INSERT INTO jobs (ad) SELECT '[]' FROM generate_series(1, 3);
CREATE TABLE script AS SELECT * FROM classad_plan() LIMIT 0;
ALTER FUNCTION classad_plan RENAME TO real_plan;
CREATE FUNCTION public.classad_plan(text, text) RETURNS SETOF script LANGUAGE sql STABLE
BEGIN ATOMIC TABLE script; END;
CREATE PROCEDURE carry_out(steps text) LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM script;
    EXECUTE 'INSERT INTO script (action, job_id, slot_id, claim_id, node) VALUES ' || steps;
    UPDATE script SET submitter = 'ann', weight = 8, carved = false, claim = '[Cpus = 8]';
    CALL classad_negotiate();
END $$;

CALL carry_out($$('start', 1, 1, NULL, 0)$$);
CALL carry_out($$('suspend', 1, 1, 1, NULL)$$);
SELECT is(ad ->> 'JobStatus', '7', 'a job can be suspended') FROM current_jobs WHERE id = 1;
CALL advance('1 hour');
SELECT is(priority('ann'), 0.5, 'and then adds no usage');
CALL carry_out($$('resume', 1, 1, 1, NULL)$$);
CALL advance('1 hour');
SELECT is((status, priority('ann'))::text, '(2,4.250000)', 'until it is resumed')
FROM current_jobs WHERE id = 1;

CALL carry_out($$('start', 2, 2, NULL, 0), ('start', 2, 3, NULL, 1)$$);
SELECT is(placements(), '1@a 2@b 2@c', 'a job can have several claims');
SELECT is(count(*), 3::bigint, 'and is still one job') FROM current_jobs;
SELECT throws_ok($$CALL carry_out('(''start'', 3, 1, NULL, 0)')$$, '23505', NULL,
                 'a slot cannot be given away twice');
SELECT throws_ok($$CALL carry_out('(''start'', 1, 4, NULL, 0)')$$, '23505', NULL,
                 'nor a job placed twice');
DELETE FROM slots WHERE name = 'c';
SELECT is((placements(), idle())::text, '(1@a,"{2,3}")', 'it loses all its slots with one');

CALL carry_out($$('start', 2, 3, NULL, 0), ('start', 2, 2, NULL, 1),
                 ('start', 3, 2, NULL, 0), ('evict', 1, 1, 1, NULL), ('start', 3, 1, NULL, 1)$$);
SELECT is((placements(), dropped)::text, '(1@a,5)', 'a missing slot drops all that is tied to it')
FROM cycles ORDER BY id DESC LIMIT 1;

SELECT * FROM finish();
ROLLBACK;
