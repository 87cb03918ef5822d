
-- This script runs as a superuser, in a schema where the installer may have put anything. It calls
-- nothing there, but an SQL-standard body binds to whichever function or operator fits best, and
-- would then run that for every caller. So this file comes last.
SET LOCAL search_path = pg_catalog, pg_temp;

DO $$
DECLARE
    stranger text;
BEGIN
    WITH members AS (
        SELECT d.classid, d.objid FROM pg_depend d JOIN pg_extension e ON e.oid = d.refobjid
        WHERE d.refclassid = 'pg_extension'::regclass AND d.deptype = 'e' AND e.extname = 'classad'
    )
    SELECT pg_describe_object(refclassid, refobjid, 0) INTO stranger
    FROM members JOIN pg_depend USING (classid, objid)
    WHERE refclassid IN ('pg_proc'::regclass, 'pg_operator'::regclass)
      AND (refclassid, refobjid) NOT IN (TABLE members);
    IF FOUND THEN
        RAISE insufficient_privilege
            USING MESSAGE = format('%s would take the place of one that classad uses', stranger),
                  HINT = 'Install the extension in a schema of its own.';
    END IF;
END $$;
