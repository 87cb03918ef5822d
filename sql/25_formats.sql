
CREATE FUNCTION classad_read(dump text) RETURNS SETOF classad
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION classad_read(text) IS 'every ad of a dump in any format, in order';

CREATE FUNCTION classad_write(ad classad, format text) RETURNS text
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION classad_write(classad, text) IS 'the ad as long, new or json text';

CREATE FUNCTION classad_to_jsonb(classad) RETURNS jsonb
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;
CREATE CAST (classad AS jsonb) WITH FUNCTION classad_to_jsonb(classad);

CREATE FUNCTION classad_from_jsonb(jsonb) RETURNS classad
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 1000;
CREATE CAST (jsonb AS classad) WITH FUNCTION classad_from_jsonb(jsonb);
