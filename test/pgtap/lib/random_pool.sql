-- Random pools for holding the matcher to the evaluator. They follow setseed().
--
-- Ads of one side share a few templates and differ in the literals, as real ones do, so that
-- clauses are lifted and columns swept. "oddness" is how often something unusual turns up.

CREATE FUNCTION pg_temp.one_of(VARIADIC choices text[]) RETURNS text LANGUAGE sql
    RETURN choices[1 + floor(random() * cardinality(choices))];

CREATE FUNCTION pg_temp.pool_number() RETURNS text LANGUAGE sql
    RETURN CASE WHEN random() < 0.6 THEN floor(random() * 5) ELSE floor(random() * 300) - 20 END;

CREATE FUNCTION pg_temp.pool_string() RETURNS text LANGUAGE sql
    RETURN format('"%s%s"', pg_temp.one_of('a', 'A', 'b'), floor(random() ^ 3 * 200));

CREATE FUNCTION pg_temp.pool_oddity() RETURNS text LANGUAGE sql
    RETURN pg_temp.one_of('undefined', 'error', 'true', 'false', '2.5', '0.0', '-0.0', '3.0', '"a0"',
        '""', '9007199254740993', '-9223372036854775807', '1e308', 'real("NaN")', 'real("-INF")',
        '{1, 2}', '{n1, TARGET.n2}', '[n1 = 2]', '{[n2 = 1], [s1 = "a0"]}', 'relTime(5)',
        '9007199254740992', '4503599627370497', '-9007199254740991', 'real("INF")', '1e-320',
        'absTime("2020-01-01T00:00:00Z")', 'absTime("2020-01-01T01:00:00+01:00")', 'MY', 'TARGET',
        'parent', 'root', '{MY,TARGET}', '{{1},{n1}}', '[a=TARGET.n1;n1=parent.n2]', '{}', '[]',
        '{"a0",undefined}', '{(1)}', '{-(1)}', '{1+1}', 'CurrentTime', 'toplevel.n1',
        '{relTime(3)}', '"A0"', '"\377"');

CREATE FUNCTION pg_temp.pool_reference(VARIADIC names text[]) RETURNS text LANGUAGE sql
    RETURN pg_temp.one_of('', '', 'MY.', 'TARGET.', 'TARGET.', 'TARGET.', 'other.')
        || pg_temp.one_of(VARIADIC names);

-- An expression of kind b(oolean), n(umber) or s(tring), with #n and #s where literals go.
CREATE FUNCTION pg_temp.pool_template(kind text, depth int, oddness float) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    form text;
    hole text;
