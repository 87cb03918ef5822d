
CREATE FUNCTION classad_matches(job classad, slot classad) RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 300;

CREATE OPERATOR <=> (LEFTARG = classad, RIGHTARG = classad, FUNCTION = classad_matches,
                     COMMUTATOR = <=>);
COMMENT ON OPERATOR <=> (classad, classad) IS 'the Requirements of both ads are true';

CREATE FUNCTION classad_rank(my classad, target classad) RETURNS double precision
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 20;

CREATE FUNCTION classad_match(jobs text, slots text, per_job integer DEFAULT NULL)
    RETURNS TABLE (job_id bigint, slot_id bigint, job_rank double precision,
                   slot_rank double precision, matches integer)
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE COST 10000;
COMMENT ON FUNCTION classad_match IS 'the slots that match each job, best first';
