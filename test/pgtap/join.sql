-- The join node gives the rows that a nested loop over <=> gives.
BEGIN;
\ir lib/random_pool.sql
SET jit = off;

CREATE TEMP TABLE jobs (id bigint, ad classad, tag int, note text);
CREATE TEMP TABLE slots (LIKE jobs);

CREATE TEMP TABLE queries (name text, query text);
INSERT INTO queries VALUES
('inner', 'SELECT j.id, s.id, s.note, j.note FROM jobs j JOIN slots s ON j.ad <=> s.ad'),
('turned round', 'SELECT j.id, s.id FROM slots s JOIN jobs j ON s.ad <=> j.ad'),
('as a function', 'SELECT j.id, s.id FROM jobs j, slots s WHERE classad_matches(j.ad, s.ad)'),
('no columns', 'SELECT count(*) FROM jobs j, slots s WHERE j.ad <=> s.ad'),
('whole rows', 'SELECT j, s FROM jobs j, slots s WHERE j.ad <=> s.ad AND s.tag = 1 AND j.tag < 3'),
('other conditions', $$SELECT j.id, s.id, classad_rank(j.ad, s.ad) FROM jobs j JOIN slots s
    ON j.ad <=> s.ad AND j.tag <> s.tag AND classad_rank(s.ad, j.ad) >= 0$$),
('expressions', $$SELECT j.id, s.id FROM jobs j JOIN slots s
    ON CASE WHEN j.tag > 0 THEN j.ad END <=> coalesce(s.ad, '[Requirements = true]')$$),
('left', 'SELECT j.id, s.id, s.note FROM jobs j LEFT JOIN slots s ON j.ad <=> s.ad'),
('left, with a condition and a filter', $$SELECT j.id, s.id FROM jobs j LEFT JOIN slots s
    ON j.ad <=> s.ad AND j.tag < s.tag WHERE coalesce(s.tag, 0) <> 2$$),
('left, with a placeholder', $$SELECT j.id, s.* FROM jobs j
    LEFT JOIN (SELECT ad, 1 AS one, coalesce(tag, 9) FROM slots WHERE id % 3 = 0) s ON j.ad <=> s.ad$$),
('right', 'SELECT j.id, s.id FROM jobs j RIGHT JOIN slots s ON j.ad <=> s.ad'),
('semi', 'SELECT id FROM jobs j WHERE EXISTS (SELECT FROM slots s WHERE j.ad <=> s.ad)'),
('semi, with a condition', $$SELECT id FROM jobs j
    WHERE EXISTS (SELECT FROM slots s WHERE j.ad <=> s.ad AND s.id % 40 < j.tag)$$),
('anti', 'SELECT id FROM jobs j WHERE NOT EXISTS (SELECT FROM slots s WHERE j.ad <=> s.ad)'),
('anti, with a condition', $$SELECT id FROM slots s
    WHERE NOT EXISTS (SELECT FROM jobs j WHERE j.ad <=> s.ad AND s.tag < j.tag)$$),
('anti, as a left join', $$SELECT j.id, s.id FROM jobs j LEFT JOIN slots s ON j.ad <=> s.ad
    WHERE s.ad IS NULL$$),
('no slots', $$SELECT j.id, s.id FROM jobs j LEFT JOIN slots s ON j.ad <=> s.ad AND s.id * 0 < j.id * 0$$),
('two in a row', $$SELECT j.id, s.id, count(k.id) FROM jobs j LEFT JOIN slots s ON j.ad <=> s.ad AND s.tag = 0
    LEFT JOIN jobs k ON k.ad <=> s.ad WHERE j.id < 12 GROUP BY 1, 2$$),
('left, under a placeholder', $$SELECT n, x.* FROM generate_series(0, 4) n
    LEFT JOIN (SELECT j.id, j.tag, coalesce(s.tag, j.tag, 9) AS either, s.one FROM jobs j
               LEFT JOIN (SELECT *, 1 AS one FROM slots) s ON j.ad <=> s.ad) x ON x.tag = n$$),
