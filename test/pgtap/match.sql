-- classad_match: its arguments, rights and limits. match_property.sql checks its answers.
\set QUIET on
BEGIN;
SELECT no_plan();

CREATE TABLE slots (id int, ad classad, owner text DEFAULT 'other');
CREATE TABLE "Odd jobs" (note text, ad classad, id smallint);
INSERT INTO slots (id, ad)
SELECT n, format('[Memory = %s; Requirements = true; Rank = %s]', 100 * (n / 2), n % 2)::classad
FROM generate_series(6, 1, -1) n;
INSERT INTO slots (id, ad) VALUES (7, NULL), (8, '[Memory = 900]');
INSERT INTO "Odd jobs" (id, ad) VALUES (1, '[Requirements = Memory > 0; Rank = Memory]'), (2, NULL);
CREATE VIEW jobs AS SELECT id, ad FROM "Odd jobs";

SELECT results_eq($$SELECT slot_id::int, matches FROM classad_match('jobs', 'slots')$$,
                  'VALUES (6, 5), (5, 5), (4, 5), (3, 5), (2, 5)',
                  'best first; no ad or no Requirements is no match');
SELECT results_eq($$SELECT slot_id::int, matches FROM classad_match(' public."Odd jobs" ', 'SLOTS', 2)$$,
                  'VALUES (6, 5), (5, 5)', 'table names are read as SQL reads them');
SELECT is_empty($$SELECT * FROM classad_match('jobs', 'slots', 0)$$, 'per_job may be 0');
SELECT is_empty($$SELECT * FROM classad_match('jobs', 'SELECT id, ad FROM slots WHERE false')$$, 'no slots');
SELECT is_empty($$SELECT * FROM classad_match(NULL, 'slots')$$, 'a NULL query');

SELECT throws_ok(format('SELECT * FROM classad_match(%L, ''slots'')', query), state, NULL, query)
FROM (VALUES ('nowhere', '42P01'), ('123', '42P01'), ('SELECT ad, id FROM jobs', '42804'),
             ('SELECT id, ad::text FROM jobs', '42804'), ('SELECT id FROM jobs', '42804'),
             ('SELECT NULL::int, ad FROM jobs', '22004'), ('TABLE jobs; TABLE jobs', '22023'),
             ('DELETE FROM jobs RETURNING id, ad', '22023'), ('SELECT id, ad INTO copy FROM jobs', '22023'),
             ('WITH gone AS (DELETE FROM jobs RETURNING id, ad) TABLE gone', '0A000')) t (query, state);
SELECT throws_ok($$SELECT * FROM classad_match('jobs', 'slots', -1)$$, '22023');

CREATE ROLE match_reader;
GRANT SELECT ON jobs TO match_reader;
SET ROLE match_reader;
SELECT throws_ok($$SELECT * FROM classad_match('jobs', 'slots')$$, '42501', NULL, 'privileges hold');
RESET ROLE;
GRANT SELECT ON slots TO match_reader;
UPDATE slots SET owner = 'match_reader' WHERE id = 3;
ALTER TABLE slots ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON slots USING (owner = current_user);
SET ROLE match_reader;
SELECT results_eq($$SELECT slot_id::int, matches FROM classad_match('jobs', 'slots')$$, 'VALUES (3, 1)',
                  'row security holds');
RESET ROLE;

CREATE FUNCTION pg_temp.copies(ad text, copies int) RETURNS text LANGUAGE sql
RETURN format('SELECT n, %L::classad FROM generate_series(1, %s) n', ad, copies);

SELECT cmp_ok(count(DISTINCT slots), '>', 40::bigint, 'equal jobs do not share what random() gave')
FROM (SELECT array_agg(slot_id) AS slots
      FROM classad_match(pg_temp.copies('[Requirements = random() < 0.5]', 50),
                         pg_temp.copies('[Requirements = true]', 40)) GROUP BY job_id) jobs;

