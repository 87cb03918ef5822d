-- Each cause of waiting, on one partitionable slot.
BEGIN;
SELECT no_plan();
CALL classad_create_pool();

CREATE FUNCTION reasons(policy text, VARIADIC jobs text[]) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM classad_pool.jobs;
    CALL classad_configure(policy);
    INSERT INTO classad_pool.jobs (ad)
    SELECT '[Owner = "ann"; RequestCpus = 1; Requirements = true]' || job::classad FROM unnest(jobs) job;
    RETURN (SELECT string_agg(reason, ', ' ORDER BY job_id) FROM classad_idle_reasons());
END $$;

INSERT INTO classad_pool.slots (ad)
VALUES ('[Name = "slot1@a"; PartitionableSlot = true; Cpus = 4; Memory = 4096; Requirements = true]');

SELECT is(reasons('', '[]'), NULL, 'a job that starts has no reason');
SELECT is(reasons('', '[Requirements = false]'), 'no match', 'Requirements that nothing meets');
SELECT is(reasons('', '[RequestMemory = 5000]'), 'no match', 'a request that Requirements does not test');
SELECT is(reasons('', '[RequestMemory = 3000]', '[RequestMemory = 3000]'), 'busy', 'it would fit alone');
SELECT is(reasons('DB_LIMIT = 1', '[ConcurrencyLimits = "db"]', '[ConcurrencyLimits = "db"]'), 'limit',
          'a concurrency limit');
SELECT is(reasons(E'GROUP_NAMES = g\nGROUP_QUOTA_g = 1\nSLOT_WEIGHT = Cpus',
                  '[AccountingGroup = "g.ann"]', '[AccountingGroup = "g.ann"]'), 'quota', 'a group''s quota');

SELECT is(reasons('', '[JobUniverse = 7; Requirements = false]', '[JobUniverse = 9]', '[JobUniverse = 12]',
                  '[Managed = "External"]'), NULL, 'some jobs seek no slot');
SELECT is_empty('SELECT * FROM classad_plan()', 'and are given none');
SELECT is(reason, 'needs no slot', 'as classad_why says')
FROM classad_why((SELECT max(id) FROM classad_pool.jobs));

SELECT * FROM finish();
ROLLBACK;
