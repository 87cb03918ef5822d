-- A job's life: it is submitted, started, evicted, started again and finished.
SET classad.now = '2030-01-01 09:00:00+00';
SET TimeZone = UTC;
SET DateStyle = ISO;
SET IntervalStyle = postgres;
CALL classad_create_pool();
SET search_path = classad_pool, public;

-- One machine, which prefers its owner's jobs.
INSERT INTO slots (ad) VALUES ('[Name = "desk"; Cpus = 4; Memory = 8192; Rank = TARGET.Owner == "ben"]');
INSERT INTO jobs (ad) VALUES ('[Owner = "ada"; Cmd = "simulate"; ClaimId = "a secret"]');
SELECT id, ad - 'Requirements' AS ad FROM idle_jobs;

CALL classad_negotiate();
SELECT id, status, ad ->> 'RemoteHost' AS host FROM current_jobs;
SELECT name, ad ->> 'State' AS state, ad ->> 'RemoteUser' AS holder FROM current_slots;

-- A day later the owner wants it back.
SET classad.now = '2030-01-02 09:00:00+00';
INSERT INTO jobs (ad) VALUES ('[Owner = "ben"; Cmd = "render"]');
SELECT job_id, victim_job_id, preemption FROM preemption_candidates;
CALL classad_negotiate();
SELECT cycle_id, action, job_id, for_job_id, claim_id, cpus, claim_started_at
FROM decisions ORDER BY cycle_id, step;
SELECT name, real_priority FROM current_submitters ORDER BY name;

-- The evicted run reports too late.
CALL classad_finish(1, claim_id => 1);
SELECT id, status FROM current_jobs ORDER BY id;

SET classad.now = '2030-01-02 10:00:00+00';
CALL classad_finish(2, claim_id => 2, result => '[ExitCode = 0]');
CALL classad_negotiate();
SET classad.now = '2030-01-02 12:00:00+00';
CALL classad_finish(1, claim_id => 3, result => '[ExitCode = 1]');
SELECT job_id, ended_at, ad ->> 'RemoteWallClockTime' AS seconds, ad ->> 'ExitCode' AS exit_code
FROM history ORDER BY ended_at;

-- What is refused.
\set SHOW_CONTEXT never
INSERT INTO slots (ad) VALUES ('[Cpus = 4]');
CALL classad_finish(1);
INSERT INTO slots (ad, source) VALUES ('[Name = "elsewhere"]', 'cm.example.org');
CALL classad_negotiate();

SET client_min_messages = warning;
DROP SCHEMA classad_pool CASCADE;
