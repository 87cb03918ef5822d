-- Each text in test/cases/config gives the values recorded beside it.
\set QUIET on
\set listing `cd test/cases/config && for case in */; do echo "${case%/} $(base64 <"$case/config" | tr -d '\n') $(base64 <"$case/expected.tsv" | tr -d '\n')"; done`
BEGIN;

CREATE TEMP TABLE expected AS
SELECT split_part(folder, ' ', 1) AS name,
       convert_from(decode(split_part(folder, ' ', 2), 'base64'), 'UTF8') AS config,
       field[1] AS daemon, field[2] AS knob, field[3] AS value
FROM string_to_table(:'listing', E'\n') AS folder,
     regexp_matches(convert_from(decode(split_part(folder, ' ', 3), 'base64'), 'UTF8'),
                    '\n(?:(STARTD|NEGOTIATOR|SCHEDD)\.)?([^\t\n]+)\t([^\n]*)', 'gi') AS field;

SELECT plan(count(*)::int + 1) FROM expected;
SELECT cmp_ok(count(*)::int, '>', 240, 'the cases were found') FROM expected;
SELECT is(coalesce(replace(got.value, E'\n', ' '), ''), expected.value,
          concat_ws(' ', name, daemon, expected.knob))
FROM expected LEFT JOIN LATERAL classad_config(config, daemon) AS got
    ON lower(got.knob) = lower(expected.knob);

SELECT finish();
ROLLBACK;
