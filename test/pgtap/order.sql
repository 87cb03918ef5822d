-- Equality, order and hashing of both types.
\set QUIET on
BEGIN;
\ir lib/random.sql
SELECT no_plan();

SELECT ok(a::classad = b::classad AND classad_cmp(a::classad, b::classad) = 0
          AND classad_hash(a::classad) = classad_hash(b::classad), format('%s = %s', a, b))
FROM (VALUES ('[]', '[ ]'), ('[Memory = 1; site = 2]', '[SITE = 2; mEmOrY = 1]'),
             ('[a = MY.Cpus+b]', '[A = my.CPUS + B]'), ('[a = real("NaN")]', '[A = real("NaN")]'),
             ('[a = [x = 1; y = 2]]', '[a = [Y = 2; X = 1]]'), ('[a = 1; a = 2]', '[a = 2]'),
             ('[a = x is y]', '[a = x =?= y]'), ('[a = SIZE(b)]', '[a = size(b)]')) AS pairs (a, b);

SELECT ok(a::classad <> b::classad, format('%s <> %s', a, b))
FROM (VALUES ('[a = 1]', '[a = 1.0]'), ('[a = 1]', '[a = true]'), ('[a = "x"]', '[a = "X"]'),
             ('[a = 0.0]', '[a = -0.0]'), ('[]', '[a = undefined]'), ('[a = 2]', '[a = 1 + 1]'),
             ('[a = b]', '[a = (b)]'), ('[a = b]', '[a = "b"]'), ('[a = 1]', '[b = 1]'),
             ('[Cpus = 1]', '[Cpus = 2]')) AS pairs (a, b);

CREATE TEMP TABLE ascending AS SELECT * FROM unnest(ARRAY[
    'undefined', 'error', 'false', 'true', 'real("-INF")', '-300', '-1', '-0.0', '0', '0.0', '0.5', '1',
    '1.0', '256', '9007199254740992', '9007199254740993', 'real("INF")', 'real("NaN")', '""', '"B"',
    '"a"', '"ab"', 'absTime("2024-01-01T00:00:00Z")', 'absTime("2024-01-01T01:00:00+01:00")',
    'relTime("1:00:00")', 'a', 'Cpus', 'd', 'memory', 'N', '{}', '{1}', '{1, 0}', '{2}', '[a = 1]',
    'a + 1']::classad_expr[]) WITH ORDINALITY AS listed (value, place);
SELECT is_empty($$
    SELECT * FROM ascending a, ascending b
    WHERE ARRAY[a.value < b.value, a.value <= b.value, a.value = b.value, a.value <> b.value,
                a.value >= b.value, a.value > b.value]
       <> ARRAY[a.place < b.place, a.place <= b.place, a.place = b.place, a.place <> b.place,
                a.place >= b.place, a.place > b.place]$$, 'expressions sort by kind, and numbers by size');
SELECT is(array_agg(ad ORDER BY ad), ARRAY['[]', '[b = 2]', '[Cpus = 1]', '[d = 0]', '[a = 1; b = 1]']::classad[],
          'ads sort by size, and then by names, whether or not HTCondor defines those')
FROM unnest(ARRAY['[a = 1; b = 1]', '[d = 0]', '[Cpus = 1]', '[]', '[b = 2]']::classad[]) AS ad;

SELECT is(ARRAY[classad_hash('[Memory = 4096; Site = "x"; Start = {a + 1.5}]'), classad_expr_hash('Cpus > 1')],
          ARRAY[-830146155, 576383747], 'hashes, which are in users'' indexes, do not change');

SELECT setseed(0.25) \g /dev/null
CREATE TEMP TABLE ads AS SELECT pg_temp.random_ad(2, true)::classad AS ad FROM generate_series(1, 150);
-- Large enough to be packed or toasted, and different only in the last attribute.
INSERT INTO ads
SELECT (SELECT classad_object_agg(spelling || i, md5(i::text) || repeat('x', i % 40))
        FROM generate_series(1, size) AS i) || classad_build_object('zz', last)
FROM unnest('{100, 3000}'::int[]) AS size, unnest('{attr, ATTR}'::text[]) AS spelling,
     generate_series(1, 2) AS last;
CREATE TEMP TABLE ranked AS
SELECT ad, to_classad_expr(ad) AS expr, dense_rank() OVER (ORDER BY ad) AS place FROM ads;

SELECT is(count(DISTINCT ad), 4::bigint, 'large ads compare to their ends, without case') FROM ads WHERE ad ? 'zz';
SELECT is_empty($$SELECT FROM ranked a, ranked b
                  WHERE sign(classad_cmp(a.ad, b.ad)) <> sign(a.place - b.place)
                     OR (a.expr = b.expr) <> (a.place = b.place)$$, 'the order is total');
SELECT is(count(DISTINCT (place, classad_hash(ad), classad_hash_extended(ad, 7), classad_expr_hash(expr))),
          max(place), 'equal ads hash alike') FROM ranked;
SELECT is(count(DISTINCT classad_hash_extended(ad, 0)), max(place), 'and others do not') FROM ranked;
SELECT ok(bool_and(classad_hash(ad)::bit(32) = classad_hash_extended(ad, 0)::bit(32)
                   AND classad_expr_hash(expr)::bit(32) = classad_expr_hash_extended(expr, 0)::bit(32)
                   AND classad_hash_extended(ad, 0) <> classad_hash_extended(ad, 1)),
          'the extended hashes extend the plain ones') FROM ranked;

SET LOCAL enable_sort = off;
SELECT is(count(*), (SELECT max(place) FROM ranked), 'GROUP BY can hash') FROM (SELECT FROM ads GROUP BY ad) AS groups;

CREATE TEMP TABLE unique_ads (ad classad UNIQUE);
INSERT INTO unique_ads VALUES ('[Cpus = 1; a = 2]');
SELECT throws_ok($$INSERT INTO unique_ads VALUES ('[A = 2; cpus = 1]')$$, '23505');
SELECT ok(amvalidate(oid), 'an operator class is complete: ' || opcname)
FROM pg_opclass WHERE opcintype IN ('classad'::regtype, 'classad_expr'::regtype);

SELECT finish();
ROLLBACK;
