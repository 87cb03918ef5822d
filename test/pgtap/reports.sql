-- The report views and classad_what_if.
\set QUIET on
BEGIN;
SELECT no_plan();
\ir lib/pool.sql

CREATE FUNCTION pg_temp.rows_of(query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    answer text;
BEGIN
    EXECUTE format('SELECT string_agg(r::text, '' '') FROM (%s) r', query) INTO answer;
    RETURN answer;
END $$;
CREATE FUNCTION pg_temp.yields(query text, expected text, description text) RETURNS text
RETURN is(pg_temp.rows_of(query), expected, description);

SELECT pg_temp.yields('TABLE capacity',
    '(cores,0,0,0,0,,) (memory_gb,0,0,0,0,,) (gpus,0,0,0,0,,)', 'an empty pool has no capacity');
SELECT pg_temp.yields('SELECT * FROM fragmentation LIMIT 1', '(1,1,0,0,0)', 'and no room');
SELECT pg_temp.yields($$SELECT * FROM classad_what_if('')$$, '(,0,0,0,0,0,0,0,0,0,0,0,,)',
                      'and a what-if on it has only its totals');

-- Slots.
INSERT INTO slots (ad) SELECT classad_read($$
    [Name = "a"; PartitionableSlot = true; Cpus = 8; Memory = 3072; GPUs = 2;
     AvailableGPUs = {G1, G2}; G1 = [DeviceName = "T4"]; G2 = [DeviceName = "A100"]]
    [Name = "b"; PartitionableSlot = true; Cpus = 0; Memory = 4096; GPUs = 1; GPUs_DeviceName = "T4"]
    [Name = "c"; PartitionableSlot = true; Cpus = 2; Memory = 512; GPUs = 3]
    [Name = "d"; Cpus = 4; Memory = 8192; LastHeardFrom = 1893455400]
    [Name = "e"; Cpus = 2; Memory = 512; State = "Owner"; Start = false]
    [Name = "f"; Cpus = 4; Memory = 4096; State = "Claimed"; RemoteUser = "ada"; GPUs = 2;
     CUDADeviceName = "T4"]$$);
SELECT pg_temp.yields('TABLE capacity',
    '(cores,20,4,14,2,0.2,600) (memory_gb,20,4,15.5,0.5,0.2,600) (gpus,8,2,6,0,0.25,600)',
    'capacity, with the age of the ads');
SELECT pg_temp.yields('SELECT * FROM fragmentation LIMIT 4',
    '(1,1,4,14,7) (1,2,2,7,9) (1,4,1,3,10) (4,8,1,1,8)', 'a static slot takes one job');
SELECT pg_temp.yields('TABLE gpu_models', '(T4,4,2,1,1,0,0) (unknown,3,0,0,0,3,0) (A100,1,0,1,0,0,0)',
                      'GPUs by model, also where a machine has several');

CALL empty_pool();
SELECT FROM classad_sync('slots', '[Name = "a"]') \gset
CALL advance('5 min');
SELECT FROM classad_sync('jobs', '[GlobalJobId = "ap#1.0#1"]') \gset
SELECT is(age_seconds, 300::float8, 'a mirror is as old as its stalest source') FROM snapshot_age;

-- The queue.
CALL empty_pool();
CALL classad_configure('GROUP_NAMES = g, g.sub
                        GROUP_QUOTA_g = 6
                        GROUP_QUOTA_g.sub = 2');
INSERT INTO slots (ad) VALUES ('[Name = "a"; PartitionableSlot = true; Cpus = 8; Memory = 8192]');
INSERT INTO submitters (name, real_priority) VALUES ('g.ada', 1), ('g.ben', 2);
INSERT INTO jobs (ad) SELECT classad_read($$
    [AccountingGroup = "g.ada"; RequestCpus = 2; RequestMemory = 1024]
    [AccountingGroup = "g.sub.cho"; RequestCpus = 1; RequestMemory = 2048]
    [AccountingGroup = "g.ben"; Owner = "ben"; RequestCpus = 9; RequestMemory = 1024; ClusterId = 7]$$);
SELECT pg_temp.yields('TABLE idle_causes', '("would start",2,3,3,0,0) ("no match",1,9,1,0,0)', 'causes');
CALL classad_negotiate();
SELECT pg_temp.yields('SELECT submitter, share, cores, memory_gb, idle_cores FROM submitter_usage',
    '(g.ada,4,2,1,0) (g.sub.cho,2,1,2,0) (g.ben,2,0,0,9)', 'shares divide the quota by priority');
SELECT pg_temp.yields('SELECT group_name, quota, usage, idle_jobs FROM group_usage',
    '(<none>,2,0,0) (g,6,3,1) (g.sub,2,1,0)', 'a group includes its subgroups');
CALL advance('1 hour');
SELECT pg_temp.yields('TABLE unmatchable_jobs', '(3,7.0,ben,9,1,0,3600)', 'a job that is too large');

CALL empty_pool();
CALL classad_configure('');
INSERT INTO slots (ad) VALUES ('[Name = "a"; Start = TARGET.Colour != "red"]');
INSERT INTO jobs (ad)
SELECT classad_build_object('RequestDisk', n % 5, 'Colour', n % 2, 'Unread', n)
FROM generate_series(1, 20) n;
SELECT pg_temp.yields('SELECT * FROM job_kinds WHERE distinct_values > 1',
    '(RequestDisk,5,10,2) (Colour,2,10,5)', 'only what matching mentions makes kinds');

-- Preemption, foreseen and then carried out.
CALL empty_pool();
INSERT INTO slots (ad) VALUES ('[Name = "a"; Cpus = 4; Memory = 4096; GPUs = 1]');
INSERT INTO jobs (ad) VALUES ('[Owner = "ada"]');
CALL classad_negotiate();
CALL advance('2 hours');
INSERT INTO jobs (ad) VALUES ('[Owner = "ben"]');
SELECT pg_temp.yields($$
    SELECT submitter, starts_today, starts_changed, cores_gained, evictions_changed,
           lost_core_hours_changed, lost_gpu_hours_changed, victims -> 0 ->> 'rule'
    FROM classad_what_if('RANK = TARGET.Owner == "ben"')$$,
    '(,0,1,0,1,8,2,) (ada,0,0,-4,1,8,2,rank) (ben,0,1,4,0,0,0,)', 'what-if, of a machine policy');
SELECT throws_like($$SELECT classad_what_if('PREEMPTION_REQUIREMENTS = (')$$,
                   '%PREEMPTION_REQUIREMENTS%', 'a faulty policy');
CALL classad_configure('RANK = TARGET.Owner == "ben"');
SELECT pg_temp.yields($$SELECT submitter, starts_today, starts_changed, cores_gained
                        FROM classad_what_if('RANK = 0')$$,
    '(,1,0,0) (ada,0,0,4) (ben,1,0,-4)', 'whoever is spared gains');
CALL classad_negotiate();
SELECT pg_temp.yields(
    'SELECT victim, for_submitter, rule, lost_core_hours, lost_gpu_hours FROM preemptions',
    '(ada,ben,rank,8,2)', 'the cycle loses the work that was foreseen');
CALL advance('1 hour');
UPDATE jobs SET ad = ad || '[CommittedTime = 0]';
CALL classad_finish(2);
SELECT pg_temp.yields('TABLE daily_usage', '(2030-01-01,9,2,8,2)', 'only the evicted run is waste');
SELECT pg_temp.yields('SELECT sum(cycles), sum(starts), sum(evictions) FROM hourly_cycles',
                      '(2,2,1)', 'cycles');

CALL empty_pool();
CALL classad_configure('RANK = TARGET.Owner == "ben"
                        ALLOW_PSLOT_PREEMPTION = true
                        PREEMPTION_SUSPENDS = true');
INSERT INTO slots (ad) VALUES ('[Name = "a"; PartitionableSlot = true; Cpus = 4; Memory = 4096]');
INSERT INTO jobs (ad) VALUES ('[Owner = "ada"; RequestCpus = 4; RequestMemory = 1024]');
CALL classad_negotiate();
CALL advance('1 hour');
INSERT INTO jobs (ad) VALUES ('[Owner = "ben"; RequestCpus = 3; RequestMemory = 1024]');
CALL classad_negotiate();
SELECT pg_temp.yields('SELECT action, lost_core_hours FROM preemptions', '(suspend,0)',
                      'a suspension loses no work');
SELECT pg_temp.yields('SELECT total, claimed FROM capacity LIMIT 2', '(4,3) (4,2)',
                      'and frees cores, but not memory');
SELECT pg_temp.yields('SELECT submitter, cores, memory_gb FROM submitter_usage',
                      '(ben,3,1) (ada,0,1)', 'in the submitter''s account too');

-- History.
CALL empty_pool();
INSERT INTO history (ad)
SELECT '[JobStatus = 4; CompletionDate = 43200; RequestCpus = 2; MemoryUsage = 1024;
         RemoteWallClockTime = 7200; RemoteUserCpu = 3600]'::classad || ad
FROM classad_read($$
    [Owner = "a"; RequestMemory = 4096; MemoryProvisioned = 8192]
    [Owner = "b"; RequestMemory = MemoryUsage ?: 2048; CommittedTime = 3600;
     LastRemoteWallClockTime = 3600]
    [Owner = "c"; RequestMemory = MemoryUsage; MemoryProvisioned = 8192; JobStatus = 3]
    [Owner = "d"; RequestMemory = MemoryUsage; EpochWriteDate = 43200; JobCurrentStartDate = 41400]
    $$) ad;
SELECT pg_temp.yields('SELECT owner, cores_used_fraction, memory_used_fraction FROM efficiency ORDER BY 1',
    '(a,0.25,0.25) (b,0.5,0.5) (c,0.25,0.125) (d,1,)', 'a request in terms of usage is not its usage');
SELECT pg_temp.yields('SELECT owner, wall_seconds, wasted_seconds FROM runs ORDER BY 1',
    '(a,7200,0) (b,7200,3600) (c,7200,7200) (d,1800,1800)', 'restarts and removals are waste');
INSERT INTO history (ad) VALUES ('[RemoteWallClockTime = 3600]');
SELECT pg_temp.yields('SELECT core_hours FROM daily_usage WHERE day IS NULL', '(1)',
                      'a run without a date is put on no day');

-- Each odd value in every attribute at once, and in each by itself.
CALL empty_pool();
CALL classad_configure('');
CREATE TEMPORARY VIEW odd AS
SELECT classad_object_agg(name, value) AS ad
FROM unnest(ARRAY['undefined', 'error', '"many"', '0', '-1', '1e308', '5e-324', 'real("NaN")',
                  'real("INF")', '9223372036854775807', '{1}', '[a = 1]']::classad_expr[]) value,
     unnest('{Cpus, Memory, GPUs, AvailableGPUs, LastHeardFrom, JobStart, QDate, RequestCpus,
              RequestMemory, RequestGPUs, MemoryUsage, RemoteWallClockTime, CommittedTime,
              RemoteUserCpu, CompletionDate, ClusterId}'::text[]) name
GROUP BY value, ROLLUP (name);
INSERT INTO slots (ad)
SELECT base || ad || classad_build_object('Name', 's' || row_number() OVER ())
FROM odd, classad_read('[Cpus = 2; Memory = 2048; GPUs = 1; PartitionableSlot = true]
                        [Cpus = 1; Memory = 1024; State = "Claimed"; RemoteUser = "ada"]') base;
INSERT INTO jobs (ad) SELECT '[Owner = "ben"]' || ad FROM odd;
INSERT INTO history (ad)
SELECT classad_build_object('GlobalJobId', 'j' || row_number() OVER ())
       || '[RemoteWallClockTime = 9; RemoteUserCpu = 1; RequestMemory = 9; MemoryUsage = 1]' || ad
FROM odd;
\set views '{capacity, fragmentation, gpu_models, submitter_usage, group_usage, idle_causes,'
\set views :views 'unmatchable_jobs, job_kinds, efficiency, daily_usage}'
SELECT doesnt_match(pg_temp.rows_of('TABLE ' || name), 'NaN|Inf|e\+[2-9]\d', name || ' bears odd ads')
FROM unnest(:'views'::text[]) name;
SELECT doesnt_match(pg_temp.rows_of($$SELECT * FROM classad_what_if('RANK = 1')$$), 'NaN|Inf',
                    'and so does what-if');
CALL classad_configure('RANK = 1');
CALL classad_negotiate();
SELECT doesnt_match(pg_temp.rows_of('TABLE ' || name), 'NaN|Inf', name || ' bears them after a cycle')
FROM unnest(:'views'::text[] || '{preemptions}') name;

SELECT is_empty($$SELECT relname FROM pg_class
                  WHERE relnamespace = 'classad_pool'::regnamespace AND relkind = 'v'
                    AND (obj_description(oid, 'pg_class') IS NULL
                         OR reloptions IS DISTINCT FROM '{security_invoker=true}')$$,
                'every view has a comment, and runs with its reader''s rights');

SELECT * FROM finish();
ROLLBACK;
