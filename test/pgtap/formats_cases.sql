-- Each file in test/cases/formats reads as the ads recorded beside it.
\set QUIET on
-- By way of the client, since the server's user may not be able to read the checkout.
\set listing `cd test/cases/formats && for file in *.*; do echo "$file $(base64 <"$file" | tr -d '\n')"; done`
BEGIN;

CREATE TEMP TABLE files AS
SELECT split_part(line, ' ', 1) AS name,
       convert_from(decode(split_part(line, ' ', 2), 'base64'), 'UTF8') AS content
FROM string_to_table(:'listing', E'\n') AS line;

CREATE TEMP TABLE cases AS
SELECT dump.name, dump.content, ARRAY(
    SELECT (SELECT format('[%s]', string_agg(format('%s = %s', key, value), '; '))
            FROM json_each_text(ad))::classad::text
    FROM json_array_elements(expected.content::json) AS ad) AS ads
FROM files AS dump JOIN files AS expected ON expected.name = dump.name || '.expected.json';

CREATE FUNCTION pg_temp.ads(dump text) RETURNS text[] RETURN ARRAY(SELECT classad_read(dump)::text);

SELECT plan(count(*)::int + 2) FROM cases;
SELECT cmp_ok(count(*)::int, '>', 40, 'the cases were found') FROM cases;
SELECT is(pg_temp.ads(content), ads, name) FROM cases ORDER BY name;

SELECT is(pg_temp.ads(string_agg(content, E'\n\n' ORDER BY name)),
          ARRAY(SELECT unnest(ads) FROM (SELECT * FROM cases ORDER BY name) AS sorted),
          'all of them, one after another')
FROM cases;

SELECT finish();
ROLLBACK;
