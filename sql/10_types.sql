\echo Use "CREATE EXTENSION classad" to load this file. \quit

-- Input is STABLE because absTime("...") without an offset is read in the session's time zone.

CREATE TYPE classad;

CREATE FUNCTION classad_in(cstring) RETURNS classad
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION classad_out(classad) RETURNS cstring
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION classad_recv(internal) RETURNS classad
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION classad_send(classad) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE;

CREATE TYPE classad (
    INPUT = classad_in, OUTPUT = classad_out, RECEIVE = classad_recv, SEND = classad_send,
    STORAGE = main
);
COMMENT ON TYPE classad IS 'an HTCondor ClassAd';

CREATE TYPE classad_expr;

CREATE FUNCTION classad_expr_in(cstring) RETURNS classad_expr
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION classad_expr_out(classad_expr) RETURNS cstring
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION classad_expr_recv(internal) RETURNS classad_expr
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION classad_expr_send(classad_expr) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT PARALLEL SAFE;

CREATE TYPE classad_expr (
    INPUT = classad_expr_in, OUTPUT = classad_expr_out,
    RECEIVE = classad_expr_recv, SEND = classad_expr_send,
    STORAGE = extended
);
COMMENT ON TYPE classad_expr IS 'a ClassAd expression or value';
