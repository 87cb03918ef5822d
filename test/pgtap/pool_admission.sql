-- What happens to an ad on its way into slots, jobs and history.
BEGIN;
\ir lib/pool.sql
SELECT no_plan();

-- Secrets
\set secrets '[ClaimId = "hush"; CLAIMIDS = "hush"; claimidlist = "hush"; ChildClaimIds = {"hush"}; capability = "hush"; TransferKey = "hush"; _CONDOR_PRIVkey = "hush"; _condor_priv = "hush"]'
SELECT is(classad_without_secrets(:'secrets'), '[]', 'every secret goes, in any case');
SELECT is(classad_without_secrets(classad_build_object(name, 1, '_a', 2, 'z', 3)), '[_a = 2; z = 3]',
          name || ' goes when it is the only one')
FROM classad_each(:'secrets');
SELECT is(classad_without_secrets(ad), ad, 'other names stay, and so do nested ones')
FROM (VALUES ('[PublicClaimId = 1; _condor_pri = 2; _condor_x = 3; GPU = [Capability = 8.0]]'::classad)) v (ad);

INSERT INTO slots (ad) VALUES (:'secrets'::classad || '[Name = "a"]');
INSERT INTO jobs (ad) VALUES (:'secrets'), (:'secrets');
INSERT INTO history (ad) VALUES (:'secrets');
CALL classad_finish(2, result => :'secrets');
CREATE VIEW leaks AS
SELECT ad FROM (SELECT ad FROM slots UNION ALL SELECT ad FROM jobs UNION ALL SELECT ad FROM history) a
WHERE ad::text LIKE '%hush%';
SELECT is_empty('TABLE leaks', 'no insert stores a secret, nor does a result');
UPDATE slots SET ad = ad || :'secrets';
UPDATE jobs SET ad = ad || :'secrets';
UPDATE history SET ad = ad || :'secrets';
SELECT is_empty('TABLE leaks', 'nor does an update');

