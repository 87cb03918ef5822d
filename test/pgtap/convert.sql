-- Between SQL's values and rows, and ads.
\set QUIET on
BEGIN;
SELECT no_plan();
SET LOCAL TimeZone = 'UTC';

CREATE DOMAIN pg_temp.positive AS int CHECK (VALUE > 0);
CREATE DOMAIN pg_temp.required AS text NOT NULL;
CREATE TEMP TABLE gpu (gone int, name text, "Memory" pg_temp.positive);
ALTER TABLE gpu DROP gone;

SELECT is(made, expected::classad_expr, 'to_classad_expr gives ' || expected) FROM (VALUES
    (to_classad_expr('a || "b"'), '"a || \"b\""'), (to_classad_expr('1 + 1'::text), '"1 + 1"'),
    (to_classad_expr('"/Expr(a)/"'::jsonb), '"\"/Expr(a)/\""'), (to_classad_expr(true), 'true'),
    (to_classad_expr(-3::smallint), '-3'), (to_classad_expr(9007199254740993), '9007199254740993'),
    (to_classad_expr(2::numeric), '2'), (to_classad_expr(2.0), '2.0'), (to_classad_expr(1e30), '1e30'),
    (to_classad_expr(0.1::real), '0.1'), (to_classad_expr('NaN'::numeric), 'real("NaN")'),
    (to_classad_expr(timestamptz '1970-01-01 00:01:00.9'), '60'), (to_classad_expr(date '1970-01-02'), '86400'),
    (to_classad_expr(timestamp 'infinity'), 'real("INF")'), (to_classad_expr(interval '1 hour'), '3600'),
    (to_classad_expr(interval '1.5 s'), '1.5'), (to_classad_expr(inet '10.0.0.1'), '"10.0.0.1"'),
    (to_classad_expr('{{1, 2}, {NULL, 4}}'::int[]), '{{1, 2}, {undefined, 4}}'), (to_classad_expr('{}'::int[]), '{}'),
    (to_classad_expr(ARRAY[('a', 1)::gpu]), '{[name = "a"; Memory = 1]}'),
    (to_classad_expr('a + 1'::classad_expr), 'a + 1'), (to_classad_expr('[a = b]'::classad), '[a = b]')
) AS cases (made, expected);
SELECT is(to_classad_expr(NULL), NULL, 'NULL stays NULL');

SELECT is(to_classad(t)::text, '[ a = undefined; Cpus = 2; Rank = Memory ]', 'to_classad')
FROM (SELECT 1 AS "Cpus", NULL AS a, 'Memory'::classad_expr AS "Rank", 2 AS cpus) AS t;
SELECT is(to_classad('[a = [b = 1]]'::classad -> 'a'), '[b = 1]', 'a nested ad can be taken out');
SELECT throws_ok($$SELECT to_classad('[a = 1]'::text)$$, '22023');

SELECT is(classad_build_object('a', 'b', 7, NULL, 'c', 1, 'C', 2), $$[a = "b"; '7' = undefined; c = 2]$$, 'build_object');
SELECT is(classad_build_object(VARIADIC ARRAY['a', '1']), '[a = "1"]', 'from an array');
SELECT is(classad_build_object(VARIADIC NULL::text[]), NULL, 'from a NULL array');
SELECT is(classad_build_object(), '[]', 'from nothing');
SELECT throws_ok($$SELECT classad_build_object('a')$$, '22023');
SELECT throws_ok($$SELECT classad_build_object('', 1)$$, '22023');
SELECT throws_ok($$SELECT classad_build_object(NULL, 1)$$, '22004');
SELECT throws_ok($$WITH RECURSIVE nested (ad) AS (SELECT '[]'::classad UNION ALL SELECT classad_build_object('a', ad) FROM nested)
                   SELECT count(*) FROM nested$$, '54000');

SELECT results_eq($$SELECT classad_object_agg(name, value) OVER (ORDER BY value)
                    FROM (VALUES ('b', 1), ('a', 2), ('B', NULL)) AS t (name, value)$$,
                  ARRAY['[b = 1]', '[a = 2; b = 1]', '[a = 2; b = undefined]']::classad[], 'object_agg, as a window');
SELECT is(classad_object_agg('a', 1), NULL, 'of no rows') WHERE false;
SELECT throws_ok($$SELECT classad_object_agg('a' || i, repeat('x', 1000000)) FROM generate_series(1, 1000000) AS i$$, '54000');

