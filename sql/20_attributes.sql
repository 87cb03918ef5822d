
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
