-- Evaluation can read the clock and the time zone, so it is STABLE. The _at forms take the clock
-- as an argument and use UTC, and so are IMMUTABLE.

CREATE FUNCTION classad_eval(my classad, expr classad_expr)
    RETURNS classad_expr AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_eval(my classad, expr classad_expr, target classad)
    RETURNS classad_expr AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_eval_at(at timestamptz, my classad, expr classad_expr)
    RETURNS classad_expr AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_eval_at(at timestamptz, my classad, expr classad_expr, target classad)
    RETURNS classad_expr AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;

CREATE FUNCTION classad_bool(my classad, expr classad_expr)
    RETURNS boolean AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_bool(my classad, expr classad_expr, target classad)
    RETURNS boolean AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_bool_at(at timestamptz, my classad, expr classad_expr)
    RETURNS boolean AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_bool_at(at timestamptz, my classad, expr classad_expr, target classad)
    RETURNS boolean AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;

CREATE FUNCTION classad_int(my classad, expr classad_expr)
    RETURNS bigint AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_int(my classad, expr classad_expr, target classad)
    RETURNS bigint AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_int_at(at timestamptz, my classad, expr classad_expr)
    RETURNS bigint AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_int_at(at timestamptz, my classad, expr classad_expr, target classad)
    RETURNS bigint AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;

CREATE FUNCTION classad_real(my classad, expr classad_expr)
    RETURNS double precision AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_real(my classad, expr classad_expr, target classad)
    RETURNS double precision AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_real_at(at timestamptz, my classad, expr classad_expr)
    RETURNS double precision AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_real_at(at timestamptz, my classad, expr classad_expr, target classad)
    RETURNS double precision AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;

CREATE FUNCTION classad_text(my classad, expr classad_expr)
    RETURNS text AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_text(my classad, expr classad_expr, target classad)
    RETURNS text AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_text_at(at timestamptz, my classad, expr classad_expr)
    RETURNS text AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_text_at(at timestamptz, my classad, expr classad_expr, target classad)
    RETURNS text AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;

CREATE FUNCTION classad_timestamp(my classad, expr classad_expr)
    RETURNS timestamptz AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_timestamp(my classad, expr classad_expr, target classad)
    RETURNS timestamptz AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_timestamp_at(at timestamptz, my classad, expr classad_expr)
    RETURNS timestamptz AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
CREATE FUNCTION classad_timestamp_at(at timestamptz, my classad, expr classad_expr, target classad)
    RETURNS timestamptz AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;

CREATE FUNCTION classad_satisfies(ad classad, expr classad_expr) RETURNS boolean
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;

CREATE OPERATOR @@ (LEFTARG = classad, RIGHTARG = classad_expr, FUNCTION = classad_satisfies);
COMMENT ON OPERATOR @@ (classad, classad_expr) IS 'the constraint is true of the ad';
