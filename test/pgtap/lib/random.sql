-- Random ClassAd text in new syntax. Call setseed() first, so that a failure can be repeated.
-- With "awkward", names and strings hold what quoting and escaping could get wrong.

CREATE FUNCTION pg_temp.pick(VARIADIC choices text[]) RETURNS text LANGUAGE sql AS $$
    SELECT choices[1 + floor(random() * cardinality(choices))::int]
$$;

CREATE FUNCTION pg_temp.up_to(most int) RETURNS int LANGUAGE sql AS $$
    SELECT floor(random() * (most + 1))::int
$$;

CREATE FUNCTION pg_temp.random_name(awkward boolean) RETURNS text LANGUAGE sql AS $$
    SELECT CASE WHEN awkward AND random() < 0.1
        THEN pg_temp.pick('mEmOrY', $q$'true'$q$, $q$'a.b-c'$q$, $q$'1st'$q$, $q$'two words'$q$,
                          $q$'it\'s'$q$, $q$'a = 1 #'$q$, $q$'é'$q$, $q$'"'$q$, $q$'a\nb'$q$)
        ELSE pg_temp.pick('a', 'b', 'c', 'Cpus', 'Memory', 'Owner') END
$$;

CREATE FUNCTION pg_temp.random_string(awkward boolean) RETURNS text LANGUAGE sql AS $$
    SELECT format('"%s"', string_agg(CASE WHEN awkward AND random() < 0.5
        THEN pg_temp.pick('\\', '\"', '''', ' ', '\t', '\001', '\177', 'é', '🙂', '#', '//', '/*', ']',
                          '}', '<c>', '&', '/Expr(1)/', pg_temp.pick('\nb = 1', '\r', '\377'))
        ELSE pg_temp.pick('x', 'X', 'y', '1') END, ''))
    FROM generate_series(1, pg_temp.up_to(3))
$$;

CREATE FUNCTION pg_temp.random_literal(awkward boolean) RETURNS text LANGUAGE sql AS $$
    SELECT CASE pg_temp.up_to(4 + 2 * awkward::int)
        WHEN 0 THEN pg_temp.pick('true', 'false', 'true', 'false', 'undefined', 'error')
        WHEN 1 THEN pg_temp.random_string(awkward)
        WHEN 2 THEN pg_temp.pick('0.0', '0.5', '1.0', '-2.5')
        WHEN 5 THEN ((random() - 0.5) * 10 ^ (pg_temp.up_to(50) - 25))::text
        WHEN 6 THEN pg_temp.pick('-0.0', '1e15', '-1e18', '1e19', '5e-324', '1.7976931348623157e308',
                                 'real("INF")', 'real("-INF")', 'real("NaN")',
                                 '9223372036854775807', '-9223372036854775807',
                                 'absTime("2024-02-29T12:00:00+05:30")', 'relTime("1+02:03:04")')
        ELSE (pg_temp.up_to(6) - 2)::text END
$$;

CREATE FUNCTION pg_temp.random_expr(depth int, awkward boolean DEFAULT false) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    -- In a shape, each $ stands for an expression and each @ for a name.
    shape text := CASE WHEN depth = 0 OR random() < 0.2
        THEN pg_temp.pick('', '', '', '@', 'MY.@', 'TARGET.@')
        WHEN random() < 0.6
        THEN format('$ %s $', pg_temp.pick('&&', '||', '&&', '||', '==', '!=', '=?=', '=!=', '<', '<=',
                                           '>', '>=', '+', '-', '*', '/', '%', '&', '|', '^', '<<'))
        ELSE pg_temp.pick('($)', '($)', '!$', '- $', '~$', '$ ? $ : $', '($) ?: ($)', '{}', '{$, $}',
                          '{$, $}[$]', '[@ = $; @ = $]', '[@ = $].@', 'ifThenElse($, $, $)',
                          'isUndefined($)', 'strcat($, $)', 'member($, {$, $})') END;
BEGIN
    RETURN string_agg(CASE piece WHEN '' THEN pg_temp.random_literal(awkward)
                                 WHEN '$' THEN pg_temp.random_expr(depth - 1, awkward)
                                 WHEN '@' THEN pg_temp.random_name(awkward)
                                 ELSE piece END, '')
           FROM regexp_split_to_table(shape, '') AS piece;
END $$;

CREATE FUNCTION pg_temp.random_ad(depth int, awkward boolean DEFAULT false) RETURNS text
LANGUAGE sql AS $$
    SELECT format('[%s]', string_agg(format('%s = %s', pg_temp.random_name(awkward),
                                            pg_temp.random_expr(pg_temp.up_to(depth), awkward)), '; '))
    FROM generate_series(1, pg_temp.up_to(5))
$$;
