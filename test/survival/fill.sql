-- A pool in use, with what its owner has added, for test/survival.t and scripts/test-upgrade.
CREATE ROLE keeper;
CREATE ROLE visitor;
ALTER DATABASE :"DBNAME" OWNER TO keeper;
SET ROLE keeper;
CREATE EXTENSION classad;
CALL classad_create_pool();
SET search_path = classad_pool, public;
SET classad.now = '2030-01-01 00:00:00+00';
CALL classad_configure('PRIORITY_HALFLIFE = 3600');
UPDATE policy SET keep_cycles = '30 days';
INSERT INTO submitters (name, factor) VALUES ('ada', 10);

-- Ads that are stored plain, packed, and out of line.
INSERT INTO slots (ad)
SELECT format('[Name = "node%s"; Cpus = 4; Memory = %s; PartitionableSlot = %s; Notes = "%s"]',
              n, 1024 * n, (n % 2 = 0)::text,
              (SELECT string_agg(md5(i::text), '') FROM generate_series(1, n * n * n) i))::classad
FROM generate_series(1, 10) n;
INSERT INTO jobs (ad)
SELECT format('[Owner = "%s"; RequestCpus = 2; Rank = TARGET.Memory; ProcId = %s]',
              (ARRAY['ada', 'visitor'])[n % 2 + 1], n)::classad
FROM generate_series(1, 40) n;

-- A claim that comes with its slot, which a trigger would make again if it fired in a restore.
INSERT INTO slots (ad)
VALUES ('[Name = "taken"; Cpus = 1; State = "Claimed"; RemoteUser = "bob"; GlobalJobId = "s#1"]');
INSERT INTO jobs (ad) VALUES ('[Owner = "bob"; JobStatus = 2; GlobalJobId = "s#1"]');

CALL classad_negotiate();
SET classad.now = '2030-01-01 01:00:00+00';
SELECT format('CALL classad_finish(%s)', job_id) FROM claims ORDER BY job_id LIMIT 3 \gexec

CREATE TABLE public.oddities (
    ad classad,
    expr classad_expr,
    memory bigint GENERATED ALWAYS AS (classad_int_at('epoch', ad, 'Memory')) STORED
);
INSERT INTO oddities VALUES
    ('[]', 'undefined'),
    ($$[Memory = 2 * 512; 'odd name' = "tab\there \\ \"é\"\n"; r = {0.1, -0.0, 1e308, real("NaN")}]$$,
     'a ?: b[1].c'),
    ('[t = absTime("2020-01-02T03:04:05+01:00"); n = [m = [x = -9223372036854775807 - 1]]]',
     '(a - (b - c)) is error'),
    (NULL, NULL);

CREATE INDEX slots_by_content ON slots USING gin (ad);
CREATE INDEX jobs_by_process ON jobs (classad_int_at('epoch', ad, 'ProcId'));
CREATE INDEX oddities_in_order ON oddities (ad);
CREATE INDEX oddities_by_hash ON oddities USING hash (ad);
CREATE VIEW public.pairs AS
SELECT j.id AS job_id, s.id AS slot_id FROM jobs j LEFT JOIN slots s ON j.ad <=> s.ad;

GRANT USAGE ON SCHEMA classad_pool TO visitor;
GRANT SELECT ON jobs, slots, claims, idle_jobs TO visitor;
ALTER TABLE jobs ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON jobs TO visitor USING (ad ->> 'Owner' = current_user);

DO $$
BEGIN
    ASSERT (SELECT bool_or(carved) AND bool_or(ad IS NULL) FROM claims), 'claims of each kind';
    ASSERT (SELECT count(*) = 3 FROM history), 'history';
    ASSERT EXISTS (TABLE idle_jobs) AND EXISTS (TABLE ended_claims), 'work for the next cycle';
END $$;
