-- Clients pick among the few oldest claims, so that they collide.
SELECT coalesce(min(id), 0) AS claim, coalesce(min(job_id), 0) AS job
FROM (SELECT * FROM (SELECT id, job_id FROM classad_pool.claims ORDER BY id LIMIT 5) oldest
      ORDER BY random() LIMIT 1) chosen \gset
CALL classad_finish(:job, :claim, '[ExitCode = 0]');
