-- classad_match gives what <=> and classad_rank give pair by pair.
-- For a longer run: scripts/cluster psql -c "CREATE EXTENSION pgtap" -v rounds=2000 -f THIS_FILE
BEGIN;
\ir lib/random_pool.sql
\if :{?rounds}
\else
    \set rounds 24
\endif
SET classad.enable_join = off;
SET jit = off;

CREATE TEMP TABLE jobs (id bigint, ad classad);
CREATE TEMP TABLE slots (id bigint, ad classad);
CREATE TEMP TABLE wanted (job_id bigint, slot_id bigint, job_rank float8, slot_rank float8,
                          matches integer, place bigint);

CREATE TEMP VIEW pair_by_pair AS
    SELECT *, count(*) OVER (PARTITION BY job_id),
           row_number() OVER (PARTITION BY job_id ORDER BY job_rank DESC, slot_rank DESC, slot_id)
    FROM (SELECT j.id AS job_id, s.id AS slot_id, classad_rank(j.ad, s.ad) AS job_rank,
                 classad_rank(s.ad, j.ad) AS slot_rank
          FROM jobs j JOIN slots s ON j.ad <=> s.ad) pairs;

CREATE FUNCTION pg_temp.differences(per_job int, last_job int) RETURNS SETOF text LANGUAGE sql AS $$
    WITH got AS (
        SELECT job_id, slot_id, job_rank, slot_rank, matches,
               row_number() OVER (PARTITION BY job_id ORDER BY ordinality) AS place
        FROM classad_match('SELECT id, ad FROM jobs WHERE id <= ' || last_job,
                           'SELECT id, ad FROM slots ORDER BY id % 7', per_job)
             WITH ORDINALITY)
    SELECT format('%s instead of %s for %s and %s', g, w, j.ad, s.ad)
    FROM got g
    FULL JOIN (SELECT * FROM wanted WHERE job_id <= last_job AND (per_job IS NULL OR place <= per_job)) w
        USING (job_id, slot_id)
    JOIN jobs j ON j.id = job_id JOIN slots s ON s.id = slot_id
    WHERE g::text IS DISTINCT FROM w::text
    ORDER BY g IS NULL OR w IS NULL DESC, (g.job_rank, g.slot_rank) = (w.job_rank, w.slot_rank)
    LIMIT 1
$$;

CREATE FUNCTION pg_temp.round(seed int, OUT matches bigint, OUT difference text)
LANGUAGE plpgsql AS $$
DECLARE
    oddness float := (ARRAY[0, 0.01, 0.05, 0.15])[1 + seed % 4];
BEGIN
    PERFORM setseed(seed / 1e6);
    DELETE FROM jobs; DELETE FROM slots; DELETE FROM wanted;
    INSERT INTO jobs SELECT * FROM pg_temp.random_pool_ads(60, oddness);
    INSERT INTO slots SELECT * FROM pg_temp.random_pool_ads((ARRAY[9, 260, 600])[1 + seed % 3], oddness);
    INSERT INTO wanted TABLE pair_by_pair;
    ANALYZE jobs, slots, wanted;
    matches := count(*) FROM wanted;
    -- Up to eight jobs are matched pair by pair.
    difference := min(d) FROM unnest(ARRAY[NULL, 1, 3]) per_job, unnest(ARRAY[60, 1 + seed % 9]) last_job,
                              pg_temp.differences(per_job, last_job) d;
END $$;

CREATE TEMP TABLE rounds AS SELECT * FROM generate_series(1, :rounds) seed, pg_temp.round(seed);

SELECT plan(2);
SELECT is_empty('SELECT * FROM rounds WHERE difference IS NOT NULL',
                'the matcher agrees with the evaluator');
SELECT cmp_ok((SELECT avg(matches) FROM rounds), '>', 500.0, 'the random pools have matches');
SELECT * FROM finish();
ROLLBACK;