('left joins that commute', $$SELECT j.id, s.id, k.id, coalesce(k.tag, 7) FROM jobs j
    LEFT JOIN (slots s LEFT JOIN jobs k ON k.ad <=> s.ad AND k.id < 4) ON j.ad <=> s.ad
    WHERE j.id < 9$$),
('left, under grouping sets', $$SELECT coalesce(s.tag, 9), j.tag, count(*) FROM jobs j
    LEFT JOIN slots s ON j.ad <=> s.ad GROUP BY CUBE (1, 2)$$),
('rescan with other jobs', $$SELECT n, (SELECT sum(j.id * s.id) FROM jobs j JOIN slots s ON j.ad <=> s.ad
    WHERE j.tag <> n) FROM generate_series(0, 3) n$$),
('rescan with other slots', $$SELECT n, (SELECT sum(j.id * s.id) FROM jobs j LEFT JOIN slots s
    ON j.ad <=> s.ad AND s.tag <> n) FROM generate_series(0, 3) n$$),
('rescan with another condition', $$SELECT n, (SELECT sum(j.id * s.id) FROM jobs j JOIN slots s
    ON j.ad <=> s.ad AND j.tag + s.tag > n) FROM generate_series(0, 3) n$$),
('rescan with another expression', $$SELECT n, (SELECT sum(j.id * s.id) FROM jobs j JOIN slots s
    ON j.ad <=> CASE WHEN s.tag <> n THEN s.ad END) FROM generate_series(0, 3) n$$),
('rescan before the end', $$SELECT n, (SELECT count(*) FROM (SELECT FROM jobs j JOIN slots s
    ON j.ad <=> s.ad WHERE j.tag <> n LIMIT 700 + n) few) FROM generate_series(0, 3) n$$);

