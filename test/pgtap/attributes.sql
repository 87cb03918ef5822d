-- Reading and changing what an ad stores.
\set QUIET on
BEGIN;
\ir lib/random.sql
SELECT no_plan();
\set ad '''[mEmOrY = 2 * Cpus; Cpus = 4; Site = "a\\"b"; none = undefined]''::classad'

SELECT is(:ad -> 'MEMORY', '2 * Cpus', '-> ignores case and does not evaluate');
SELECT is(ARRAY[:ad ->> 'site', :ad ->> 'Memory', :ad ->> 'none', :ad ->> 'absent', :ad ->> ''],
          ARRAY['a"b', '2 * Cpus', 'undefined', NULL, NULL], '->> unquotes strings');
SELECT is(:ad -> 'absent', NULL, 'an absent attribute is NULL');
SELECT is('[a = "\377"]'::classad ->> 'a', '\377', 'bytes that are not text are escaped');
SELECT is(classad_typeof(value::classad_expr), type, 'typeof ' || value)
FROM (VALUES ('undefined', 'undefined'), ('error', 'error'), ('true', 'boolean'), ('-1', 'integer'),
             ('1.0', 'real'), ('""', 'string'), ('{a}', 'list'), ('[]', 'classad'), ('(1)', 'expression'),
             ('absTime("2024-01-01T00:00:00Z")', 'abstime'), ('relTime("1:00:00")', 'reltime')) AS t (value, type);

SELECT is(array_agg(name), '{Cpus, mEmOrY, none, Site}', 'names keep their spelling') FROM classad_object_keys(:ad) AS name;
SELECT is(array_agg(value::text), ARRAY['4', '2 * Cpus', 'undefined', '"a\"b"'], 'each') FROM classad_each(:ad);
SELECT is(array_agg(value), ARRAY['4', '2 * Cpus', 'undefined', 'a"b'], 'each_text') FROM classad_each_text(:ad);
SELECT is(count(*), 4::bigint, 'in the select list') FROM (SELECT classad_each(:ad), classad_object_keys(:ad)) AS t;
SELECT is_empty($$SELECT classad_object_keys('[]') UNION ALL SELECT classad_object_keys(NULL)$$, 'no attributes');

SELECT is(ARRAY[:ad ? 'memory', :ad ? 'NONE', :ad ? 'x', :ad ? NULL], '{t, t, f, NULL}', '?');
SELECT is(ARRAY[:ad ?| '{x, site}', :ad ?| '{x, NULL}', :ad ?| '{}'], '{t, f, f}', '?|');
SELECT is(ARRAY[:ad ?& '{cpus, site, NULL}', :ad ?& '{cpus, x}', :ad ?& '{}'], '{t, f, t}', '?&');

SELECT is(('[Cpus = 1; b = 2; n = [x = 1]]'::classad || '[CPUS = 3; a = 4; N = [y = 2]]')::text,
          '[ a = 4; b = 2; Cpus = 3; n = [ y = 2 ] ]', '|| keeps the first spelling and the last value');
SELECT is(:ad - 'MEMORY' - 'site' - 'absent', '[Cpus = 4; none = undefined]', '- text');
SELECT is(:ad - ARRAY['site', NULL, 'cpus', 'Site', 'x', 'memory'], '[none = undefined]', '- text[]');
SELECT is(:ad - '{}'::text[], :ad, 'removing nothing');
SELECT is(classad_set('[a = 1]', 'A', 'b + 1')::text, '[ a = b + 1 ]', 'set replaces');
SELECT is(classad_set('[]', 'two words', NULL), $$['two words' = undefined]$$, 'set takes NULL as undefined');
SELECT is(classad_set(NULL, 'a', '1'), NULL, 'set leaves a NULL ad');
SELECT throws_ok($$SELECT classad_set('[]', NULL, '1')$$, '22004');
SELECT throws_ok($$SELECT classad_set('[]', '', '1')$$, '22023');
SELECT throws_ok($$SELECT classad_set('[]', 'a', (repeat('{', 1000) || repeat('}', 1000))::classad_expr)$$, '54000');
SELECT throws_ok($$SELECT classad_build_object('a', repeat('x', 9000000))
                       || classad_build_object('b', repeat('x', 9000000))$$, '54000');

SELECT setseed(0.5) \g /dev/null
SELECT ok(bool_and(a || b = (left(a::text, -1) || ';' || right(b::text, -1))::classad
                   AND (a || b) - names = a - names AND (a || b) ?& names AND NOT (a - names) ?| names),
          'merging and removing agree with the parser')
FROM (SELECT pg_temp.random_ad(1)::classad || '[z = 1]' AS a, pg_temp.random_ad(1)::classad AS b
      FROM generate_series(1, 200)) AS ads,
     LATERAL (SELECT ARRAY(SELECT classad_object_keys(b))) AS t (names);

-- Ads that are plain, packed, compressed by the server, out of line and huge; more than are kept open.
CREATE TEMP TABLE sized AS
SELECT size, copy, classad_object_agg('attr' || i, CASE i % 3
           WHEN 0 THEN to_classad_expr(i + copy)
           WHEN 1 THEN to_classad_expr(repeat(md5((i + copy)::text), 2))
           ELSE format('attr%s %s', i + 1, repeat('+ 0 ', 30))::classad_expr END) AS ad
FROM unnest('{3, 60, 300, 3000, 30000}'::int[]) AS size, generate_series(1, 2) AS copy, generate_series(1, size) AS i
GROUP BY size, copy;

SELECT ok(bool_and(ad ->> 'attr3' = (3 + copy)::text AND classad_int(ad, ('attr' || size - 1)::classad_expr) = size + copy
                   AND ad ->> 'attr1' = repeat(md5((1 + copy)::text), 2) AND ad ? ('ATTR' || size) AND NOT ad ? 'attr0'),
          'several reads of a row, with attributes: ' || size) FROM sized GROUP BY size ORDER BY size;
SELECT ok(bool_and(classad_int(a.ad, 'attr2 * 10 + TARGET.attr2', b.ad) = (3 + a.copy) * 10 + 3 + b.copy),
          'every pair of them') FROM sized a, sized b;
SELECT ok(bool_and(ad -> name = value), 'each attribute is found') FROM sized, classad_each(ad) WHERE size <= 3000;
SELECT ok(bool_and(classad_set(ad - 'attr2', 'attr2', ad -> 'attr2') = ad AND ad::text::classad = ad),
          'they can be changed and read back') FROM sized;
UPDATE sized SET ad = ad || classad_build_object('aRGS', repeat('long ', 20), 'cPUS', 1, 'Memory', 2);
SELECT ok(bool_and(changed = expected AND changed::text = expected::text AND classad_hash(changed) = classad_hash(expected)
                   AND classad_eval(changed, 'strcat(MY.Memory, attr2)') = classad_eval(expected, 'strcat(MY.Memory, attr2)')),
          'changes to names that HTCondor defines: ' || change::text)
FROM sized, unnest(ARRAY['[]', '[Cpus = 2; state = "Idle"]', '[Args = 1]', '[MY = [Memory = 3]]',
                         format('[Cpus = "%s"]', repeat('x', 50))]::classad[]) AS change,
     LATERAL (SELECT ad || change, (left(ad::text, -1) || ';' || right(change::text, -1))::classad) AS t (changed, expected)
WHERE size <= 3000 GROUP BY change;
SELECT ok(bool_and((ad || '[MY = 1]') - '{my, nothing}'::text[] = ad AND NOT (ad - 'Cpus') ? 'Cpus'
                   AND (ad - 'Args')::text !~ 'long'), 'and their removal') FROM sized;
UPDATE sized SET ad = classad_set(ad, 'attr3', '"new"');
SELECT ok(bool_and(ad ->> 'attr3' = 'new'), 'a changed row is read anew') FROM sized;

SELECT finish();
ROLLBACK;
