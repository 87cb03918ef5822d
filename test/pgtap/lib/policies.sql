-- Short ways to set up machines and jobs, and to say what the cycles decide.
\ir pool.sql

-- The default user, "first", has by far the best priority, so fair share holds none of its jobs back.
CREATE PROCEDURE new_pool(config text DEFAULT '') LANGUAGE sql AS $$
    CALL empty_pool();
    CALL classad_configure(config);
    INSERT INTO submitters (name, factor) VALUES ('first', 0.001) $$;

CREATE PROCEDURE add_machine(host text, slots int DEFAULT 1, ad classad DEFAULT '[]') LANGUAGE sql
BEGIN ATOMIC
    INSERT INTO slots (ad)
    SELECT classad_build_object('Name', format('slot%s@%s', n, host), 'Machine', host, 'SlotID', n,
                                'Cpus', 1) || ad
    FROM generate_series(1, slots) n;
END;

CREATE PROCEDURE add_partitionable(host text, cpus int, ad classad DEFAULT '[]') LANGUAGE sql AS $$
    CALL add_machine(host, 1, classad_build_object('PartitionableSlot', true, 'Cpus', cpus,
                                                   'Memory', 1024 * cpus) || ad) $$;

-- A job for each number of CPUs.
CREATE PROCEDURE submit(tag text, ad classad DEFAULT '[]', cpus int[] DEFAULT '{1}') LANGUAGE sql
BEGIN ATOMIC
    INSERT INTO jobs (ad)
    SELECT classad_build_object('Tag', tag, 'Owner', 'first', 'RequestCpus', n) || ad
    FROM unnest(cpus) n;
END;

CREATE PROCEDURE end_jobs(tag text) LANGUAGE plpgsql AS $$
DECLARE
    ending bigint;
BEGIN
    FOR ending IN SELECT id FROM jobs WHERE ad ->> 'Tag' = tag LOOP
        CALL classad_finish(ending);
    END LOOP;
END $$;

-- Runs a cycle. Gives such as "evict low/2@a, start high@a": a job's tag, its CPUs unless it wants
-- one, and the machine.
CREATE FUNCTION cycle(preemptible text DEFAULT NULL) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    CALL classad_negotiate(preemptible);
    RETURN array_to_string(ARRAY(
        SELECT concat(action, ' ', j.ad ->> 'Tag', '/' || nullif(j.ad ->> 'RequestCpus', '1'), '@',
                      s.ad ->> 'Machine')
        FROM decisions LEFT JOIN jobs j ON j.id = job_id JOIN slots s ON s.id = slot_id
        WHERE cycle_id = (SELECT max(id) FROM cycles) ORDER BY 1), ', ');
END $$;

CREATE PROCEDURE settle() LANGUAGE plpgsql AS $$
BEGIN
    ASSERT EXISTS (SELECT FROM generate_series(1, 10) WHERE cycle() = ''), 'the cycles never rest';
END $$;
