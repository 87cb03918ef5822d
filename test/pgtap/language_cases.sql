-- Each expression in test/cases/language has the answer that bench/peer_eval.cpp recorded for it.
\set QUIET on
BEGIN;
SET LOCAL TimeZone = 'UTC';
\ir lib/answer.sql

-- The quote and the delimiter are bytes that JSON never holds, so each line arrives as it is.
CREATE TEMP TABLE cases (test json);
\copy cases FROM PROGRAM 'gzip -dc test/cases/language/expressions.jsonl.gz' (FORMAT csv, QUOTE E'\x01', DELIMITER E'\x02')

CREATE TEMP TABLE outcomes AS
SELECT recorded.*, got::text, got.type = recorded.type AND CASE got.type
           WHEN 'real' THEN got.value = recorded.value::float8::text
           -- Where HTCondor has "- 28" we have the literal, which prints without a space before it.
           WHEN 'list' THEN replace(got.value, ' -', '-') = replace(recorded.value, ' -', '-')
           ELSE got.value IS NOT DISTINCT FROM recorded.value END AS agrees
FROM cases,
     json_to_record(test) AS recorded ("group" text, expr text, type text, value text),
     pg_temp.answer(test) AS got;

SELECT plan(count(DISTINCT "group")::int + 1) FROM outcomes;
SELECT cmp_ok(count(*)::int, '>', 11000, 'the cases were found') FROM outcomes;
SELECT is(string_agg(format('%s gives %s', expr, got), E'\n') FILTER (WHERE NOT agrees), NULL, "group")
FROM outcomes GROUP BY "group" ORDER BY "group";

SELECT finish();
ROLLBACK;
