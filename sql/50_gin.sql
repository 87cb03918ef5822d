
CREATE FUNCTION classad_gin_extract_value(classad, internal, internal) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION classad_gin_extract_query(classad, internal, smallint, internal, internal, internal,
                                          internal) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION classad_gin_compare_partial(bigint, bigint, smallint, internal) RETURNS integer
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION classad_gin_triconsistent(internal, smallint, classad, integer, internal, internal,
                                          internal) RETURNS "char"
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE OPERATOR CLASS classad_ops DEFAULT FOR TYPE classad USING gin AS
    OPERATOR 1 @@ (classad, classad_expr),
    OPERATOR 2 ? (classad, text),
    OPERATOR 3 ?| (classad, text[]),
    OPERATOR 4 ?& (classad, text[]),
    FUNCTION 1 pg_catalog.btint8cmp(bigint, bigint),
    FUNCTION 2 classad_gin_extract_value,
    FUNCTION 3 classad_gin_extract_query,
    FUNCTION 5 classad_gin_compare_partial,
    FUNCTION 6 classad_gin_triconsistent,
    STORAGE bigint;