BEGIN
    IF random() < oddness THEN
        kind := pg_temp.one_of('b', 'n', 's', 'odd', 'odd');
    END IF;
    IF depth <= 0 THEN
        RETURN CASE
            WHEN kind = 'odd' THEN pg_temp.pool_oddity()
            WHEN kind = 'b' THEN pg_temp.pool_reference('b1', 'HasVM')
            WHEN random() < 0.35 THEN '#' || kind
            WHEN kind = 'n' THEN pg_temp.pool_reference('n1', 'n2', 'Cpus', 'Memory', 'r1')
            ELSE pg_temp.pool_reference('s1', 'Name') END;
    END IF;
    form := CASE kind
        WHEN 'b' THEN pg_temp.one_of('@b && @b', '@b || @b', '@b || @b || @b',
            '@b && @b || @b && @b || @b', '!@b', '@n < @n',
            '@n <= @n', '@n > @n', '@n >= @n', '@n == @n', '@n != @n', '@n =?= @n', '@n =!= @n',
            '@s == @s', '@s != @s', '@s =?= @s', '@s =!= @s', '@s < @s', '@n =!= undefined',
            '@b ? @b : @b', '@b ?: true', '@b =!= false', 'isUndefined(@n)', '!isError(@b)',
            'regexp("^a[0-4]", @s)', 'stringListMember(@s, "a0,b0,A1")', 'member(@n, {0, 1, 2})',
            '@n < @n < @n', '@b == @b', '@b =?= @n', '@b =?= @b', '@n == @n == @n',
            '@n =?= @n =?= @b', '@n && @n', '!@n', '(@b || @b) =?= undefined',
            '(@b && @b) =?= error', '@n =?= "a0"', '@n != "a0"', '(@b ? @n : @b) =?= 1',
            '(@n ?: @b) =?= true', 'anyCompare("<", TARGET.L, @n)', 'member(@n, TARGET.L)',
            'member(@n, L)', 'identicalMember(@n,MY.L)', 'regexpMember("a",TARGET.L)',
            'isList(TARGET.L[@n])', 'member(@n, {@n, @n, @b})', 'anyCompare(">", {@n, L}, @n)',
            'countMatches(MY.Need, TARGET.Cards) >= 1', 'countMatches(TARGET.Need, Cards) > @n',
            '@n * @n =?= @n', '@b + @b =?= @n')
        WHEN 'n' THEN pg_temp.one_of('@n + @n', '@n - @n - @n', '@n * @n', '@n / @n', '@n / @n / @n',
            '@n % @n', '-@n', '+@n', '@n & @n', '@n ?: @n', '@n ? : @n', 'ifThenElse(@b, @n, @n)',
            '@b * 100', 'size(@s)', 'int(@n)', '@n * 0.5', '@b + @b', '@b / @b', '@b % @n', '-@b',
            '-(@b ? @n : @b)', '@n / (@b ? @n : 2.0)', '(@n ?: 0.5) / @n',
            '@n * 4503599627370497 % @n', '@n * 3002399751580331 / @n', '1.0 / (@n * 0)',
            '@n / @n / 2.0', '@n ? @n : @n', '@n || @n', 'sum(TARGET.L)', 'max(L)', 'TARGET.L[@n]',
            'size(TARGET.L)', 'size(MY)', '(@b ? TARGET.L : MY.L)[0]', 'sum(@b ? TARGET.L : L)',
            '(@b ? MY : TARGET)["n1"]', '(@b ? MY : TARGET).n1', 'size(string(TARGET.L))',
            'TARGET.AvailableGPUs[0].x', 'sum(TARGET.ChildCpus)',
            'sum(evalInEachContext(n2,Devices))', 'size(unresolved(Start))',
            'size(join(",",TARGET.L))', 'TARGET.RunningJobs[0].x', 'size(string(TARGET))',
            'time() % 7', 'size(unparse(TARGET.n1))', 'TARGET.MY.n1', 'self.parent.n1',
            'pow(@n,@n)', 'max({@n, @n})', 'quantize(@n, {2, @n})', 'countMatches(Need, TARGET.Cards)')
        WHEN 's' THEN pg_temp.one_of('strcat(@s, @n)', 'substr(@s, 0, 2)', 'toLower(@s)',
            'split(@s, "0")[0]', '@s ?: @s', '@b ? @s : @s')
        ELSE pg_temp.one_of('TARGET[@s]', 'TARGET["n1"]', 'size(TARGET)', 'sum({@n, @n})',
            '{@n, @b}[@n]', 'sum(TARGET.n1)', 'countMatches(n2 > 0, TARGET.Devices)',
            'countMatches(MY.b1, Devices)', 'sum(Devices.n2)', '[x = @n].x', 'eval("TARGET.n1")',
            'TARGET.Requirements', 'TARGET.Rank', 'TARGET.TARGET.n1', '.n1', 'TARGET.CurrentTime > 0',
            'unparse(n1)', 'nosuch(@n)', 'isError({n1}[0])', 'splitTime(relTime(1 * @n))["Seconds"]')
        END;
    LOOP
        hole := substring(form FROM '@[bns]');
        EXIT WHEN hole IS NULL;
        form := overlay(form PLACING pg_temp.pool_template(right(hole, 1),
                            depth - 1 - (random() < 0.4)::int, oddness)
                        FROM strpos(form, hole) FOR 2);
    END LOOP;
    RETURN '(' || form || ')';
END $$;

CREATE FUNCTION pg_temp.pool_fill(template text, oddness float) RETURNS text LANGUAGE sql
    RETURN (SELECT string_agg(CASE WHEN n = 1 THEN part
                                   WHEN random() < oddness THEN pg_temp.pool_oddity()
                                   WHEN part LIKE 'n%' THEN pg_temp.pool_number()
                                   ELSE pg_temp.pool_string() END
                              || CASE WHEN n = 1 THEN '' ELSE substr(part, 2) END, '' ORDER BY n)
            FROM string_to_table(template, '#') WITH ORDINALITY parts (part, n));

