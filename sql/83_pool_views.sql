
CREATE PROCEDURE _classad_create_views()
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    CREATE OR REPLACE VIEW classad_pool.idle_jobs WITH (security_invoker) AS
    SELECT j.id, j.name, j.ad, j.submitted_at
    FROM classad_pool.jobs j
    WHERE j.runnable AND NOT EXISTS (SELECT FROM classad_pool.claims c WHERE c.job_id = j.id);
    COMMENT ON VIEW classad_pool.idle_jobs IS 'the jobs that wait for a slot';

    CREATE OR REPLACE VIEW classad_pool.current_slots WITH (security_invoker) AS
    SELECT id, name, ad, claim_id FROM @extschema@.classad_current_slots();
    COMMENT ON VIEW classad_pool.current_slots IS 'slots as HTCondor would now advertise them';

    CREATE OR REPLACE VIEW classad_pool.current_jobs WITH (security_invoker) AS
    SELECT j.id, j.name,
           CASE WHEN c.ours THEN
                    j.ad OPERATOR(@extschema@.||) @extschema@.classad_build_object(
                        'JobStatus', now.status,
                        'RemoteHost', (SELECT name FROM classad_pool.slots WHERE id = c.slot_id),
                        'JobCurrentStartDate', extract(epoch FROM c.started_at)::bigint,
                        'EnteredCurrentStatus',
                        extract(epoch FROM coalesce(c.suspended_at, c.started_at))::bigint)
                WHEN now.status = 1 AND j.status <> 1 THEN
                    j.ad OPERATOR(@extschema@.-) 'RemoteHost'::text
                         OPERATOR(@extschema@.||) '[JobStatus = 1]'
                WHEN now.status <> j.status THEN
                    j.ad OPERATOR(@extschema@.||)
                        @extschema@.classad_build_object('JobStatus', now.status)
                ELSE j.ad END AS ad,
           now.status, j.submitted_at, c.id AS claim_id, c.slot_id
    FROM classad_pool.jobs j
    LEFT JOIN (SELECT DISTINCT ON (job_id) id, job_id, slot_id, started_at, suspended_at,
                      ad IS NOT NULL AS ours
               FROM classad_pool.claims ORDER BY job_id, node, id) c ON c.job_id = j.id,
    LATERAL (SELECT CASE WHEN NOT j.runnable AND c.ours IS NOT TRUE THEN j.status
                         WHEN c.id IS NULL THEN 1
                         WHEN c.suspended_at IS NOT NULL THEN 7
                         WHEN j.status = 1 OR c.ours THEN 2
                         ELSE j.status END AS status) now;
    COMMENT ON VIEW classad_pool.current_jobs IS 'jobs as HTCondor would now advertise them';

    CREATE OR REPLACE VIEW classad_pool.preemption_candidates WITH (security_invoker) AS
    SELECT j.id AS job_id, c.id AS claim_id, p.slot_id, p.preemption,
           c.job_id AS victim_job_id, c.submitter AS victim, c.weight, c.started_at
    FROM classad_pool.idle_jobs j
    CROSS JOIN LATERAL @extschema@.classad_preemptible_claims(j.ad) p
    JOIN classad_pool.claims c ON c.id = p.claim_id;
    COMMENT ON VIEW classad_pool.preemption_candidates IS
        'the claims that each idle job could preempt, and on what ground';

    -- HTCondor's rule: the real priority moves toward the mean usage since the last cycle.
    CREATE OR REPLACE VIEW classad_pool.current_submitters WITH (security_invoker) AS
    WITH period AS MATERIALIZED (
        SELECT settled_at, now, seconds,
               -- The bounds keep the arithmetic from overflow and underflow.
               0.5::float8 ^ least(seconds / greatest(priority_halflife, 1e-9), 100) AS decay
        FROM classad_pool.accountant, classad_pool.policy, @extschema@.classad_now() AS now,
             greatest(date_part('epoch', now - settled_at), 0) AS seconds
        LIMIT 1
    ), usage AS (
        SELECT submitter AS name,
               sum(least(weight, 1e100)
                   * greatest(date_part('epoch', least(ended_at, now)
                                                 - greatest(started_at, settled_at)), 0))
                   FILTER (WHERE weight > 1e-100) AS weight_seconds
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
