"""classad_why for each sort of job, by its cluster.proc. It has no rival."""

from harness import Pool, seconds, sql
from suites.cycle import NOW, SANE

NO_SITE = 'WantSites = "nowhere"; DESIRED_Sites = "nowhere"'  # as generated and real slots call it
SORTS = {
    "held": "JobStatus = 5",
    "too large": "RequestMemory = 99999999",
    "refused by the slots": NO_SITE,
    "a misspelt name": "Requirements = TARGET.Memroy > 1",
    "three obstacles": f"RequestMemory = 99999999; RequestCpus = 999; {NO_SITE}",
    "matches, first in its queue": "JobPrio = 1000",
    "matches, last in its queue": "JobPrio = -1000",
}


def run(pool: Pool) -> bool:
    sql(f"""{NOW} DROP SCHEMA IF EXISTS classad_pool CASCADE; CALL classad_create_pool();
        INSERT INTO classad_pool.slots (ad) SELECT ad || '{SANE}'::classad FROM slots ORDER BY id;
        INSERT INTO classad_pool.jobs (ad) SELECT ad FROM jobs ORDER BY id""")
    for proc, change in enumerate(SORTS.values()):
        sql(f"""INSERT INTO classad_pool.jobs (ad) SELECT ad - 'GlobalJobId'::text
                || '[ClusterId = 0; ProcId = {proc}; {change}]'::classad FROM jobs WHERE id = 1""")
    sql("VACUUM ANALYZE")
    print(f"\nwhy: {pool.slots:,} slots and {pool.jobs:,} jobs; the best of 3 runs counts")
    for proc, sort in enumerate(SORTS):
        query = f"{NOW} SELECT reason FROM classad_why('0.{proc}') WHERE part = 'cause';"
        print(f"  {sort}: {seconds(query):.3f} s ({sql(query).strip()})", flush=True)
    sql("DROP SCHEMA classad_pool CASCADE")
    return True
