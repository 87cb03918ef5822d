
CREATE FUNCTION classad_config(config text, daemon text DEFAULT NULL)
    RETURNS TABLE (knob text, value text)
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 10000 ROWS 200;
COMMENT ON FUNCTION classad_config(text, text)
    IS 'the knobs of condor_config text, expanded and with defaults, as that daemon sees them';
