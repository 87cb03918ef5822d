-- classad_explain and classad_fixes agree with <=> on random pools.
BEGIN;
\ir lib/random_pool.sql
SET classad.enable_join = off;
SET jit = off;

CREATE TEMP TABLE jobs (id bigint, ad classad);
CREATE TEMP TABLE slots (id bigint, ad classad);
CREATE TEMP TABLE findings (seed int, kind text, got bigint, wanted bigint, job classad);

CREATE FUNCTION pg_temp.round(seed int) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    oddness float := (ARRAY[0, 0.01, 0.05, 0.15])[1 + seed % 4];
BEGIN
    PERFORM setseed(seed / 1e6);
    DELETE FROM jobs; DELETE FROM slots;
    INSERT INTO jobs SELECT * FROM pg_temp.random_pool_ads(20, oddness);
    INSERT INTO slots SELECT * FROM pg_temp.random_pool_ads((ARRAY[4, 12, 40])[1 + seed % 3], oddness);

    CREATE TEMP TABLE pairs AS
    SELECT j.id, j.ad, j.ad <=> s.ad AS matches, obstacles
    FROM jobs j, slots s,
         LATERAL (SELECT count(*) FILTER (WHERE matched = 0) AS obstacles
                  FROM classad_explain(j.ad, 'SELECT * FROM slots WHERE id = ' || s.id)) e;
    INSERT INTO findings
    SELECT seed, 'pair', (obstacles = 0)::int, matches::int, ad FROM pairs
    UNION ALL
    SELECT seed, 'job clause', e.matched,
           (SELECT count(*) FROM slots s WHERE classad_bool(j.ad, e.clause::classad_expr, s.ad)), j.ad
    FROM jobs j, classad_explain(j.ad, 'slots') e WHERE side = 'job'
    UNION ALL
    SELECT seed, 'only obstacle', sum(only_obstacle),
           (SELECT count(*) FROM pairs p WHERE p.id = j.id AND obstacles = 1), j.ad
    FROM jobs j, classad_explain(j.ad, 'slots') GROUP BY j.id, j.ad HAVING max(variants) = 1
    UNION ALL
    SELECT seed, 'fix', f.matched, (SELECT count(*) FROM slots s WHERE (j.ad || change) <=> s.ad), j.ad
    FROM jobs j, classad_fixes(j.ad, 'slots') f;
    DROP TABLE pairs;
END $$;

SELECT count(pg_temp.round(seed)) FROM generate_series(1, 36) seed \g /dev/null

SELECT plan(6);
SELECT is_empty(format('SELECT * FROM findings WHERE kind = %L AND got <> wanted LIMIT 3', kind),
                kind || ': as by plain evaluation')
FROM unnest(ARRAY['pair', 'job clause', 'only obstacle', 'fix']) kind;
SELECT cmp_ok((SELECT sum(wanted) FROM findings WHERE kind = 'pair'), '>', 500.0, 'pairs match');
SELECT cmp_ok((SELECT count(*) FROM findings WHERE kind = 'fix'), '>', 200::bigint, 'there are fixes');
SELECT * FROM finish();
ROLLBACK;
