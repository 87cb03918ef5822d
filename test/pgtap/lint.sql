-- classad_lint finds each mistake on its line, and raises no alarm about correct policy.
\set QUIET on
\set mistakes `tail -n +2 test/cases/lint/mistakes.tsv`
\set variants `tail -n +2 test/cases/lint/variants.tsv`
\set configs `cd test/cases/config && for case in */; do echo "${case%/} $(base64 <"$case/config" | tr -d '\n')"; done`
BEGIN;
SELECT no_plan();

CREATE TEMP TABLE cases AS
SELECT field[1] AS kind, 1 AS line, field[2] || ' = ' || field[3] AS config
FROM string_to_table(:'mistakes', E'\n') AS row, string_to_array(row, E'\t') AS field
UNION ALL
SELECT field[1], field[2]::int, replace(field[3], '\n', E'\n')
FROM string_to_table(:'variants', E'\n') AS row, string_to_array(row, E'\t') AS field;

CREATE FUNCTION pg_temp.alarms(config text, slots text DEFAULT NULL, jobs text DEFAULT NULL)
RETURNS text LANGUAGE sql AS $$
    SELECT string_agg(line || ' ' || kind, ', ')
    FROM classad_lint(config, slots, jobs) WHERE severity <> 'note'
$$;

SELECT cmp_ok(count(*)::int, '>', 150, 'the cases were found') FROM cases;
SELECT CASE
    WHEN kind = 'fine' THEN is(pg_temp.alarms(config), NULL, 'no alarm: ' || name)
    WHEN kind IN ('obsolete-knob', 'addition', 'not-checked') THEN
        is((SELECT string_agg(DISTINCT severity, ', ') FROM classad_lint(config) AS found
            WHERE found.kind = cases.kind OR severity <> 'note'), 'note', name)
    ELSE matches(pg_temp.alarms(config), format('\m%s %s\M', line, kind), name)
    END
FROM cases, translate(config, E'\n#', '  ') AS name;

-- One of these has a comment after a value, to show that it is no comment.
SELECT is(pg_temp.alarms(convert_from(decode(field[2], 'base64'), 'UTF8')),
          CASE field[1] WHEN 'continuations-and-comments' THEN '19 trailing-comment' END, field[1])
FROM string_to_table(:'configs', E'\n') AS row, string_to_array(row, ' ') AS field;

SELECT results_eq(
    $$SELECT line, knob, severity, fix FROM classad_lint(E'Fits = Cpus > 0 && \\\n  Memroy > 0\nSTART = $(Fits)')$$,
    $$VALUES (2, 'Fits', 'warning', 'did you mean Memory?')$$, 'a finding names the macro and the fix');
SELECT is(pg_temp.alarms(E'START true\nendif\nRANK = Mipps'),
          '1 syntax, 2 syntax, 3 misspelt-attribute', 'reading goes on after an error');
SELECT is(max(line), 4, 'a value that is continued past the end of the text has no fifth line')
FROM classad_lint(E'START = a && \\\n# one\n  b && \\\n# two');
SELECT is_empty($$SELECT * FROM classad_lint(NULL) UNION ALL SELECT * FROM classad_lint('')$$, 'no text');
SELECT is(pg_temp.alarms('A0 = xxxxxxxx' || string_agg(format(E'\nA%s = $(A%s)$(A%2$s)', n, n - 1), '')) ~ 'too-large',
          true, 'a text that expands without bound')
FROM generate_series(1, 40) AS n;
SELECT is(count(*)::int, 1001, 'the findings are limited') FROM classad_lint(repeat(E'?\n', 5000));

CREATE TEMP TABLE slots AS
SELECT id, format('[ Cpus = 1; RackNumber = %s ]', id)::classad AS ad FROM generate_series(1, 2000) AS id;
CREATE TEMP TABLE jobs AS
SELECT id, format('[ RequestCpus = 1; %s ]', CASE WHEN id % 5 = 0 THEN 'Hours = 2' END)::classad AS ad
FROM generate_series(1, 100) AS id;

SELECT is(pg_temp.alarms('START = RackNumbr > 1'), NULL, 'a site''s own attribute is unknown');
SELECT is(pg_temp.alarms('START = RackNumbr > 1', 'slots', 'jobs'),
          '1 undefined-on-pool, 1 misspelt-attribute', 'until the pool shows it');
SELECT results_eq(
    $$SELECT severity, message FROM classad_lint('START = RackNumber > 1 && TARGET.Hours < 4', 'slots', 'SELECT * FROM jobs')$$,
    $$VALUES ('note', 'TARGET.Hours < 4 is undefined on 80% of the pool''s ads, for want of TARGET.Hours')$$,
    'a clause that is undefined on most ads');
SELECT is(pg_temp.alarms(E'Open = true\nSTARTD_ATTRS = $(STARTD_ATTRS) Open\nSTART = Open\n'
                         'PREEMPTION_REQUIREMENTS = RemoteUserPrio > 2 * SubmitterUserPrio', 'slots', 'jobs'),
          NULL, 'what the text or the negotiator adds is not missed');

SELECT finish();
ROLLBACK;
