-- In another encoding, strings hold that encoding's bytes and columns count its characters.
\set QUIET on
\set home :DBNAME
CREATE DATABASE formats_latin1 TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C';
\connect formats_latin1
CREATE EXTENSION classad;
CREATE EXTENSION pgtap;
SELECT no_plan();

SELECT is(text::classad::text, '[ a = "é" ]', text)
FROM unnest(ARRAY['a = "é"', '[a = "\351"]', '{"a": "é"}', '{"a": "\u00e9"}',
                  '<c><a n="a"><s>é</s></a></c>']) AS text;
SELECT is(classad_write('[a = "ÿ"]', format)::classad ->> 'a', 'ÿ', format)
FROM unnest(ARRAY['long', 'new', 'json']) AS format;
SELECT is('[a = "ÿ"]'::classad::jsonb ->> 'a', 'ÿ', 'jsonb');

SELECT throws_ok($$SELECT '{"a": "\u6771"}'::classad$$, NULL, NULL, 'a character that LATIN1 lacks');
SELECT throws_like($$SELECT '"éé" 1'::classad_expr$$, '%column 6:%');
SELECT throws_like($$SELECT classad_read(E'\xFF\xFEa')$$, '%not UTF-16');

SELECT finish();
\connect :home
DROP DATABASE formats_latin1;