CREATE FUNCTION pg_temp.as_column(expr text, type text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    result text;
BEGIN
    EXECUTE format('SELECT a::text FROM classad_to_record(%L) AS (a %s)', format('[A = %s; two = 2; loop = loop]', expr), type)
    INTO result;
    RETURN result;
END $$;
SELECT is(pg_temp.as_column(expr, type), expected, format('%s as %s', expr, type)) FROM (VALUES
    ('two', 'boolean', 'true'), ('-two * 1.4', 'int', '-2'), ('"2"', 'int', NULL), ('loop', 'int', NULL),
    ('-32768', 'smallint', '-32768'), ('32768', 'smallint', NULL), ('1 << 31', 'int', NULL),
    ('1 << 31', 'bigint', '2147483648'), ('0.1', 'real', '0.1'), ('1e300', 'real', NULL), ('0.1', 'float8', '0.1'),
    ('9007199254740993', 'numeric', '9007199254740993'), ('1 / 3.0', 'numeric(4, 2)', '0.33'), ('"x"', 'numeric', NULL),
    ('{1, "x", two}', 'jsonb', '[1, "x", "/Expr(two)/"]'), ('[b = {}]', 'json', '{"b": []}'),
    ('"x"', 'jsonb', '"x"'), ('"[1]"', 'json', '"[1]"'), ('two / 4.0', 'jsonb', '0.5'),
    ('real("INF")', 'jsonb', '"/Expr(real(\"INF\"))/"'), ('loop', 'jsonb', NULL),
    ('{{two > 1}, undefined}', 'jsonb[]', '{"[\"/Expr(two > 1)/\"]",NULL}'),
    ('two', 'text', '2'), ('undefined', 'varchar', NULL), ('"10.0.0.1"', 'inet', '10.0.0.1/32'),
    ('86400.6', 'timestamptz(0)', '1970-01-02 00:00:01+00'), ('86400', 'timestamp', '1970-01-02 00:00:00'),
    ('86400', 'date', '1970-01-02'), ('1e18', 'date', NULL), ('90', 'interval', '00:01:30'),
    ('relTime("1:00:00")', 'interval', '01:00:00'), ('1e300', 'interval', NULL),
    ('two + 1', 'classad_expr', '3'), ('[b = two]', 'classad', '[ b = two ]'), ('1', 'classad', NULL),
    ('{two, "x", loop, 3}', 'int[]', '{2,NULL,NULL,3}'), ('{}', 'int[]', '{}'), ('1', 'int[]', NULL),
    ('split("a b")', 'text[]', '{a,b}'), ('two', 'pg_temp.positive', '2'), ('1', 'gpu', NULL),
    ('{[Name = strcat("g", two)], [memory = two]}', 'gpu[]', '{"(g2,)","(,2)"}')
) AS cases (expr, type, expected);

SELECT throws_ok(format('SELECT pg_temp.as_column(%L, %L)', expr, type), code, NULL, format('%s is no %s', expr, type))
FROM (VALUES ('0', 'pg_temp.positive', '23514'), ('{0}', 'pg_temp.positive[]', '23514'), ('[Memory = 0]', 'gpu', '23514'),
             ('error', 'pg_temp.required', '23502'), ('"abc"', 'varchar(2)', '22001'), ('"x"', 'inet', '22P02')
) AS cases (expr, type, code);
SELECT throws_ok($$SELECT * FROM classad_to_record('[]') AS (a pg_temp.required)$$, '23502');
SELECT is(currenttime, NULL, 'a column is only ever an attribute') FROM classad_to_record('[]') AS (currenttime int);

SELECT is(classad_populate_record(NULL::gpu, '[NAME = "a"; other = 1]'), ('a', NULL)::gpu, 'populate_record');
SELECT is(classad_populate_record(('a', 1)::gpu, '[memory = 2]'), ('a', 2)::gpu, 'absent attributes leave the base');
SELECT is(classad_populate_record(('a', 1)::gpu, '[memory = "x"]'), ('a', NULL)::gpu, 'odd ones do not');
SELECT is(classad_populate_record(('a', 1)::gpu, NULL), ('a', 1)::gpu, 'a NULL ad');
SELECT is(classad_populate_record(ROW(1, 2), '[f2 = 3]')::text, '(1,3)', 'an anonymous row');
SELECT throws_ok($$SELECT classad_populate_record(1, '[]')$$, '42804');
SELECT throws_ok($$SELECT classad_populate_record(NULL::record, '[]')$$, '0A000');
SELECT throws_ok($$SELECT classad_to_record('[]')$$, '0A000');
CREATE DOMAIN pg_temp.named_gpu AS gpu CHECK ((VALUE).name IS NOT NULL OR VALUE IS NULL);
SELECT throws_ok($$SELECT classad_populate_record(NULL::pg_temp.named_gpu, '[Memory = 1]')$$, '23514');

SELECT finish();
ROLLBACK;
