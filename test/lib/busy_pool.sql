-- A pool for the tests of faults and of load, and what must hold of it at every moment.
CREATE EXTENSION classad;
CALL classad_create_pool();
CALL classad_configure('ALLOW_PSLOT_PREEMPTION = true');

-- Half are partitionable. All prefer urgent jobs, so cycles evict too.
CREATE FUNCTION slot_dump(version bigint) RETURNS text
RETURN (SELECT string_agg(format(
            '[Name = "slot%s"; PartitionableSlot = %s; Cpus = 8; Memory = 8192; Version = %s;
              Rank = TARGET.Urgent =?= true]', n, (n % 2 = 0)::text, version), ' ')
        FROM generate_series(1, 100) n);
SELECT FROM classad_load('slots', slot_dump(0));

CREATE VIEW broken_rules (rule) AS
SELECT 'a job is placed twice' FROM classad_pool.claims GROUP BY job_id HAVING count(*) > 1
UNION
SELECT 'a claim has no job' FROM classad_pool.claims WHERE job_id IS NULL
UNION
SELECT 'a job is both queued and finished, or finished twice'
FROM (SELECT id FROM classad_pool.jobs UNION ALL SELECT job_id FROM classad_pool.history) known
GROUP BY id HAVING count(*) > 1
UNION
SELECT 'a slot is overcommitted'
FROM classad_pool.claims c
JOIN classad_pool.jobs j ON j.id = c.job_id JOIN classad_pool.slots s ON s.id = c.slot_id
GROUP BY s.id
HAVING sum(classad_int(j.ad, 'RequestCpus')) > classad_int(s.ad, 'Cpus')
    OR sum(classad_int(j.ad, 'RequestMemory')) > classad_int(s.ad, 'Memory')
    OR count(*) > 1 AND NOT s.ad @@ 'PartitionableSlot'
UNION
SELECT 'a cycle is recorded in part'
FROM classad_pool.cycles
FULL JOIN (SELECT cycle_id AS id, count(*) FROM classad_pool.decisions GROUP BY 1) made USING (id)
WHERE starts + evictions + suspensions + resumptions IS DISTINCT FROM coalesce(made.count, 0);
