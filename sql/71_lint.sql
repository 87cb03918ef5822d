
CREATE FUNCTION classad_lint(config text, slots text DEFAULT NULL, jobs text DEFAULT NULL)
    RETURNS TABLE (line integer, knob text, severity text, kind text, message text, fix text)
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE COST 10000 ROWS 10;
COMMENT ON FUNCTION classad_lint(text, text, text)
    IS 'the mistakes in condor_config text, also judged by these slots and jobs if they are given';
