
CREATE FUNCTION classad_concat(classad, classad) RETURNS classad
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;
CREATE OPERATOR || (LEFTARG = classad, RIGHTARG = classad, FUNCTION = classad_concat);
COMMENT ON OPERATOR || (classad, classad) IS 'the attributes of both ads; the second wins';

CREATE FUNCTION classad_delete(ad classad, name text) RETURNS classad
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;
CREATE OPERATOR - (LEFTARG = classad, RIGHTARG = text, FUNCTION = classad_delete);
COMMENT ON OPERATOR - (classad, text) IS 'the ad without this attribute';

CREATE FUNCTION classad_delete_array(ad classad, names text[]) RETURNS classad
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;
CREATE OPERATOR - (LEFTARG = classad, RIGHTARG = text[], FUNCTION = classad_delete_array);
COMMENT ON OPERATOR - (classad, text[]) IS 'the ad without these attributes';

CREATE FUNCTION classad_set(ad classad, name text, value classad_expr) RETURNS classad
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION classad_set IS 'the ad with this attribute added or replaced';
