-- A role for dashboards, which can read the whole pool and change none of it. Run this in psql as
-- a role that may create roles and grant these rights, and then: \password classad_reader
CREATE ROLE classad_reader LOGIN;

-- The views run with their reader's rights, so it needs the tables too.
GRANT USAGE ON SCHEMA classad_pool TO classad_reader;
GRANT SELECT ON ALL TABLES IN SCHEMA classad_pool TO classad_reader;

SELECT format('GRANT USAGE ON SCHEMA %s TO classad_reader', extnamespace::regnamespace)
FROM pg_extension WHERE extname = 'classad' \gexec
