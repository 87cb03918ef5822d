-- Whatever is written reads back as the same ad, or is refused.
\set QUIET on
BEGIN;
\ir lib/random.sql
SELECT no_plan();

SELECT is(classad_write('[b = {1.0, x}; a = "C:\\x\\"]', format), text, format) FROM (VALUES
    ('long', E'a = "C:\\x\\"\nb = { 1.0, x }\n'),
    ('New', '[ a = "C:\\x\\"; b = { 1.0, x } ]'),
    ('JSON', '{"a": "C:\\x\\", "b": [1.0, "\/Expr(x)\/"]}')
) AS cases (format, text);
SELECT throws_ok($$SELECT classad_write('[]', 'xml')$$, '22023', 'cannot write ClassAds in format "xml"');

SELECT throws_ok(format('SELECT classad_write(%L, %L)', ad, format), '0A000', NULL, format || ' refuses ' || ad)
FROM (VALUES ('long', '[]'), ('long', '[a = "x\"\nb = \"y"]'), ('long', '[a = "\r"]'),
             ('long', '[a = "\377"]'), ('long', '[a = {"\\", " + b + "}]'), ('long', $$['a = 1 #' = 2]$$),
             ('json', $$['\377' = 1]$$)) AS cases (format, ad);

SELECT is('[a = "/Expr(1)/"; b = "\377"; c = 1e15; d = -0.0; e = undefined]'::classad::jsonb::text,
          '{"a": "/Expr(\"/Expr(1)/\")/", "b": "/Expr(\"\\377\")/", "c": 1000000000000000.0, '
          '"d": "/Expr(-0.0)/", "e": null}', 'what JSON cannot hold as it is');
SELECT is(classad_int('{"a": 1, "b": "/Expr(a + 1)/"}'::jsonb::classad, 'b'), 2::bigint, 'a live expression');
SELECT throws_ok($$SELECT '[]'::jsonb::classad$$, '22023');
SELECT throws_like($$SELECT '{"a": 1, "b": ["/Expr(+)/"]}'::jsonb::classad$$,
                   'invalid ClassAd at line 1, column 2_: expected an expression');
SELECT throws_ok($$SELECT ('{"a": ' || repeat('[', 1001) || repeat(']', 1001) || '}')::jsonb::classad$$, '54000');
SELECT throws_ok($$SELECT '[''\377'' = 1]'::classad::jsonb$$, '0A000');

DO 'BEGIN PERFORM setseed(0.25); END';
CREATE TEMP TABLE ads AS
SELECT id, pg_temp.random_ad(3, awkward => true)::classad AS ad FROM generate_series(1, 1000) AS id;

CREATE FUNCTION pg_temp.long_form(ad classad) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    RETURN classad_write(ad, 'long');
EXCEPTION WHEN feature_not_supported THEN
    RETURN NULL;
END $$;

SELECT is_empty(format('SELECT ad FROM ads WHERE (%s)::classad::text <> ad::text', trip), trip)
FROM unnest(ARRAY['ad::text', 'ad::jsonb', $$classad_write(ad, 'new')$$, $$classad_write(ad, 'json')$$,
                  'pg_temp.long_form(ad)']) AS trip;
SELECT is_empty($$SELECT ad FROM ads WHERE ad::jsonb::text <> classad_write(ad, 'json')::jsonb::text$$,
                'the cast to jsonb gives what the text does');
SELECT cmp_ok(count(pg_temp.long_form(ad))::int, '>', 500, 'the long form holds most of them') FROM ads;
SELECT is_empty('SELECT value FROM ads, classad_each(ad) WHERE value::text::classad_expr::text <> value::text',
                'expressions as text');

SELECT results_eq(
    format($$SELECT classad_read(string_agg(%s, E'\n' ORDER BY id))::text FROM ads$$, text),
    format('SELECT ad::text FROM ads WHERE %s IS NOT NULL ORDER BY id', text), 'a dump of ' || text)
FROM unnest(ARRAY[$$classad_write(ad, 'new')$$, $$classad_write(ad, 'json')$$, 'pg_temp.long_form(ad)']) AS text;

CREATE TEMP TABLE sent AS SELECT ad, value FROM ads, classad_each(ad);
CREATE TEMP TABLE received (LIKE sent);
SELECT current_setting('data_directory') || '/formats_write.copy' AS file \gset
COPY sent TO :'file' (FORMAT binary);
COPY received FROM :'file' (FORMAT binary);
SELECT results_eq('SELECT ad::text, value::text FROM received', 'SELECT ad::text, value::text FROM sent',
                  'binary output and input');

SELECT finish();
ROLLBACK;
