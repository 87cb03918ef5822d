-- What holds of every plan, on seeded random pools of static, partitionable and dumped dynamic slots.
\set QUIET on
BEGIN;
\ir lib/random_pool.sql
CALL classad_create_pool();
SET search_path = classad_pool, public;
SET classad.now = '2026-01-01 00:00Z';
SET jit = off;

CREATE FUNCTION pg_temp.up_to(most int) RETURNS int LANGUAGE sql RETURN 1 + floor(random() * most);

CREATE FUNCTION pg_temp.claimed() RETURNS text LANGUAGE sql
RETURN format('State = "Claimed"; RemoteUser = "user%s@x"; CurrentRank = %s; RetirementTimeRemaining = %s;',
              pg_temp.up_to(5), pg_temp.up_to(2) - 1, (random() < 0.1)::int);

CREATE PROCEDURE pg_temp.add_machine(n int) LANGUAGE plpgsql AS $$
DECLARE
    common text := format('Machine = "m%s"; Site = %s; Start = %s; Rank = %s; Disk = 1e9;', n,
        pg_temp.up_to(3), pg_temp.one_of('true', 'true', 'TARGET.Owner != "user1"'),
        pg_temp.one_of('0', '0', 'TARGET.Urgent ?: 0', 'TARGET.Owner == "user2"'));
    kind text := pg_temp.one_of('free', 'claimed', 'claimed', 'parent', 'parent');
BEGIN
    INSERT INTO slots (ad) VALUES (format('[Name = "slot1@m%s"; Cpus = %s; Memory = %s; %s %s]', n,
        pg_temp.up_to(6), 1000 * pg_temp.up_to(8), common,
        CASE kind WHEN 'claimed' THEN pg_temp.claimed() WHEN 'parent' THEN 'PartitionableSlot = true' END
    )::classad);
    INSERT INTO slots (ad)
    SELECT format('[Name = "slot1_%s@m%s"; DynamicSlot = true; PslotRollupInformation = true;
                    Cpus = %s; Memory = 2000; %s %s]', child, n, pg_temp.up_to(2), common,
                  pg_temp.claimed())::classad
    FROM generate_series(1, pg_temp.up_to(4) - 1) child WHERE kind = 'parent';
END $$;

CREATE PROCEDURE pg_temp.add_jobs(clusters int) LANGUAGE sql AS $$
    WITH cluster AS MATERIALIZED (
        SELECT format('[Owner = "user%s"; User = strcat(Owner, "@x"); RequestCpus = %s; Urgent = %s;
                        RequestMemory = %s; Rank = %s; Requirements = TARGET.Site != %s]',
                      pg_temp.up_to(5), pg_temp.up_to(4), pg_temp.up_to(3) - 1, 1000 * pg_temp.up_to(3),
                      pg_temp.one_of('0', 'TARGET.Memory', '-TARGET.Cpus'), pg_temp.up_to(4))::classad AS ad,
               pg_temp.up_to(5) AS size
        FROM generate_series(1, clusters))
    INSERT INTO jobs (ad) SELECT ad FROM cluster, generate_series(1, size);
$$;

CREATE TEMP TABLE planned AS SELECT * FROM classad_plan() WITH ORDINALITY;
CREATE TEMP TABLE candidates AS TABLE preemption_candidates;
CREATE TEMP TABLE seen (action text, preemption text, carved boolean);

CREATE TEMP VIEW faults (fault) AS
SELECT 'a victim is no candidate' FROM planned p
WHERE action = 'evict'
  AND NOT EXISTS (SELECT FROM candidates c WHERE (c.job_id, c.claim_id) = (p.for_job_id, p.claim_id))
UNION ALL
SELECT 'a job starts twice' FROM planned WHERE action = 'start' GROUP BY job_id HAVING count(*) > 1
UNION ALL
SELECT 'a claim ends twice' FROM planned WHERE action = 'evict' GROUP BY claim_id HAVING count(*) > 1
UNION ALL
SELECT 'the plan is not the same twice'
FROM (TABLE planned EXCEPT SELECT * FROM classad_plan() WITH ORDINALITY) differences
UNION ALL
SELECT 'handing the candidates back changes the victims'
FROM (SELECT FROM classad_plan('', 'SELECT claim_id FROM candidates') WHERE action = 'evict'
      HAVING count(*) <> (SELECT count(*) FROM planned WHERE action = 'evict')) different
UNION ALL
SELECT 'preemptible does not narrow the victims'
FROM classad_plan('', 'SELECT job_id, claim_id FROM candidates WHERE (job_id + claim_id) % 2 = 0')
WHERE action = 'evict' AND (for_job_id + claim_id) % 2 = 1
UNION ALL
SELECT 'a job has neither a start nor one reason' FROM idle_jobs j
FULL JOIN (SELECT job_id FROM planned WHERE action = 'start'
           UNION ALL SELECT job_id FROM classad_idle_reasons()) fate ON job_id = j.id
GROUP BY j.id HAVING count(job_id) <> 1;

CREATE TEMP VIEW machines AS
SELECT ad ->> 'Machine' AS machine, sum(classad_int(ad, 'Cpus')) AS cpus,
       sum(classad_int(ad, 'Memory')) AS memory
FROM current_slots GROUP BY 1;

CREATE FUNCTION pg_temp.round(seed int) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    at_first text;
BEGIN
    PERFORM setseed(seed / 1e6);
    DELETE FROM jobs; DELETE FROM slots; DELETE FROM submitters;
    CALL classad_configure(format(E'ALLOW_PSLOT_PREEMPTION = %s\nPREEMPTION_REQUIREMENTS = %s\n',
        (seed % 2 = 0)::text, pg_temp.one_of('false', 'true', 'RemoteUserPrio > SubmitterUserPrio')));
    INSERT INTO submitters (name, real_priority)
    SELECT format('user%s@x', n), pg_temp.up_to(9) FROM generate_series(1, 5) n;
    FOR n IN 1 .. 14 LOOP
        CALL pg_temp.add_machine(n);
    END LOOP;
    at_first := array_agg(m ORDER BY m)::text FROM machines m;

    FOR cycle IN 1 .. 3 LOOP
        CALL pg_temp.add_jobs(5);
        DELETE FROM planned; DELETE FROM candidates;
        INSERT INTO planned SELECT * FROM classad_plan() WITH ORDINALITY;
        INSERT INTO candidates TABLE preemption_candidates;
        INSERT INTO seen SELECT action, preemption, carved FROM planned;
        RETURN QUERY TABLE faults;
        CALL classad_negotiate();
        -- A parent never shows less than nothing, so one that is overcommitted would seem to grow.
        RETURN QUERY SELECT 'a machine''s resources do not add up' FROM machines m
                     HAVING array_agg(m ORDER BY m)::text <> at_first;
    END LOOP;
END $$;

SELECT plan(2);
SELECT is_empty('SELECT seed, fault FROM generate_series(1, 40) seed, pg_temp.round(seed) fault');
SELECT is(count(*), 6::bigint, 'every way to start was seen often')
FROM (SELECT FROM seen WHERE action = 'start' GROUP BY preemption, carved HAVING count(*) > 10) ways;
SELECT finish();
ROLLBACK;
