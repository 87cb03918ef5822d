-- What the recorded cases cannot hold: the clock, zones, the host, and where we differ on purpose.
\set QUIET on
BEGIN;
SELECT no_plan();

CREATE FUNCTION pg_temp.gives(expr text, expected text) RETURNS text
RETURN is(classad_eval('[a = 1]', expr::classad_expr, '[Cap = 9; Devices = {[Cap = 7]}]')::text, expected, expr);

SET LOCAL TimeZone = 'America/Chicago';
SET LOCAL classad.now = '2024-07-04 17:30:15+00';
SELECT pg_temp.gives(expr, expected) FROM (VALUES
    ('time()', '1720114215'),
    ('CurrentTime', '1720114215'),
    ('currentTime()', 'absTime("2024-07-04T12:30:15-05:00")'),
    ('absTime()', 'absTime("2024-07-04T12:30:15-05:00")'),
    ('dayTime()', 'relTime("12:30:15")'),
    ('timeZoneOffset()', 'relTime("-05:00:00")'),
    ('formatTime()', '"Thu Jul  4 12:30:15 2024"'),
    ('formatTime(0, "%F %R %Z %z %s %%s")', '"1969-12-31 18:00 CST +0000 0 %s"'),
    ('absTime(0)', 'absTime("1969-12-31T18:00:00-06:00")'),
    ('absTime("2024-01-15 08:00")', 'absTime("2024-01-15T08:00:00-06:00")'),
    ('absTime("2024-07-15 08:00")', 'absTime("2024-07-15T08:00:00-05:00")'),
    ('eval("absTime(\"2024-07-15\")")', 'absTime("2024-07-15T00:00:00-05:00")'),
    ('getHours(absTime("2024-07-04T12:00:00+09:00"))', '22'),
    ('splitTime(absTime("2024-07-04T12:00:00+09:00")).Hours', '12'),
    ('splitTime(time()).Offset', '-18000')) AS cases (expr, expected);
SELECT is(classad_text_at('2024-07-04 17:30:15+00', '[]', 'formatTime(time(), "%R %Z")'), '17:30 UTC',
          'the immutable forms use UTC');

SET LOCAL TimeZone = 'UTC';
SELECT pg_temp.gives(expr, expected) FROM (VALUES
    -- Nothing is read from the server.
    ('userHome("root")', 'undefined'),
    ('userHome("root", "/tmp")', '"/tmp"'),
    ('userMap("groups", "root")', 'undefined'),
    ('userMap("groups", "root", "a", "b")', '"b"'),
    ('debug(a + 1)', '2'),
    -- HTCondor's defects.
    ('int(real("NaN"))', 'error'),
    ('round(1e19)', 'error'),
    ('int("9007199254740993")', '9007199254740993'),
    ('stringListSum("9007199254740993, 2")', '9007199254740995'),
    ('stringListMax("-4,-9")', '-4'),
    ('pow(-3, 3)', '-27'),
    ('pow(3, 39)', '4052555153018976267'),
    ('quantize(-7, 3)', '-6'),
    ('quantize(-9223372036854775807 - 1, -1)', '-9223372036854775808'),
    ('substr("abc", 4294967296)', '""'),
    ('interval(-9223372036854775807 - 1)', '"-106751991167300+15:30:08"'),
    ('getYear(absTime(4102444800))', '2100'),
    ('relTime(strcat("1:", "30"))', 'relTime("01:30")'),
    ('relTime(real("INF"))', 'error'),
    ('absTime(strcat("2024-", "01-02"))', 'absTime("2024-01-02T00:00:00-00:00")'),
    ('anyCompare("==", {undefined, 1}, 1)', 'true'),
    ('replaceAll("x*", "axb", "-")', '"-a--b-"'),
    ('stringListSubsetMatch(",", "a")', 'true'),
    ('VERSIONGE("8.10", "8.9")', 'true'),
    ('evalInEachContext(Cap + 0, Devices)', '{ 7 }'),
    ('evalInEachContext(Cap, Devices)', '{ 9 }'),
    ('formatTime(0, "%2000d")', 'error'),
    ('regexp("(*UTF)a", "a")', 'error')) AS cases (expr, expected);

SELECT is(time::text::classad_expr, time, 'reads back: ' || expr)
FROM unnest(ARRAY['absTime(0, 61)', 'absTime(1e12)', 'absTime(-1e12, -3600)', 'absTime(0, 400000)',
                  'absTime(0) + relTime(9e18)', 'relTime(1.0 / 3)', 'relTime(-1e-300)', 'relTime(5e-324)',
                  'relTime(59.99999999)', 'relTime(1.7e308)', 'relTime(123456789012345678)']) AS expr,
     classad_eval('[]', expr::classad_expr) AS time;

SELECT is(array_agg(DISTINCT n), '{0,1,2}', 'random() draws anew for each row')
FROM (SELECT classad_int('[]', 'random(3)') AS n FROM generate_series(1, 300) OFFSET 0) drawn;
SELECT is(classad_int_at(now(), '[]', 'random(3)'), NULL, 'random() is error in the immutable forms');

SELECT is(count(*), 6000::bigint, 'patterns answer alike when they are new, hot and evicted')
FROM generate_series(1, 6000) AS n,
     format('replace("^(a+)%s$", "aa%1$s", "\\1") == "aa"', CASE WHEN n % 2 = 0 THEN n ELSE 0 END) AS expr
WHERE '[]' @@ expr::classad_expr;

SELECT finish();
ROLLBACK;
