
CREATE FUNCTION classad_now() RETURNS timestamptz
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE PARALLEL SAFE;
COMMENT ON FUNCTION classad_now IS 'the time that ads see';

CREATE FUNCTION classad_plan(config text DEFAULT '', preemptible text DEFAULT NULL)
    RETURNS TABLE (action text, job_id bigint, slot_id bigint, claim_id bigint, for_job_id bigint,
                   submitter text, preemption text, reason text, weight double precision,
                   carved boolean, node integer, claim classad, vacate boolean)
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE COST 10000;
COMMENT ON FUNCTION classad_plan IS 'what a negotiation cycle would do';

CREATE FUNCTION classad_idle_reasons(config text DEFAULT '')
    RETURNS TABLE (job_id bigint, reason text, detail text)
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE COST 10000;
COMMENT ON FUNCTION classad_idle_reasons IS 'why a cycle would leave each other job idle';

CREATE FUNCTION classad_current_slots()
    RETURNS TABLE (id bigint, name text, ad classad, claim_id bigint)
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE COST 10000;
COMMENT ON FUNCTION classad_current_slots IS 'the slots with their claims laid over them';

CREATE FUNCTION classad_preemptible_claims(job classad)
    RETURNS TABLE (claim_id bigint, slot_id bigint, preemption text)
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE STRICT COST 1000 ROWS 100;
COMMENT ON FUNCTION classad_preemptible_claims IS 'the claims that policy lets this job preempt';