-- An attribute, or with some luck none, or one that refers to others of either ad.
CREATE FUNCTION pg_temp.pool_attribute(name text, usual text, oddness float) RETURNS text
LANGUAGE sql RETURN CASE
    WHEN random() < oddness THEN ''
    WHEN random() < oddness THEN
        format('%s = %s;', name, pg_temp.pool_template(pg_temp.one_of('b', 'n', 's'), 1, oddness))
    ELSE format('%s = %s;', name, usual) END;

CREATE FUNCTION pg_temp.random_pool_ads(ad_count int, oddness float)
RETURNS TABLE (id bigint, ad classad) LANGUAGE plpgsql AS $$
DECLARE
    clauses text[] := ARRAY(SELECT pg_temp.pool_template('b', 1 + n % 3, oddness)
                            FROM generate_series(1, 5) n);
    ranks text[] := ARRAY(SELECT pg_temp.pool_template('n', n, oddness) FROM generate_series(0, 3) n);
BEGIN
    FOR n IN 1 .. ad_count LOOP
        id := n;
        -- The others repeat the ad before, but for something that is seldom read.
        IF n = 1 OR random() < 0.8 THEN
            ad := pg_temp.pool_fill(concat('[',
                pg_temp.pool_attribute('Requirements', pg_temp.one_of(
                    'true', pg_temp.one_of(VARIADIC clauses), pg_temp.one_of(VARIADIC clauses),
                    pg_temp.one_of(VARIADIC clauses) || ' && Start',
                    pg_temp.pool_template('b', 2, oddness)), oddness),
                pg_temp.pool_attribute('Start', pg_temp.one_of(VARIADIC clauses), oddness),
                pg_temp.pool_attribute('Rank', pg_temp.one_of(VARIADIC ranks), oddness),
                pg_temp.pool_attribute('n1', '#n', oddness),
                pg_temp.pool_attribute('n2', floor(random() * 3)::text, oddness * 4),
                pg_temp.pool_attribute('Cpus', floor(random() * 4)::text, oddness),
                pg_temp.pool_attribute('Memory', floor(random() * 1000)::text, oddness),
                pg_temp.pool_attribute('r1', floor(random() * 400) || '.5', oddness),
                pg_temp.pool_attribute('s1', pg_temp.one_of('"a0"', '"A0"', '"n1"'), oddness),
                pg_temp.pool_attribute('Name', '#s', oddness),
                pg_temp.pool_attribute('b1', (random() < 0.7)::text, oddness),
                pg_temp.pool_attribute('HasVM', 'true', 0.3 + oddness),
                pg_temp.pool_attribute('L', pg_temp.one_of('{1,2}', '{#n,n1}', '{n2,TARGET.n2}',
                    '{Cpus,MY.Memory}', '({1,n1})', 'split("a0 b")', '{TARGET.L[1],2}', 'TARGET.L',
                    '{{n1}}', '{[x=n1].x}', '{eval("n2")}'), oddness),
                pg_temp.pool_attribute('AvailableGPUs', '{[x=n1+TARGET.n2]}', oddness),
                pg_temp.pool_attribute('RunningJobs', '{[x=n1?:TARGET.n2]}', oddness),
                pg_temp.pool_attribute('Devices', '{[n2 = #n], [b1 = n1 > 1]}', oddness),
                -- As a slot lists its GPUs, by names that an ad of the other side may have too.
                replace('Cards = {card@, card0}; card@ = [x = #n];', '@', floor(random() * 30)::text),
                pg_temp.pool_attribute('card0', '[x = 2]', 0.8),
                pg_temp.pool_attribute('Need', pg_temp.one_of('x > 1', 'x > 1', 'x < n2', 'x > 2 || y'), oddness),
                pg_temp.pool_attribute('y', 'true', 0.7),
                CASE WHEN random() < oddness / 4 THEN
                    pg_temp.one_of('MY', 'TARGET', 'CurrentTime', 'other', 'self', 'parent',
                        'root') || pg_temp.one_of(' = [n1 = 1];', '=undefined;', '=3;',
                        '=TARGET;') END,
                ']'), oddness / 2);
        ELSE
            ad := rtrim(ad::text, ']') || format('; a0 = %s ]', n % 2);
        END IF;
        RETURN NEXT;
    END LOOP;
END $$;
