-- The attributes that an expression reads.
\set QUIET on
BEGIN;
\ir lib/random.sql
SELECT no_plan();

SELECT is((SELECT string_agg(side || '.' || name, ' ') FROM classad_references(ad::classad, expr::classad_expr)),
          expected, format('%s in %s', expr, ad))
FROM (VALUES ('[]', '1 + size("a") + CurrentTime + size(MY)', NULL),
             ('[]', 'b + MY.a + TARGET.b + other.c + .d', 'my.a my.d target.b target.c'),
             ('[Start = Cpus > x; cpus = 1; idle = y]', 'START', 'my.cpus my.Start target.x'),
             ('[a = b; b = a + c]', 'a', 'my.a my.b target.c'),
             ('[a = b]', 'TARGET.a', 'target.a'),
             ('[]', 'TARGET["a"][b] + MY[c]', 'target.a target.b target.c'),
             ('[gpu = [x = y + z; y = 1]; z = 2]', 'gpu.x', 'my.gpu my.z'),
             ('[a = 1]', '[a = 2; b = parent.a + MY.a]', 'my.a'),
             ('[target = [a = 1]; CurrentTime = 0]', 'TARGET.a + CurrentTime', 'my.CurrentTime my.target')
) AS cases (ad, expr, expected);

SELECT results_eq($$SELECT * FROM classad_references('c + MY.a + TARGET.b')$$,
                  $$VALUES ('my', 'a'), ('target', 'b'), (NULL, 'c')$$, 'without an ad, a bare name has no side');
SELECT is(count(*), 20001::bigint, 'a long chain')
FROM classad_references((SELECT classad_object_agg('a' || i, format('a%s + a%1$s', i + 1)::classad_expr)
                         FROM generate_series(1, 20000) AS i), 'a1');

SELECT setseed(0.125) \g /dev/null
SELECT ok(bool_and(classad_text(ad, expr) IS NOT DISTINCT FROM classad_text(ad - unread, expr)),
          'the other attributes make no difference')
FROM (SELECT pg_temp.random_ad(2)::classad, pg_temp.random_expr(2)::classad_expr FROM generate_series(1, 500)) AS cases (ad, expr),
     LATERAL (SELECT ARRAY(SELECT classad_object_keys(ad)
                           EXCEPT SELECT name FROM classad_references(ad, expr) WHERE side = 'my')) AS t (unread);

SELECT finish();
ROLLBACK;
