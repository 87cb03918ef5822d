
-- These are STABLE because a type's text, and a time without a zone, depend on settings.

CREATE FUNCTION to_classad_expr("any") RETURNS classad_expr
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION to_classad_expr IS 'any value as a literal; text is never parsed';

CREATE FUNCTION to_classad(anyelement) RETURNS classad
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION to_classad IS 'an ad with an attribute for each column of a row';

CREATE FUNCTION classad_build_object(VARIADIC "any") RETURNS classad
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION classad_build_object IS 'an ad from names and values in turn';
CREATE FUNCTION classad_build_object() RETURNS classad
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;

CREATE FUNCTION classad_object_agg_transfn(internal, text, "any") RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE PARALLEL SAFE;
CREATE FUNCTION classad_object_agg_finalfn(internal) RETURNS classad
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100;
CREATE AGGREGATE classad_object_agg(name text, value "any") (
    STYPE = internal, SFUNC = classad_object_agg_transfn, FINALFUNC = classad_object_agg_finalfn,
    PARALLEL = SAFE
);
COMMENT ON AGGREGATE classad_object_agg(text, "any") IS 'an ad with an attribute for each row';

CREATE FUNCTION classad_populate_record(base anyelement, ad classad) RETURNS anyelement
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION classad_populate_record IS 'the row, with columns replaced by evaluated attributes';

CREATE FUNCTION classad_to_record(ad classad) RETURNS record
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION classad_to_record IS 'evaluated attributes, as the columns named after AS';