CREATE FUNCTION pg_temp.plan_of(query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    plan text;
BEGIN
    EXECUTE 'EXPLAIN (ANALYZE, VERBOSE, FORMAT yaml) ' || query INTO plan;
    RETURN plan;
END $$;

CREATE FUNCTION pg_temp.rows_of(query text, node boolean, memory text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    digest text;
BEGIN
    PERFORM set_config('classad.enable_join', node::text, true),
            set_config('enable_nestloop', (NOT node)::text, true),
            set_config('classad.join_mem', memory, true);
    IF pg_temp.plan_of(query) LIKE '%ClassAd Join%' <> node THEN
        RAISE 'wrong plan for %', query;
    END IF;
    EXECUTE format('SELECT md5(array_agg(r::text ORDER BY r::text)::text) FROM (%s) r', query)
        INTO digest;
    RETURN digest;
END $$;

CREATE FUNCTION pg_temp.round(seed int) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    q record;
    wanted text;
BEGIN
    PERFORM setseed(seed / 1e6);
    DELETE FROM jobs; DELETE FROM slots;
    INSERT INTO jobs SELECT id, CASE WHEN id % 13 > 0 THEN ad END, nullif(id % 5, 4), 'job ' || id
        FROM pg_temp.random_pool_ads(40, 0.03);
    INSERT INTO slots SELECT id, CASE WHEN id % 17 > 0 THEN ad END, nullif(id % 5, 4), 'slot ' || id
        FROM pg_temp.random_pool_ads(300, 0.03);
    ANALYZE jobs, slots;
    FOR q IN TABLE queries LOOP
        wanted := pg_temp.rows_of(q.query, false, '1GB');
        RETURN NEXT is(pg_temp.rows_of(q.query, true, '1GB'), wanted, q.name);
        RETURN NEXT is(pg_temp.rows_of(q.query, true, '100kB'), wanted, q.name || ', in batches');
    END LOOP;
END $$;

SELECT no_plan();
SELECT pg_temp.round(seed) FROM generate_series(1, 3) seed;

SELECT matches(pg_temp.plan_of(query), 'Batches: ([2-9]|\d\d)', 'little memory makes batches')
FROM queries WHERE name = 'inner';

RESET enable_nestloop;
RESET classad.join_mem;
SELECT matches(pg_temp.plan_of(query), 'Slots: 283\s+Kinds of Job: \d+\s+Shared Clauses: \d+',
               'the planner picks the node by itself for: ' || name)
FROM queries WHERE name IN ('inner', 'left');
SELECT matches(pg_temp.plan_of(query), 'Join Type: "Anti"', 'and for an anti join')
FROM queries WHERE name = 'anti';

-- Before PostgreSQL 17 such a join is not offered to the node.
SELECT is(count(*), 0::bigint, 'a false condition on neither side leaves no rows')
FROM jobs j LEFT JOIN slots s ON j.ad <=> s.ad WHERE now() < '2000-01-01';
SELECT is((SELECT count(*) FROM jobs j JOIN slots s ON j.ad <=> s.ad WHERE now() > '2000-01-01'),
          (SELECT count(*) FROM jobs j JOIN slots s ON j.ad <=> s.ad), 'and a true one all');

DELETE FROM jobs; DELETE FROM slots;
INSERT INTO jobs (id, ad, tag)
SELECT n, '[Requirements = TARGET.N % 50 == 0]', n % 20 FROM generate_series(1, 2000) n;
INSERT INTO slots (id, ad, tag)
SELECT n, format('[N = %s; Requirements = true]', n)::classad, n % 20 FROM generate_series(1, 2000) n;
ANALYZE jobs, slots;
SELECT matches(pg_temp.plan_of(format('SELECT FROM jobs j WHERE %s (SELECT FROM slots s '
                                      'WHERE j.ad <=> s.ad AND j.%s = s.%2$s)', test, key)),
               node, format('%s with an equal %s is a %s', test, key, node))
FROM unnest('{EXISTS, NOT EXISTS}'::text[]) test,
     (VALUES ('tag', 'ClassAd Join'), ('id', '(Hash|Merge) Join')) AS cases (key, node);

-- No two slots have a clause in common, so that the index is larger than they are.
UPDATE slots SET ad = format('[Requirements = %s]', (
    SELECT string_agg(format('TARGET.a%s_%s =!= 1', id, n), ' && ') FROM generate_series(1, 20) n))::classad;
UPDATE jobs SET ad = '[Requirements = true]';
SET classad.join_mem = '2MB';
SET enable_nestloop = off;
DECLARE partners CURSOR FOR SELECT s.id FROM (TABLE jobs LIMIT 1) j LEFT JOIN slots s ON j.ad <=> s.ad;
MOVE 1 IN partners;
SELECT sum(total_bytes) AS first_batch FROM pg_backend_memory_contexts WHERE name = 'classad join' \gset
MOVE 1500 IN partners;
SELECT cmp_ok(sum(total_bytes), '<', :first_batch / 4.0, 'a large index makes the next batches smaller')
FROM pg_backend_memory_contexts WHERE name = 'classad join';
CLOSE partners;
RESET classad.join_mem;
RESET enable_nestloop;

-- Each slot's "s" comes to 400 kB.
DELETE FROM jobs; DELETE FROM slots;
INSERT INTO jobs (ad) VALUES ('[Requirements = size(TARGET.s) > 0]');
INSERT INTO slots (id, ad)
SELECT n, format('[a = "%s%s"; b = strcat(%s 1); s = strcat(%s 1); Requirements = true]',
                 repeat('x', 500), n, repeat('a,', 40), repeat('b,', 20))::classad
FROM generate_series(1, 100) n;
DECLARE pairs CURSOR FOR SELECT s.id FROM jobs j LEFT JOIN slots s ON j.ad <=> s.ad;
MOVE 100 IN pairs;
SELECT is(:ROW_COUNT, 100, 'slots whose attributes swell still match');
SELECT cmp_ok(sum(total_bytes), '<', 10e6, 'and are not kept swollen')
FROM pg_backend_memory_contexts WHERE name = 'classad join';
CLOSE pairs;

SELECT * FROM finish();
ROLLBACK;
