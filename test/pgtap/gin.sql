-- A GIN index gives the rows that a sequential scan gives, and is used only where it helps.
\set QUIET on
BEGIN;
\ir lib/random.sql
SELECT no_plan();
SELECT setseed(0.75) \g /dev/null

CREATE FUNCTION pg_temp.random_test(depth int) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    IF depth > 0 AND random() < 0.7 THEN
        RETURN format(pg_temp.pick('%s && %s', '%s || %s', '(%s) && (%s)', '(%s || %s)', '!(%s)', '!(%s && %s)', '!(%s || %s)'),
                      pg_temp.random_test(depth - 1), pg_temp.random_test(depth - 1));
    END IF;
    RETURN format(pg_temp.pick('%s == %s', '%s == %s', '%s =?= %s', '%2$s == (%1$s)', '%s != %s', '%s =!= %s', '%s', '!%s',
                               '%s =!= undefined', '%s =?= undefined', 'isUndefined(%s)', '!isUndefined(%s)',
                               'member(%s, {%s, %s})', 'member(%s, {%s, b})', '%s == %s == %s', '%s > %s', '%4$s'),
                  pg_temp.pick('', '', '', '', 'MY.', 'my.', 'TARGET.')
                      || CASE WHEN random() < 0.05 THEN pg_temp.pick('CurrentTime', 'self', 'MY', 'target')
                              ELSE pg_temp.random_name(true) END,
                  pg_temp.random_literal(random() < 0.2), pg_temp.random_literal(false), pg_temp.random_expr(2));
END $$;

CREATE TEMP TABLE ads (id serial, ad classad);
INSERT INTO ads (ad) SELECT pg_temp.random_ad(i % 3 / 2, i % 4 = 0)::classad FROM generate_series(1, 600) AS i;
CREATE INDEX ads_gin ON ads USING gin (ad);
-- These stay in the pending list.
INSERT INTO ads (ad) SELECT format('[a = %s; b = %1$s]', pg_temp.random_literal(true))::classad FROM generate_series(1, 100);
INSERT INTO ads (ad) VALUES (NULL), ('[]'), ('[MY = [a = 1; b = "x"]]'), ('[MY = 1]'), ('[CurrentTime = 1]'), ('[self = 1]');

CREATE TEMP TABLE conditions AS
SELECT format('ad @@ %L', pg_temp.random_test(i % 4)) AS condition FROM generate_series(1, 1200) AS i
UNION ALL
SELECT format('ad %s %L', operator, names)
FROM unnest('{?|, ?&}'::text[]) AS operator, unnest(ARRAY['{}', '{NULL}', '{A}', '{a, memory, NULL}', '{x, MY}']) AS names
UNION ALL
SELECT format('ad ? %L', name) FROM unnest('{a, CPUS, my, CurrentTime, "two words", ""}'::text[]) AS name
UNION ALL -- around the limit on keys
SELECT format(shape, string_agg(i::text, ', ' ORDER BY i DESC))
FROM unnest(ARRAY['ad @@ ''member(MY.a, {%s})''', 'ad @@ ''member(a, {%s}) && b''', 'ad ?| ''{%s, a}''', 'ad ?& ''{a, %s}''']) AS shape,
     generate_series(1022, 1025) AS size, generate_series(1, size) AS i
GROUP BY shape, size;

CREATE FUNCTION pg_temp.ids(condition text) RETURNS int[] LANGUAGE plpgsql AS $$
DECLARE
    ids int[];
BEGIN
    EXECUTE 'SELECT array_agg(id ORDER BY id) FROM ads WHERE ' || condition INTO ids;
    RETURN ids;
END $$;

-- How many rows the index offered; NULL if it was not used.
CREATE FUNCTION pg_temp.offered(condition text) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    plan jsonb;
BEGIN
    EXECUTE 'EXPLAIN (ANALYZE, TIMING OFF, FORMAT JSON) SELECT FROM ads WHERE ' || condition INTO plan;
    RETURN jsonb_path_query_first(plan, '$.** ? (@."Index Name" == "ads_gin")."Actual Rows"')::numeric;
END $$;

SET LOCAL jit = off;
SET LOCAL enable_bitmapscan = off;
CREATE TEMP TABLE scanned AS SELECT condition, pg_temp.ids(condition) FROM conditions;
SET LOCAL enable_bitmapscan = on;
SET LOCAL enable_seqscan = off;
CREATE TEMP TABLE indexed AS SELECT *, pg_temp.ids(condition) AS found, pg_temp.offered(condition) FROM scanned;

SELECT is_empty('SELECT condition FROM indexed WHERE found IS DISTINCT FROM ids', 'the same rows with and without the index');
SELECT is_empty('SELECT condition FROM indexed WHERE offered IS NULL', 'the index was used every time');
SELECT cmp_ok(count(*), '>', 300::bigint, 'and often ruled out most rows, though some matched')
FROM indexed WHERE offered < 350 AND ids IS NOT NULL;

TRUNCATE ads;
INSERT INTO ads (ad)
SELECT classad_build_object('Owner', 'user' || i % 500, 'Memory', i, 'Done', i > 3, 'Cmd', repeat('x', 300))
FROM generate_series(1, 5000) AS i;
INSERT INTO ads (ad) VALUES ('[Owner = strcat("user", 7)]'), ('[Rare = 0]'), ('[Rare = 1]'), ('[Rare = undefined]');
REINDEX INDEX ads_gin;
ANALYZE ads;
RESET enable_seqscan;

SELECT is(pg_temp.offered(format('ad @@ %L', expr)), rows, 'the index narrows ' || expr)
FROM (VALUES ('Owner == "USER7"', 11), ('MY.Memory == 7.0', 1), ('member(Memory, {1, 2}) || Memory =?= 3', 3),
             ('Owner == "user7" && Memory > 9', 11), ('!Done', 3), ('Rare', 1), ('Rare =!= undefined', 2),
             ('!isUndefined(Rare)', 2)) AS cases (expr, rows);
SELECT is(pg_temp.offered($$ad ? 'rare'$$), 3, 'the index narrows ?');
SELECT is(pg_temp.offered(format('ad @@ %L', expr)), NULL, 'the planner scans the table for ' || expr)
FROM unnest(ARRAY['Memory > 1e9', 'Owner == "user7" || Memory < 0', 'isUndefined(Owner)']) AS expr;

SELECT finish();
ROLLBACK;
