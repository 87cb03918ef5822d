-- An empty pool with a pinned clock, and short ways to fill it and look at it.
CALL classad_create_pool();
SET LOCAL search_path = classad_pool, public;
SET LOCAL classad.now = '2030-01-01 00:00:00+00';

CREATE FUNCTION public.add_slot(classad) RETURNS bigint LANGUAGE sql
BEGIN ATOMIC INSERT INTO slots (ad) VALUES ($1) RETURNING id; END;

CREATE FUNCTION public.add_job(classad) RETURNS bigint LANGUAGE sql
BEGIN ATOMIC INSERT INTO jobs (ad) VALUES ($1) RETURNING id; END;

CREATE PROCEDURE public.advance(interval) LANGUAGE sql
BEGIN ATOMIC SELECT set_config('classad.now', (classad_now() + $1)::text, true); END;

CREATE PROCEDURE public.empty_pool() LANGUAGE sql AS $$
    TRUNCATE slots, jobs, claims, history, submitters, ended_claims, cycles, decisions
        RESTART IDENTITY $$;

-- Such as "1@a 2@b". A claim without a job is "@a".
CREATE FUNCTION public.placements() RETURNS text LANGUAGE sql
RETURN (SELECT coalesce(string_agg(concat(job_id, '@', s.name), ' ' ORDER BY s.name, job_id), '')
        FROM claims JOIN slots s ON s.id = slot_id);

CREATE FUNCTION public.idle() RETURNS bigint[] LANGUAGE sql
RETURN ARRAY(SELECT id FROM idle_jobs ORDER BY id);
