-- The planner's estimates come from a sample, within a budget.
BEGIN;
SELECT no_plan();

CREATE FUNCTION pg_temp.estimate(query text) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    plan jsonb;
BEGIN
    EXECUTE 'EXPLAIN (FORMAT json) ' || query INTO plan;
    RETURN plan #> '{0, Plan, Plan Rows}';
END $$;

-- To evaluate a0 is to follow a million references.
CREATE TEMP TABLE ads AS
SELECT format('[ N = %s; Requirements = TARGET.Wish =?= undefined || a0 < 0; a20 = 1; %s ]', n,
              (SELECT string_agg(format('a%s = a%s + a%2$s', i, i + 1), ';')
               FROM generate_series(0, 19) i))::classad AS ad
FROM generate_series(1, 200) n;
ANALYZE ads;

SELECT is(pg_temp.estimate('SELECT FROM ads WHERE ' || condition), rows, why) FROM (VALUES
    ($$ad @@ 'N <= 150'$$, 150, 'a constraint is tried on the sample'),
    ($$ad <=> '[Requirements = TARGET.N <= 50]'$$, 50, 'and so is a match'),
    ($$ad ? 'Wish'$$, 1, 'and a name'),
    ($$ad @@ 'a0 < 0'$$, 20, 'a constraint that no ad can afford gets the default'),
    ($$ad <=> '[Requirements = true; Wish = 1]'$$, 20, 'and so does such a match')
) AS cases (condition, rows, why);
SELECT cmp_ok(pg_temp.estimate($$SELECT FROM ads WHERE ad @@ 'a4 > 0 && N < 100'$$), '>', 150,
              'a dear one is tried on the first few ads only');

SELECT finish();
ROLLBACK;
