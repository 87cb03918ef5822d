
CREATE FUNCTION classad_explain(job classad, slots text)
    RETURNS TABLE (side text, clause text, matched bigint, slots bigint, only_obstacle bigint,
                   undefined bigint, lacking text[], errors bigint, job_attributes classad,
                   source text, variants integer)
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT COST 10000 ROWS 50;
COMMENT ON FUNCTION classad_explain IS 'how many slots pass each clause of both sides'' Requirements';

CREATE FUNCTION classad_fixes(job classad, slots text)
    RETURNS TABLE (fix text, matched bigint, change classad)
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT COST 10000 ROWS 4;
COMMENT ON FUNCTION classad_fixes IS 'the smallest changes after which a job matches some slots';