CREATE FUNCTION error_text(statement text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    detail text;
BEGIN
    EXECUTE statement;
EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL;
    RETURN SQLERRM || ' ' || detail;
END $$;
ALTER TABLE jobs ADD CHECK (NOT ad ? 'Forbidden');
SELECT doesnt_match(error_text(format(statement, :'secrets')), 'hush', 'no error shows one')
FROM (VALUES ('SELECT add_slot(%L)'), ($$SELECT add_slot(%L::classad || '[Name = "a"]')$$),
             ($$SELECT add_job(%L::classad || '[Forbidden = 1]')$$)) v (statement);

-- Names
CALL empty_pool();
SELECT throws_ok(format('SELECT add_slot(%L)', ad), '23502', 'slot ad has no Name', 'refused: ' || ad)
FROM unnest(ARRAY['[Cpus = 1]', '[Name = ""]', '[Name = undefined]']) ad;
SELECT throws_ok('SELECT add_job(NULL)', '23502', NULL, 'a job needs an ad');
INSERT INTO slots (ad) VALUES ('[name = "a"]');
INSERT INTO jobs (ad) VALUES ('[GlobalJobId = "ap#1.0"]'), ('[]'), ('[]');
SELECT results_eq('SELECT name COLLATE "default" FROM jobs ORDER BY id',
                  $$VALUES ('ap#1.0'), (NULL), (NULL)$$, 'a job is named by its GlobalJobId');
SELECT throws_ok($$SELECT add_job('[GlobalJobId = "ap#1.0"]')$$, '23505', NULL, 'which is unique');
UPDATE slots SET ad = ad || '[Name = "b"]';
SELECT is(name, 'b', 'a name follows the ad') FROM slots;

-- Defaults
SELECT is(classad_admit_job('[]') - 'Requirements',
          '[JobStatus = 1; RequestCpus = 1; RequestMemory = 128; RequestDisk = 1048576]'
              || classad_build_object('User', current_user::text, 'Owner', current_user::text),
          'an empty job gets the defaults of condor_submit');
SELECT is(classad_int(classad_admit_job('[TransferInputSizeMB = 3999]'), 'RequestDisk'),
          5120000::bigint, 'its disk allows for its input');
SELECT is(classad_admit_job('[Owner = "ann"]') ->> 'User', 'ann', 'User follows from Owner');
SELECT is(classad_admit_job('[User = "ann@example.org"]') ->> 'Owner', 'ann', 'and Owner from User');
SELECT is(classad_admit_job(ad), ad, 'a complete job stays as it is')
FROM (VALUES ('[JobStatus = 5; User = "a@b"; Owner = "c"; RequestCpus = 2; RequestMemory = Memory;
                RequestDisk = 1; Requirements = false]'::classad)) v (ad);
SELECT is(classad_admit_slot('[Requirements = true]'), '[Requirements = true]', 'and so does a slot');

-- Each side's default is tried against an ad that asks nothing of it.
CREATE TABLE fits (job classad, slot classad, fit boolean);
INSERT INTO fits VALUES
    ('[]', '[]', true),
    ('[RequestMemory = 1e9; RequestDisk = 1e12]', '[Cpus = 1]', true),
    ('[RequestCpus = 2]', '[Cpus = 1]', false),
    ('[RequestCpus = 2]', '[Cpus = 2]', true),
    ('[]', '[Memory = 127]', false),
    ('[]', '[Disk = 1000]', false),
    ('[RequestGPUs = 1]', '[]', false),
    ('[RequestGPUs = 0]', '[]', true),
    ('[RequestGPUs = 2]', '[GPUs = 2]', true),
    ('[RequestGPUs = 3]', '[GPUs = 2]', false),
    ('[RequestTapes = 2]', '[Tapes = 1; MachineResources = "Cpus Swap,Tapes"]', false),
    ('[RequestTapes = 1]', '[Tapes = 1; MachineResources = "Cpus Swap,Tapes"]', true),
    ('[RequestError = 1]', '[''Error'' = 1; MachineResources = "Error ) @"]', true),
    ('[RequestedChroot = 1; RequestId = "x"; Request = 1]', '[]', true);
SELECT is(classad_admit_job(job) <=> (slot || '[Requirements = true]'), fit,
          format('by the job''s default: %s on %s', job, slot)) FROM fits;
SELECT is((classad_admit_job(job) || '[Requirements = true]') <=> classad_admit_slot(slot), fit,
          format('by the slot''s default: %s on %s', job, slot)) FROM fits;

SELECT is(classad_admit_job(classad_set('[RequestGPUs = 1]', 'RequireGPUs', test::classad_expr))
              <=> classad_admit_slot('[GPUs = 1; AvailableGPUs = {GPU0}; GPU0 = [Capability = 8.0]]'),
          fit, 'RequireGPUs = ' || test)
FROM (VALUES ('Capability >= 8', true), ('Capability >= 9', false)) v (test, fit);
SELECT is(classad_admit_job('[]') <=> classad_admit_slot(slot::classad), fit, slot)
FROM (VALUES ('[Start = TARGET.RequestCpus == 1]', true), ('[Start = false]', false),
             ('[Start = TARGET.Missing > 1]', false)) v (slot, fit);

CALL empty_pool();
INSERT INTO jobs (ad) VALUES ('[]'), ('[JobStatus = 5]'), ('[JobStatus = 2]'), ('[JobStatus = "1"]');
SELECT is(idle(), '{1}', 'only JobStatus 1 is idle');
UPDATE jobs SET ad = ad || classad_build_object('JobStatus', CASE id WHEN 2 THEN 1 ELSE 5 END);
SELECT is(idle(), '{2}', 'jobs can be held and released');

-- History
INSERT INTO history (ad)
SELECT ad::classad FROM generate_series(1, 2), unnest(ARRAY[
    '[GlobalJobId = "x"; CompletionDate = 100; NumShadowStarts = 2]',
    '[GlobalJobId = "x"; CompletionDate = 0; EpochWriteDate = 100; RunInstanceID = 0]',
    '[GlobalJobId = "y"; CompletionDate = 0; EnteredCurrentStatus = 50]',
    '[Nameless = 1]', '[Nameless = 2]']) ad
ON CONFLICT DO NOTHING;
SELECT bag_eq('SELECT name, extract(epoch FROM ended_at)::int, run::int FROM history',
              $$VALUES ('x', 100, 1), ('x', 100, 0), ('y', 50, 0), (NULL, 0, 0), (NULL, 0, 0)$$,
              'history holds each run once');
CALL empty_pool();
INSERT INTO jobs (ad) VALUES ('[]'), ('[]');
CALL classad_finish(1);
CALL classad_finish(2);
SELECT is(count(*), 2::bigint, 'equal jobs that end in the same second are both kept') FROM history;

CALL empty_pool();
SELECT throws_ok(format($$INSERT INTO %ss (ad)
                          VALUES (classad_build_object('Name', 'a', 'Pad', repeat('x', 4 << 20)))$$, kind),
                 '54000', kind || ' ad is too large for the pool')
FROM unnest('{slot, job}'::text[]) kind;
INSERT INTO slots (ad) VALUES (classad_build_object('Name', 'a', 'Pad', repeat('x', 4190000)));
INSERT INTO jobs (ad) VALUES (classad_build_object('Pad', repeat('x', 4190000)));
CALL classad_negotiate();
SELECT is(count(j.ad || s.ad), 1::bigint, 'the largest ads can run')
FROM current_jobs j JOIN current_slots s USING (claim_id);
SELECT lives_ok($$CALL classad_finish(currval('jobs_id_seq'))$$, 'and finish');

SELECT * FROM finish();
ROLLBACK;
