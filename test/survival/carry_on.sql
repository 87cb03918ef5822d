-- Prints all that fill.sql left, goes on using it, and prints it again. A copy of the database must
-- print the same as the original.
SET ROLE keeper;
SET search_path = classad_pool, public;
SET classad.now = '2030-01-01 02:00:00+00';

SELECT string_agg(format($$SELECT %L, to_jsonb(r) - 'duration' FROM %s r ORDER BY 2$$,
                         relname, oid::regclass), ';' ORDER BY relname) AS print_tables
FROM pg_class WHERE relkind = 'r' AND relowner = 'keeper'::regrole \gset
:print_tables;

SELECT relname, relkind, reloptions, relrowsecurity, pg_get_indexdef(oid)
FROM pg_class WHERE relowner = 'keeper'::regrole AND relnamespace <> 'pg_toast'::regnamespace
ORDER BY 1;
SELECT pg_get_triggerdef(oid), tgenabled FROM pg_trigger WHERE NOT tgisinternal ORDER BY 1;
SELECT * FROM pairs ORDER BY 1, 2;

SET enable_seqscan = off;
SELECT name FROM slots WHERE ad @@ 'Memory > 8000' ORDER BY 1;
SELECT id FROM jobs WHERE classad_int_at('epoch', ad, 'ProcId') = 40;
SELECT ad FROM oddities WHERE ad > '[]' ORDER BY ad;
SELECT expr FROM oddities WHERE ad = '[]';
RESET enable_seqscan;

SET ROLE visitor;
SELECT id FROM idle_jobs ORDER BY 1;
SELECT has_table_privilege('history', 'SELECT');
SET ROLE keeper;

INSERT INTO slots (ad) VALUES ('[Name = "new"; Cpus = 2; ClaimId = "secret"]');
INSERT INTO jobs (ad) VALUES ('[Owner = "eve"]');
SELECT format('CALL classad_finish(%s)', min(job_id)) FROM claims \gexec
CALL classad_negotiate();
:print_tables;
