
CREATE PROCEDURE _classad_create_views()
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    CREATE OR REPLACE VIEW classad_pool.idle_jobs WITH (security_invoker) AS
    SELECT j.id, j.name, j.ad, j.submitted_at
    FROM classad_pool.jobs j
    WHERE j.runnable AND NOT EXISTS (SELECT FROM classad_pool.claims c WHERE c.job_id = j.id);
    COMMENT ON VIEW classad_pool.idle_jobs IS 'the jobs that wait for a slot';

    -- HTCondor's rule: the real priority moves toward the mean usage since the last cycle.
    CREATE OR REPLACE VIEW classad_pool.current_submitters WITH (security_invoker) AS
    WITH period AS MATERIALIZED (
        SELECT settled_at, now, seconds,
               -- The bounds keep the arithmetic from overflow and underflow.
               0.5::float8 ^ least(seconds / greatest(priority_halflife, 1e-9), 100) AS decay
        FROM classad_pool.accountant, classad_pool.policy,
             @extschema@.classad_timestamp('[]', 'time()') AS now,
             greatest(date_part('epoch', now - settled_at), 0) AS seconds
        LIMIT 1
    ), usage AS (
        SELECT submitter AS name,
               sum(weight * greatest(date_part('epoch', least(ended_at, now)
                                                        - greatest(started_at, settled_at)), 0))
                   AS weight_seconds
        FROM period,
             (SELECT submitter, weight, started_at, suspended_at AS ended_at
              FROM classad_pool.claims WHERE submitter IS NOT NULL
              UNION ALL
              SELECT submitter, weight, started_at, ended_at FROM classad_pool.ended_claims) held
        GROUP BY submitter
    )
    SELECT name,
           greatest(0.5, decay * coalesce(real_priority, 0.5)
                         + (1 - decay) * coalesce(weight_seconds / nullif(seconds, 0), 0))
               AS real_priority,
           factor, floor, ceiling
    FROM classad_pool.submitters FULL JOIN usage USING (name), period;
    COMMENT ON VIEW classad_pool.current_submitters IS 'submitters, with priorities decayed to now';
END $$;
