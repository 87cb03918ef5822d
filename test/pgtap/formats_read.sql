-- What the readers make of unusual text, and what they say of broken text.
\set QUIET on
BEGIN;
SELECT no_plan();

CREATE FUNCTION pg_temp.ads(dump text) RETURNS text
    RETURN array_to_string(ARRAY(SELECT classad_read(dump)::text), ' ');
CREATE FUNCTION pg_temp.xml(value text) RETURNS text RETURN format('<c><a n="a">%s</a></c>', value);

SELECT is(pg_temp.ads(dump), ads, description) FROM (VALUES
    (E' \n# nothing\n', '', 'no ads'),
    (E'[]', '', 'an empty array as jq writes it'),
    (E'[\n]\n{\n}\n<classads>\n</classads><classads/>', '', 'empty lists as HTCondor writes them'),
    (E'[ ] [] {} <c/>', '[ ] [ ] [ ] [ ]', 'empty ads'),
    (E'a = 1\n\uFEFFb = 2', '[ a = 1 ] [ b = 2 ]', 'a byte order mark starts another file'),
    (E'-- Schedd: x\n[{"a": 1}][{"a": 2}]', '[ a = 1 ] [ a = 2 ]', 'a title, and two arrays'),
    (E'a = "x\n\n*** y\nZ=1\n"\nb = 2', '[ a = "x\n\n*** y\nZ=1\n"; b = 2 ]', 'lines in a string'),
    (E'a = "x\r\ny"\r\n', '[ a = "x\ny" ]', 'CR LF in a string is a line end'),
    (E'a = 1 # it''s "\n\nb = 2 // "\n\nc = 3', '[ a = 1 ] [ b = 2 ] [ c = 3 ]', 'quotes in comments'),
    (E'[a = "]" /* ] */; '']'' = 1 // ]\n]', $$[ ']' = 1; a = "]" ]$$, 'brackets that close nothing'),
    ('{"a": [1, 1.0, 1e2, 18446744073709551616]}', '[ a = { 1, 1.0, 100.0, 1.8446744073709552e+19 } ]',
     'numbers in JSON'),
    ('{"a": "/Expr(", "b": "/Expr(1)/ "}', '[ a = "/Expr("; b = "/Expr(1)/ " ]', 'not quite expressions'),
    (pg_temp.xml(E'<s>é\001&#233;\\377<![CDATA[</c>]]><!-- </c> --></s>'), '[ a = "é\001é\377</c>" ]',
     'raw bytes, references and sections in XML'),
    (pg_temp.xml('<l><r>-INF</r><at>2024-01-02T03:04:05Z</at><rt>1+00:00:00</rt></l>'),
     '[a = {real("-INF"), absTime("2024-01-02T03:04:05Z"), relTime("1+00:00:00")}]'::classad::text,
     'infinity and times in XML')
) AS cases (dump, ads, description);

SELECT throws_like(format('SELECT count(*) FROM classad_read(%L)', dump), 'invalid dump ' || message, message)
FROM (VALUES
    (E'a = 1\n\nb = "é" +\n', 'in ad 2 at line 3, column 10: expected an expression'),
    (E'Monday''s slots\na = 1', 'in ad 1 at line 1, column 7: expected "=" after the attribute name'),
    (E'a = "x\nb = "#y"\n', 'in ad 1 at line 1, column 5: expected a closing quote%next line%'),
    (E'a = 1\n\nb = "x', 'in ad 2 at line 3, column 5: expected a closing quote%'),
    (E'a = 1 # x\rb = 2', 'in ad 1 at line 1, column 10: expected lines that end in LF or CR LF'),
    (E'# x\ra = 1\r', 'at line 1, column 4: expected lines that end in LF or CR LF'),
    (E'a = 1\r# x\rb = 2', 'in ad 1 at line 1, column 6: expected lines that end in LF or CR LF'),
    ('[a = 1] [b = (2]', 'in ad 2 at line 1, column 16: expected an operator or ")"'),
    ('{[a = 1],', 'after ad 1 at line 1, column 10: expected another ad, or "}"%'),
    ('[{"a": 1}', 'after ad 1 at line 1, column 10: expected another object, or "]"%'),
    ('[{"a": 1}, 2]', 'after ad 1 at line 1, column 12: expected another object%'),
    ('[{"a": 1}, {"a": 1', 'in ad 2 at line 1, column 19: expected the rest of the JSON object'),
    ('{"a" 1}', 'in ad 1 at line 1, column 6: expected ":"'),
    ('{"": 1}', 'in ad 1 %: expected an attribute name'),
    ('{"a": "\u0000"}', 'in ad 1 at line 1, column 7: expected a string without a zero byte'),
    ('{"a": "\/Expr(1 +)\/"}', 'in ad 1 %: expected an expression'),
    ('<classads><c></c>', 'after ad 1 at line 1, column 18: expected "<c>" or "</classads>"'),
    ('<html>', 'at line 1, column 1: expected "<classads>" or "<c>"'),
    ('<!DOCTYPE c [<!ENTITY e "x">]><c/>', 'at line 1, column 1: %no declarations%'),
    ('<c><a n="a"><i>1</i>', 'in ad 1 %: expected a closing tag'),
    (pg_temp.xml('<s>&e;</s>'), 'in ad 1 at line 1, column 16: %undefined entity'),
    (pg_temp.xml('<s>\0</s>'), 'in ad 1 %: expected a string without a zero byte'),
    (pg_temp.xml('<i>1.5</i>'), 'in ad 1 at line 1, column 13: expected a number%'),
    (pg_temp.xml('<i>1</i><i>2</i>'), 'in ad 1 at line 1, column 21: expected a closing tag'),
    (pg_temp.xml('<x/>'), 'in ad 1 %: expected the tag of a value%'),
    (pg_temp.xml('<b/>'), 'in ad 1 %: expected v="t" or v="f"'),
    (pg_temp.xml('1'), 'in ad 1 %: expected a tag'),
    (pg_temp.xml(''), 'in ad 1 %: expected a value in this attribute')
) AS cases (dump, message);

