-- What the recorded cases cannot show: errors, limits, and where we differ from HTCondor.
\set QUIET on
BEGIN;
SET client_min_messages = warning;
SELECT no_plan();

CREATE FUNCTION pg_temp.a(config text, daemon text DEFAULT NULL) RETURNS text
    RETURN (SELECT value FROM classad_config(config, daemon) WHERE knob = 'A');

-- The line once for each n, with n for %1$s and n - 1 for %2$s.
CREATE FUNCTION pg_temp.lines(line text, count int) RETURNS text
    RETURN (SELECT string_agg(format(line || E'\n', n, n - 1), '') FROM generate_series(1, count) n);

SELECT is(pg_temp.a(config), value, about) FROM (VALUES
    (E'\uFEFFA = 1', '1', 'a byte order mark'),
    (E'B = 1\n\uFEFFA = $(B)', '1', 'one where two files were joined'),
    (E'# note\rB = 1\rA = $(B)\r', '1', 'carriage returns alone'),
    (E'A = 1 \\\r\r\n+ 2\r\r\n', '1 + 2', 'doubled carriage returns'),
    (E'A = 1 && \\\n# on weekdays\n2', '1 && 2', 'a comment within a continued line'),
    ('A = 1 \', '1', 'a continuation at the end'),
    ('A =', '', 'a knob set to nothing'),
    (E'A @=end\n1\n2\n@end', E'1\n2', 'a block keeps its line breaks'),
    (E'use SECURITY : Strong\nuse FEATURE : OAUTH, StartdCronOneShot(x, y)\nA = 1', '1',
     'templates without bearing'),
    (E'if false\ninclude : x\nuse NO : Such\nendif\nA = 1', '1', 'a branch not taken'),
    (E'warning : careful\n[section]\nA : 1', '1', 'old and harmless forms'),
    (E'B = $ENV(HOME)\nA = 1', '1', 'an unknown value does not hide the others'),
    ('A = $ENV(HOME)', NULL, 'no environment'),
    ('A = $RANDOM_INTEGER(1, 5)', NULL, 'no chance'),
    (E'B = time()\nA = $INT(B)', NULL, 'no clock'),
    ('A = "x@$(FULL_HOSTNAME)"', NULL, 'no facts about the host'),
    (E'A = 2 * $(NUM_CPUS)\nDETECTED_CPUS = 4\nNUM_CPUS = 8', '2 * 8', 'unless the text sets them'),
    (E'A = $ENV(HOME)\nA = 1', '1', 'a value that was replaced does not count')
) AS cases (config, value, about);

SELECT throws_ok(format('SELECT classad_config(%L)', config), state, 'configuration ' || message)
FROM (VALUES
    (E'\ninclude ifexist command : date', 'F0000',
     'line 2: "include" is not supported, since no file is opened and no command is run; put the included text here'),
    ('use POLICY : Desktp', 'F0000', 'line 1: there is no template "Desktp" in the category "POLICY"'),
    ('use POLCY : Desktop', 'F0000',
     'line 1: expected FEATURE, POLICY, ROLE or SECURITY after "use", not "POLCY"'),
    ('use POLICY : Want_Hold_If(A, 1)', 'F0000',
     'line 1: the template "Want_Hold_If" needs 3 or more arguments'),
    ('use POLICY : Preempt_If(A', 'F0000', 'line 1: expected ")" after the arguments of "Preempt_If"'),
    ('START true', 'F0000', 'line 1, knob START: expected "=" after the name'),
    ('START += x', 'F0000', 'line 1, knob START: expected "=" after the name'),
    ('A-B = 1', 'F0000', 'line 1: "A-B" is not a valid name for a knob'),
    (E'\nA @=end\n1\n@END', 'F0000', 'line 2, knob A: expected "@end" to close the block that starts here'),
    (E'if true\nA = 1', 'F0000', 'line 1: "if" has no "endif"'),
    ('endif', 'F0000', 'line 1: "endif" has no "if"'),
    (E'if true\nelse\nelif true\nendif', 'F0000', 'line 3: "elif" cannot follow "else"'),
    (E'if 1 < 2\nendif', 'F0000',
     'line 1: expected a boolean, a number, "defined NAME" or "version >= X.Y" as the condition, not "1 < 2"'),
    (E'if version > 23\nendif', 'F0000', 'line 1: expected a version such as 24.0 or 24.0.1, not "23"'),
    ('error : not on $(HOUR)', 'F0000', 'line 1: stopped by "error": "not on 3600"'),
    (E'A = $(B)\nB = 1 + $(A)', 'F0000', 'line 2, knob B: circular reference to $(A)'),
    ('A = $INT(A)', 'F0000', 'line 1, knob A: circular reference to $(A)'),
    (E'A = $INT(x)\nA = $(A) + 1', 'F0000', 'line 1, knob A: $INT() expected a number, not "x"'),
    ('A = $EVAL(min({1, 2}))', 'F0000',
     'line 1, knob A: $EVAL() expected an expression, not "min({1, 2}"; put the expression in a knob and name that'),
    ('A = $INT(1,%s)', 'F0000', 'line 1, knob A: $INT() expected a format such as %d, not "%s"'),
    ('A = $INT(1,%d%n)', 'F0000', 'line 1, knob A: $INT() expected a format such as %d, not "%d%n"'),
    ('A = $CHOICE(2, x, y)', 'F0000', 'line 1, knob A: $CHOICE() has no item number 2'),
    (E'if $ENV(HOME)\nendif', '0A000', 'line 1: $ENV() is not supported, since no environment is read')
) AS cases (config, state, message);

SELECT throws_ok(format('SELECT classad_config(%L)', config), '54000', NULL, about) FROM (VALUES
    (E'M0 = x\n' || pg_temp.lines('M%1$s = $(M%2$s)$(M%2$s)', 60), 'exponential text'),
    (pg_temp.lines('M%1$s = $(M%2$s)$(M%2$s)', 60), 'exponential work that yields nothing'),
    (E'A = x\n' || pg_temp.lines('A = $(A)$(A)', 60), 'a knob that doubles itself'),
    (E'M0 = 1\n' || pg_temp.lines('M%1$s = $INT(M%2$s)', 101), 'nested functions'),
    (pg_temp.lines('if true', 65), 'nested conditionals'),
    ('A = ' || repeat('$(A:(', 100000), 'macros that never close')
) AS cases (config, about);

SELECT is(length(pg_temp.a(pg_temp.lines('A = ($(A))', 50000))), 100000, 'a long run of appends');
SELECT is(count(*)::int, 50000, 'many knobs')
FROM classad_config(pg_temp.lines('K%s = $(HOUR)', 50000)) WHERE knob ~ '^K\d' AND value = '3600';

SELECT is(pg_temp.a(E'if $(IsNegotiator)\nA = $(SUBSYSTEM)\nendif', 'NEGOTIATOR'), 'NEGOTIATOR',
          'a condition can ask for the daemon');
SELECT results_eq(
    $$SELECT * FROM classad_config(E'STARTD.A = 1\nA = 2\nSCHEDD.A = 3', 'startd') WHERE knob ~ '\mA$'$$,
    $$VALUES ('A', '1'), ('SCHEDD.A', '3')$$, 'a daemon''s own knob comes once, without its prefix');
SELECT is_empty('SELECT classad_config(NULL)', 'no text, no rows');

SELECT finish();
ROLLBACK;
