-- Evaluating for one ad or one pair.
\set QUIET on
BEGIN;
SELECT no_plan();
SET LOCAL TimeZone = 'America/Chicago';

SELECT is(format('%s|%s|%s|%s|%s', classad_bool('[]', e), classad_int('[]', e), classad_real('[]', e),
                 classad_text('[]', e), classad_timestamp('[]', e) AT TIME ZONE 'UTC'), expected, 'converting ' || expr)
FROM (VALUES ('undefined', '||||'), ('error', '||||'), ('true', 't|1|1|true|'), ('"7"', '|||7|'),
             ('0', 'f|0|0|0|1970-01-01 00:00:00'), ('-2.5', 't|-2|-2.5|-2.5|1969-12-31 23:59:57.5'),
             ('real("NaN")', 't||NaN|real("NaN")|'), ('{1}', '|||{ 1 }|'),
             ('9223372036854775807', 't|9223372036854775807|9.223372036854776e+18|9223372036854775807|'),
             ('absTime("1970-01-02T01:00:00+01:00")',
              '|86400|86400|absTime("1970-01-02T01:00:00+01:00")|1970-01-02 00:00:00')) AS cases (expr, expected),
     CAST(expr AS classad_expr) AS e;

SELECT is(classad_eval('[a = b + 1]', 'a * TARGET.b', '[b = 2]'), '6', 'a target');
SELECT is(classad_eval('[a = a]', 'a'), 'error', 'a cycle');
SELECT is(num_nonnulls(classad_eval(NULL, '1'), classad_int('[]', NULL), classad_int('[]', '1', NULL),
                       classad_int_at(NULL, '[]', '1'), NULL::classad @@ 'true', '[]'::classad <=> NULL,
                       classad_rank(NULL, '[]')), 0, 'NULL in, NULL out');
SELECT is(array_agg('[a = 2]'::classad @@ expr), '{t, t, f, f, f, f}', '@@ is true or false')
FROM unnest(ARRAY['a == 2', 'a', 'a > 2', 'b > 2', 'error', '"true"']::classad_expr[]) AS expr;
SELECT is(array_agg('[Requirements = Memory > 1; Owner = "me"]'::classad <=> slot), '{t, f, f, f}', '<=> needs both sides')
FROM unnest(ARRAY['[Requirements = Owner == "ME"; Memory = 2]', '[Requirements = true; Memory = 1]',
                  '[Requirements = Owner == "you"; Memory = 2]', '[Memory = 2]']::classad[]) AS slot;
SELECT is(array_agg(classad_rank(ad, '[Memory = 2]')), '{2, 1, 0, 0}', 'rank')
FROM unnest(ARRAY['[Rank = Memory]', '[Rank = true]', '[Rank = "7"]', '[]']::classad[]) AS ad;

SELECT is(classad_timestamp('[]', 'time()'), date_trunc('second', statement_timestamp()), 'the clock is the statement''s');
SET LOCAL classad.now = '2024-03-01 12:00:00+00';
SELECT is(classad_timestamp('[]', 'CurrentTime'), '2024-03-01 12:00:00+00', 'classad.now pins it');
SELECT throws_ok($$SET classad.now = 'now'$$, '22023');
SELECT is(classad_text('[]', 'formatTime(time(), "%H")'), '06', 'the zone is the session''s');

\set at '''2020-01-01 03:00:00+00'''
SELECT is(classad_text_at(:at, '[]', 'formatTime(time(), "%Y %H")'), '2020 03', '_at has its own clock, and UTC');
SELECT is(classad_timestamp_at(:at, '[]', 'CurrentTime + TARGET.a', '[a = 60]'), '2020-01-01 03:01:00+00', 'and a target');
SELECT is(classad_eval_at(:at, '[a = random(5)]', expr), 'error', 'it refuses ' || expr::text)
FROM unnest(ARRAY['random()', 'a', 'eval("random()")']::classad_expr[]) AS expr;
SELECT throws_ok($$SELECT classad_int_at('infinity', '[]', '1')$$, '22008');

CREATE TEMP TABLE jobs (ad classad, memory bigint GENERATED ALWAYS AS (classad_int_at('epoch', ad, 'RequestMemory')) STORED);
INSERT INTO jobs VALUES ('[RequestMemory = 2 * a; a = 512]'), ('[]');
SELECT is(array_agg(memory), '{1024, NULL}', 'a generated column') FROM jobs;
SELECT lives_ok($$CREATE INDEX ON jobs (classad_real_at('epoch', ad, 'a'), classad_bool_at('epoch', ad, 'a'))$$, 'an index');
SELECT throws_ok($$CREATE INDEX ON jobs (classad_int(ad, 'a'))$$, '42P17');

SELECT finish();
ROLLBACK;
