-- No expression takes long, whatever it asks for.
\set QUIET on
BEGIN;
SELECT no_plan();

-- a0 has the first value, and each of the others is made by the step from the one before it.
CREATE FUNCTION pg_temp.chain(first text, step text, length integer) RETURNS classad
RETURN (SELECT format('[a0 = %s; %s]', first,
                      string_agg(format('a%s = %s', n, format(step, 'a' || n - 1)), '; '))::classad
        FROM generate_series(1, length) AS n);

-- The time allows for a busy machine. Without the limits these would take hours.
CREATE FUNCTION pg_temp.ends_as(ad classad, expr text, expected text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    started timestamptz := clock_timestamp();
    result text := classad_eval(ad, expr::classad_expr);
    took interval := clock_timestamp() - started;
BEGIN
    RETURN is(CASE WHEN took < '3 s' THEN result ELSE took::text END, expected, expr);
END $$;

SELECT pg_temp.ends_as(pg_temp.chain(first, step, length), expr, expected) FROM (VALUES
    ('1', '%1$s + %1$s', 15, 'a15', '32768'),
    ('1', '%1$s + %1$s', 60, 'isError(a60)', 'error'),
    ('"ab"', 'strcat(%1$s, %1$s)', 40, 'size(a40)', 'error'),
    ('"ab"', 'replace(".*", %s, "\\0\\0")', 15, 'size(a15)', '65536'),
    ('"ab"', 'replace(".*", %s, "\\0\\0")', 40, 'size(a40)', 'error'),
    ('"\\"', 'string(split(%s))', 40, 'size(a40)', 'error'),
    ('"''"', 'listToArgs({%s})', 40, 'size(a40)', 'error'),
    ('1', 'countMatches(%s > 0, {[], []})', 60, 'a60', 'error'),
    ('x', '%1$s + %1$s', 60, 'unresolved(a60)', 'error'),
    ('eval("a0")', '%s', 1, 'a1', 'error'),
    ('countMatches(a0, {[], []})', '%s', 1, 'a1', 'error')) AS cases (first, step, length, expr, expected);

CREATE TEMP TABLE large AS
SELECT format('[short = "%s!"; long = "%s"; items = "%s"; settings = "%s"]',
              repeat('a', 40), repeat('a', 10000000), repeat('1,', 1000000),
              (SELECT string_agg(n * 4999 % 100003 || '=', ' ') FROM generate_series(1, 300000) AS n)
       )::classad AS ad;

SELECT pg_temp.ends_as(ad, expr, expected) FROM large, (VALUES
    ('regexp("^(a+)+$", short)', 'error'),
    ('isError(regexp("^(a|a)*$", short))', 'error'),
    ('regexp("^(a|a)*$", substr(short, 28))', 'false'),
    ('regexpMember("^(a|a)*$", split(replaceAll("a", substr(long, 0, 999), strcat(substr(short, 28), " "))))', 'error'),
    ('regexp("^a*$", long)', 'true'),
    ('regexp("a*[bc]", long)', 'error'),
    ('regexp("(a|b)*[cd]", long)', 'error'),
    ('regexp("(?i)^(a*)\\1[bc]", long)', 'error'),
    ('regexp("(?:1,)*1{60000}", items)', 'error'),
    ('regexp(long, "a")', 'error'),
    ('replaceAll("a", long, "", "i")', 'error'),
    ('replaceAll("a", short, long)', 'error'),
    ('join(long, split(items))', 'error'),
    ('stringListSize(items)', '1000000'),
    ('stringListSum(items)', 'error'),
    ('stringListSubsetMatch(items, items)', 'error'),
    ('stringListMember("a", long, items)', 'false'),
    ('mergeEnvironment(settings)', 'error'),
    ('versioncmp(long, long)', '0'),
    ('formatTime(0, long)', 'error'),
    ('formatTime(0, "%2000000000Y")', 'error'),
    ('eval(long)', 'error')) AS cases (expr, expected);

SELECT finish();
ROLLBACK;
