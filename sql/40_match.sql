
CREATE FUNCTION classad_matches(job classad, slot classad) RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 300;

CREATE OPERATOR <=> (LEFTARG = classad, RIGHTARG = classad, FUNCTION = classad_matches,
                     COMMUTATOR = <=>);
COMMENT ON OPERATOR <=> (classad, classad) IS 'the Requirements of both ads are true';

CREATE FUNCTION classad_rank(my classad, target classad) RETURNS double precision
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 20;
