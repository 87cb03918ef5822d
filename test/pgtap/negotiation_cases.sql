-- classad_plan decides what HTCondor's negotiator decided in each of test/cases/negotiation.
\set QUIET on
\set listing `cd test/cases/negotiation && for file in */*; do echo "$file $(base64 <"$file" | tr -d '\n')"; done`
BEGIN;
CALL classad_create_pool();

CREATE TEMP TABLE files AS
SELECT field[1] AS name, field[2] AS file, convert_from(decode(field[3], 'base64'), 'UTF8') AS content
FROM regexp_matches(:'listing', '([^/\n]+)/(\S+) (\S*)', 'g') AS field;

CREATE FUNCTION pg_temp.content(text, text) RETURNS text LANGUAGE sql
    AS 'SELECT content FROM files WHERE (name, file) = ($1, $2)';

CREATE FUNCTION pg_temp.tsv(name text, file text) RETURNS SETOF text[] LANGUAGE sql AS $$
    SELECT string_to_array(line, E'\t')
    FROM string_to_table(rtrim(pg_temp.content(name, file), E'\n'), E'\n') line OFFSET 1
$$;

CREATE FUNCTION pg_temp.run_case(name text) RETURNS text LANGUAGE plpgsql AS $$
#variable_conflict use_variable
DECLARE
    first_compared int := CASE WHEN pg_temp.content(name, 'compare') LIKE 'exact%' THEN 1 ELSE 3 END;
BEGIN
    DELETE FROM classad_pool.slots; DELETE FROM classad_pool.jobs; DELETE FROM classad_pool.submitters;
    CALL classad_configure(pg_temp.content(name, 'config')
                           || E'\nCLAIM_PARTITIONABLE_LEFTOVERS = false');
    INSERT INTO classad_pool.slots (ad) SELECT classad_read(pg_temp.content(name, 'slots.ads'));
    INSERT INTO classad_pool.jobs (ad) SELECT classad_read(pg_temp.content(name, 'jobs.ads'));
    INSERT INTO classad_pool.submitters (name, real_priority, factor, floor, ceiling)
    SELECT coalesce(p[1], b[1]), p[2]::float, p[3]::float, b[2]::float, nullif(b[3]::float, -1)
    FROM pg_temp.tsv(name, 'priorities.tsv') p FULL JOIN pg_temp.tsv(name, 'bounds.tsv') b ON p[1] = b[1];

    RETURN is(
        ARRAY(SELECT array_to_string((ARRAY[(j.ad ->> 'ClusterId') || '.' || (j.ad ->> 'ProcId'), s.name,
                                            submitter, preemption])[first_compared:], ' ')
              FROM classad_plan() JOIN classad_pool.jobs j ON j.id = job_id
                                  JOIN classad_pool.slots s ON s.id = slot_id
              WHERE action = 'start' ORDER BY 1),
        ARRAY(SELECT array_to_string(fields[first_compared:], ' ') COLLATE "C"
              FROM pg_temp.tsv(name, 'expected.tsv') fields ORDER BY 1),
        name);
END $$;

SELECT plan(39);
SELECT pg_temp.run_case(name) FROM files WHERE file = 'expected.tsv';
SELECT finish();
ROLLBACK;
