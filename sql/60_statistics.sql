
CREATE FUNCTION classad_analyze(internal) RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE c STRICT PARALLEL SAFE;
ALTER TYPE classad SET (ANALYZE = classad_analyze);

CREATE FUNCTION classad_selectivity(internal, oid, internal, integer) RETURNS double precision
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION classad_join_selectivity(internal, oid, internal, smallint, internal)
    RETURNS double precision AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION classad_support(internal) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE;

ALTER OPERATOR @@ (classad, classad_expr)
    SET (RESTRICT = classad_selectivity, JOIN = classad_join_selectivity);
ALTER OPERATOR <=> (classad, classad)
    SET (RESTRICT = classad_selectivity, JOIN = classad_join_selectivity);
ALTER FUNCTION classad_satisfies SUPPORT classad_support;
ALTER FUNCTION classad_matches SUPPORT classad_support;
ALTER OPERATOR ? (classad, text) SET (RESTRICT = classad_selectivity);
ALTER OPERATOR ?| (classad, text[]) SET (RESTRICT = classad_selectivity);
ALTER OPERATOR ?& (classad, text[]) SET (RESTRICT = classad_selectivity);
