
CREATE FUNCTION classad_attribute(ad classad, name text) RETURNS classad_expr
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
CREATE OPERATOR -> (LEFTARG = classad, RIGHTARG = text, FUNCTION = classad_attribute);
COMMENT ON OPERATOR -> (classad, text) IS 'an attribute, unevaluated';

CREATE FUNCTION classad_attribute_text(ad classad, name text) RETURNS text
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
CREATE OPERATOR ->> (LEFTARG = classad, RIGHTARG = text, FUNCTION = classad_attribute_text);
COMMENT ON OPERATOR ->> (classad, text) IS 'an attribute as text, unevaluated';

CREATE FUNCTION classad_each(ad classad, OUT name text, OUT value classad_expr) RETURNS SETOF record
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000 ROWS 200;

CREATE FUNCTION classad_typeof(classad_expr) RETURNS text
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;

CREATE FUNCTION classad_each_text(ad classad, OUT name text, OUT value text) RETURNS SETOF record
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000 ROWS 200;

CREATE FUNCTION classad_object_keys(ad classad) RETURNS SETOF text
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000 ROWS 200;

CREATE FUNCTION classad_exists(ad classad, name text) RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
CREATE OPERATOR ? (LEFTARG = classad, RIGHTARG = text, FUNCTION = classad_exists);
COMMENT ON OPERATOR ? (classad, text) IS 'the ad has this attribute';

CREATE FUNCTION classad_exists_any(ad classad, names text[]) RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
CREATE OPERATOR ?| (LEFTARG = classad, RIGHTARG = text[], FUNCTION = classad_exists_any);
COMMENT ON OPERATOR ?| (classad, text[]) IS 'the ad has any of these attributes';

CREATE FUNCTION classad_exists_all(ad classad, names text[]) RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
CREATE OPERATOR ?& (LEFTARG = classad, RIGHTARG = text[], FUNCTION = classad_exists_all);
COMMENT ON OPERATOR ?& (classad, text[]) IS 'the ad has all of these attributes';

CREATE FUNCTION classad_references(my classad, expr classad_expr) RETURNS TABLE (side text, name text)
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000 ROWS 20;
COMMENT ON FUNCTION classad_references IS 'the attributes that an expression reads, directly or not';
CREATE FUNCTION classad_references(expr classad_expr) RETURNS TABLE (side text, name text)
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100 ROWS 10;
