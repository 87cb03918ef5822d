-- An ordinary role's pool, with the extension in a schema that is on nobody's search_path.
BEGIN;
SELECT no_plan();

DROP EXTENSION classad;
CREATE ROLE pool_owner;
CREATE ROLE ann;
CREATE SCHEMA "Odd %s" AUTHORIZATION pool_owner;
SELECT format('GRANT CREATE ON DATABASE %I TO pool_owner', current_database()) \gexec

SET ROLE pool_owner;
CREATE EXTENSION classad SCHEMA "Odd %s";
CALL "Odd %s".classad_create_pool();
CALL "Odd %s".classad_configure('PRIORITY_HALFLIFE = 60');
INSERT INTO classad_pool.slots (ad) VALUES ('[Name = "a"; Cpus = 1]'), ('[Name = "b"; Cpus = 1]');
INSERT INTO classad_pool.jobs (ad) VALUES ('[]');
CALL "Odd %s".classad_create_pool();
SELECT is((SELECT config FROM classad_pool.policy), 'PRIORITY_HALFLIFE = 60',
          'making the pool again keeps what is in it');
SELECT is_empty($$SELECT relname FROM pg_class WHERE relnamespace = 'classad_pool'::regnamespace
                  AND (relowner <> 'pool_owner'::regrole
                       OR relkind IN ('r', 'v') AND obj_description(oid, 'pg_class') IS NULL
                       OR relkind = 'v' AND reloptions IS DISTINCT FROM '{security_invoker=true}')$$,
                'all is the caller''s, has a comment, and reads with the reader''s rights');

GRANT USAGE ON SCHEMA classad_pool, "Odd %s" TO ann;
GRANT SELECT, INSERT, DELETE ON classad_pool.jobs TO ann;
GRANT SELECT ON classad_pool.slots, classad_pool.claims, classad_pool.idle_jobs,
    classad_pool.current_jobs TO ann;
ALTER TABLE classad_pool.jobs ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON classad_pool.jobs USING ("Odd %s".classad_text(ad, 'User') = current_user);

SET ROLE ann;
INSERT INTO classad_pool.jobs (ad) VALUES ('[]');
SELECT is(ARRAY(SELECT id FROM classad_pool.idle_jobs UNION ALL SELECT id FROM classad_pool.current_jobs),
          '{2,2}', 'a job is the inserting role''s, and views respect row security');
SELECT throws_ok('CALL "Odd %s".classad_negotiate()', '42501', NULL, 'a submitter runs no cycle');
SELECT throws_ok($$CALL "Odd %s".classad_configure('')$$, '42501', NULL, 'and sets no policy');
SELECT throws_ok('CALL "Odd %s".classad_finish(2)', '42501', NULL, 'and finishes no job');

SET ROLE pool_owner;
CALL "Odd %s".classad_negotiate();
CALL "Odd %s".classad_finish(1, 1);
CALL "Odd %s".classad_finish(1, 2);
SELECT is(count(*), 1::bigint, 'the owner does') FROM classad_pool.history;

SET ROLE ann;
DELETE FROM classad_pool.jobs;
SELECT is_empty('TABLE classad_pool.claims', 'removing a running job takes no right to claims');

SET ROLE pool_owner;
SELECT is(added, 1::bigint, 'the schema''s name is not taken for a format')
FROM "Odd %s".classad_load('slots', '[Name = "c"]');

SELECT * FROM finish();
ROLLBACK;
