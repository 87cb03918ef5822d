-- The demo's best machines, and its cycle.
\set jobs_shown 20

ANALYZE slots, jobs, claims;

CREATE TEMPORARY TABLE best AS
SELECT * FROM classad_match('jobs', 'slots', per_job => 1);

CREATE TEMPORARY VIEW unmatched AS
SELECT id FROM jobs WHERE NOT EXISTS (SELECT FROM best WHERE job_id = id);

\pset footer off
\echo
WITH shown AS (
    (SELECT job_id AS id FROM best ORDER BY id LIMIT :jobs_shown)
    UNION ALL
    (SELECT id FROM unmatched ORDER BY id LIMIT :jobs_shown)
)
SELECT coalesce((j.ad ->> 'ClusterId') || coalesce('.' || (j.ad ->> 'ProcId'), ''),
                j.ad ->> 'Name', 'id ' || j.id) AS job,
       j.ad ->> 'Owner' AS owner,
       regexp_replace(j.ad ->> 'Cmd', '.*/', '') AS command,
       coalesce(matches, 0) AS matches,
       coalesce(s.name, '(none)') AS "best slot",
       job_rank,
       slot_rank
FROM shown
JOIN jobs j USING (id)
LEFT JOIN best ON job_id = j.id
LEFT JOIN slots s ON s.id = slot_id
ORDER BY j.id;

SELECT format('Slots: %s. Jobs: %s, of which %s matched and %s did not.',
              (SELECT count(*) FROM slots), total, total - idle, idle)
       || CASE WHEN greatest(total - idle, idle) > :jobs_shown
               THEN format(' Shown are the first %s of each.', :jobs_shown) ELSE '' END AS summary
FROM (SELECT count(*) FROM jobs) AS j (total), (SELECT count(*) FROM unmatched) AS u (idle) \gset
\echo :summary

CALL classad_negotiate();
SELECT format('A negotiation cycle: %s started, %s evicted.', starts, evictions) AS summary
FROM cycles \gset
\echo :summary
