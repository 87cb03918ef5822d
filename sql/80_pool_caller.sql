
-- Whom the pool is acting for, also within its SECURITY DEFINER routines.
CREATE FUNCTION _classad_caller() RETURNS name
LANGUAGE sql STABLE PARALLEL SAFE
RETURN coalesce(nullif(current_setting('role'), 'none')::name, session_user);

-- The time to store for a change. Anyone can set classad.now or draw a statement out, so that clock
-- counts only for roles that could write the accounts anyway.
CREATE FUNCTION _classad_time_of_change() RETURNS timestamptz
LANGUAGE sql VOLATILE
RETURN CASE WHEN has_table_privilege(_classad_caller(), 'classad_pool.accountant'::text, 'UPDATE')
            THEN classad_now() ELSE date_trunc('second', clock_timestamp()) END;
