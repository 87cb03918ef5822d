-- The queue is bounded, so that the pool has a steady state.
WITH queued AS (
    INSERT INTO classad_pool.jobs (ad)
    SELECT classad_build_object('User', 'u' || floor(random() * 8), 'Urgent', random() < 0.2,
                                'RequestCpus', 1 + n % 3, 'RequestMemory', 1000 * n)
    FROM generate_series(1, 4) n WHERE (SELECT count(*) FROM classad_pool.jobs) < 600
    RETURNING id
)
INSERT INTO submitted TABLE queued;