SELECT is(text::classad::text, ad, 'input ' || to_json(text)) FROM (VALUES
    ('a = 1', '[ a = 1 ]'), ('{[a = 1]}', '[ a = 1 ]'), ('[{"a": 1}]', '[ a = 1 ]'),
    ('<classads><c><a n="a"><i>1</i></a></c></classads>', '[ a = 1 ]'), ('[]', '[ ]'), (E'{\n}', '[ ]')
) AS cases (text, ad);

SELECT throws_ok($$SELECT ''::classad$$, '22P02',
                 'invalid ClassAd at line 1, column 1: expected an ad; an empty one is written []');
SELECT throws_like($$SELECT E'a = 1\n\nb = 2'::classad$$, '%line 3, column 1%classad_read()%');
SELECT throws_ok($$SELECT '1 +'::classad_expr$$, '22P02',
                 'invalid ClassAd expression at line 1, column 4: expected an expression');

CREATE FUNCTION pg_temp.detail(expression text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    detail text;
BEGIN
    RETURN expression::classad_expr;
EXCEPTION WHEN invalid_text_representation THEN
    GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL;
    RETURN detail;
END $$;
SELECT is(pg_temp.detail(format('"%1$s" 1 "%1$s"', repeat('東', 1000))),
          format('Near: %1$s" 1 "%1$s', repeat('東', 12)), 'an excerpt is short, and whole characters');

-- The reader remembers lines from earlier ads.
SELECT is(pg_temp.ads(E'Note = "first\none"\n\nNote = "first\ntwo"\n\nLimit = 1 /* a\n*/ + 1\n\nLimit = 1 /* a\n*/ + 2\n'),
          '[ Note = "first\none" ] [ Note = "first\ntwo" ] [ Limit = 1 + 1 ] [ Limit = 1 + 2 ]',
          'a line that runs on is read anew');
SET LOCAL TimeZone = 'Asia/Dubai';
SELECT alike(pg_temp.ads(E'Due = absTime("2020-01-02T03:04:05")\n'), '%+04:00%', 'a time is read in its zone');
SET LOCAL TimeZone = 'Asia/Tokyo';
SELECT alike(pg_temp.ads(E'Due = absTime("2020-01-02T03:04:05")\n'), '%+09:00%', 'and anew in another');
RESET TimeZone;
SELECT is_empty($$
    SELECT FROM classad_read((SELECT string_agg(format(E'Kind = "kind %s"\nSerial = %s\n', n % 7, n), E'\n' ORDER BY n)
                              FROM generate_series(1, 300000) AS n)) WITH ORDINALITY AS dump (ad, n)
    WHERE ad <> format('[Kind = "kind %s"; Serial = %s]', n % 7, n)::classad $$,
                'more lines than it can remember');
SELECT throws_ok($$SELECT repeat(format(E'a = "%s"\n', repeat('x', 1000)), 17000)::classad$$, '54000', NULL,
                 'remembered lines count toward the limit');

-- An ad of this height, in each format.
CREATE FUNCTION pg_temp.nested(height int) RETURNS SETOF text LANGUAGE sql AS $$
    SELECT format(ad, repeat(opening, height - 2) || leaf || repeat(closing, height - 2))
    FROM (VALUES ('a = %s', '{', '1', '}'), ('[a = %s]', '{', '1', '}'), ('{"a": %s}', '[', '1', ']'),
                 ('{"a": "/Expr(%s)/"}', '{', '1', '}'), (pg_temp.xml('%s'), '<l>', '<i>1</i>', '</l>'))
        AS formats (ad, opening, leaf, closing)
$$;
CREATE TEMP TABLE past_limits AS
SELECT pg_temp.nested(1001) AS ad
UNION ALL SELECT pg_temp.nested(100000)
UNION ALL SELECT format(ad, repeat('x', 16 * 1024 * 1024 - 8))
          FROM unnest(ARRAY['a = "%s"', '[a = "%s"]', '{"a": "%s"}', pg_temp.xml('<s>%s</s>')]) AS ad;

SELECT lives_ok(format('SELECT %L::classad', ad), 'as deep as may be: ' || left(ad, 16))
FROM pg_temp.nested(1000) AS ad;
SELECT throws_ok(format('SELECT %L::classad', ad), '54000', NULL, 'past a limit: ' || left(ad, 16))
FROM past_limits;

SELECT current_setting('server_version_num')::int >= 160000 AS has_soft_errors \gset
\if :has_soft_errors
SELECT ok(NOT pg_input_is_valid(ad, 'classad'), 'a soft error: ' || left(ad, 16))
FROM (TABLE past_limits UNION ALL
      VALUES (''), ('a ='), ('[a]'), ('[a=1][a=2]'), ('{"a"}'), ('{"a": "\u0000"}'), ('<c>')) AS broken;
SELECT ok(NOT pg_input_is_valid('1 +', 'classad_expr'), 'a soft error in an expression');
\endif

SELECT finish();
ROLLBACK;