-- a0 names a1, and so on down a chain that passes from one ad to the other and back.
CREATE FUNCTION pg_temp.chain(length int, side int, step text) RETURNS classad LANGUAGE sql
RETURN (SELECT format('[Requirements = a0; %s a%s = true]',
                      string_agg(format('a%s = %s;', n, replace(step, '@', 'a' || n + 1)), ''), length)
        FROM generate_series(0, length - 1) n WHERE n / 25 % 2 = side)::classad;

-- Nine jobs are too many to be matched pair by pair.
SELECT is((SELECT count(*) FROM classad_match(pg_temp.copies(job::text, 9), pg_temp.copies(slot::text, 9))),
          CASE WHEN wanted THEN 81 ELSE 0 END::bigint,
          format('%s references, each as %s', length, step))
FROM (VALUES (399, '@', true), (400, '@', false), (24, '@ && @', false), (15, '@ && @', true),
             (40, '@ || @', true), (190, '{@}[0]', true), (210, '{@}[0]', false)) t (length, step, wanted),
     pg_temp.chain(length, 0, step) job, pg_temp.chain(length, 1, step) AS other,
     LATERAL (SELECT coalesce(other, '[]') || '[Requirements = true]' AS slot) s;

SELECT is(count(*), 81::bigint, 'unresolved() follows as many references as it does for one pair')
FROM classad_match(
    pg_temp.copies((SELECT format('[Requirements = unresolved(a0) == "a300"; %s]',
                                  string_agg(format('a%s = a%s', n, n + 1), ';'))
                    FROM generate_series(0, 299) n), 9),
    pg_temp.copies('[Requirements = true]', 9));

SELECT results_eq(
    format('SELECT DISTINCT job_id::int FROM classad_match(%L, %L)',
           format('VALUES (1, %L::classad), (2, ''[Requirements = true]''), (3, ''[Requirements = Requirements]'')',
                  (SELECT format('[Requirements = a0 > 0; %s a60 = TARGET.Memory]',
                                 string_agg(format('a%s = a%s + a%2$s;', n, n + 1), ''))
                   FROM generate_series(0, 59) n)),
           pg_temp.copies('[Requirements = true; Memory = 1]', 5000)),
    'VALUES (2)', 'an ad past the limits loses only its own matches');

-- Each pair takes some 3,000 steps, so that the matcher takes over from the evaluator on the way.
SELECT results_eq(
    format('SELECT slot_id::int, matches FROM classad_match(%L, %L, 4)',
           pg_temp.copies(format('[Requirements = 0%s > 0; Rank = (n - 500) * (n - 500)]', repeat(' + n', 1500)), 1),
           $$SELECT n, format('[Requirements = true; n = %s]', n)::classad FROM generate_series(1, 1000) n$$),
    'VALUES (1000, 1000), (1, 1000), (999, 1000), (2, 1000)', 'a costly job has the best of all slots');

-- The slots seek more names in the jobs than the matcher notes. Only the last job has one of them.
SELECT results_eq(
    format('SELECT job_id::int, slot_id::int FROM classad_match(%L, %L)',
           $$SELECT n, format('[Requirements = true; Stem = "%s"; %s = 1]', stem,
                              CASE n WHEN 9 THEN stem || 1999 ELSE 'Other' END)::classad
             FROM generate_series(1, 9) n, concat(repeat('x', 7000), least(n, 8), '_') stem$$,
           $$SELECT n, format('[Requirements = TARGET[strcat(TARGET.Stem, n)] =?= 1; n = %s]', n)::classad
             FROM generate_series(1, 2000) n$$),
    'VALUES (9, 1999)', 'computed names beyond the room for them');

-- More kinds of job than the matcher has room for, so that it starts afresh on the way.
SELECT is(sum(matches), 4000 * 4001 / 2::bigint, 'jobs beyond the room for them')
FROM classad_match(
    $$SELECT n, format('[Requirements = TARGET.n <= %s && TARGET.x%s =!= "%s"]', n, n % 300,
                       repeat('x', 9000))::classad FROM generate_series(1, 4000) n$$,
    $$SELECT n, format('[Requirements = true; n = %s; x%s = 1]', n, n % 300)::classad
      FROM generate_series(1, 4000) n$$, 1);

SELECT finish();
ROLLBACK;
