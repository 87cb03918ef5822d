"""Each report and a what-if, on a pool with a history, before and after a cycle's claims."""

from harness import Pool, seconds, sql
from suites.cycle import NOW, PARTITIONABLE, PRIORITY_POLICY, Scenario, set_up

RUNS = 200_000
VIEWS = """capacity submitter_usage group_usage idle_causes unmatchable_jobs fragmentation
    gpu_models preemptions efficiency daily_usage hourly_cycles job_kinds""".split()
QUERIES = {view: f"SELECT * FROM classad_pool.{view}" for view in VIEWS} | {
    "what-if": f"SELECT * FROM classad_what_if('{PRIORITY_POLICY}')"}


def add_history(pool: Pool) -> None:
    sql(f"""
        INSERT INTO classad_pool.history (ad)
        SELECT ad || classad_build_object(
            'JobStatus', 4, 'CompletionDate', 1700000000 + 10 * run, 'MemoryUsage', run % 2000,
            'MemoryProvisioned', 4096, 'RemoteWallClockTime', 600 + run % 7200,
            'CommittedTime', 600 + run % 3600, 'RemoteUserCpu', run % 600)
        FROM generate_series(1, {RUNS}) AS run JOIN jobs ON id = 1 + run % {pool.jobs}""")


def measure() -> list[float]:
    sql("VACUUM ANALYZE")
    return [seconds(f"{NOW} {query};", tries=2) for query in QUERIES.values()]


def run(pool: Pool) -> bool:
    for scenario in Scenario("static"), Scenario("partitionable", slot=PARTITIONABLE):
        set_up(scenario)
        add_history(pool)
        before = measure()
        claims = sql(f"{NOW} CALL classad_negotiate(); SELECT count(*) FROM classad_pool.claims")
        print(f"\nreports, {scenario.name} slots: best of 2, with no claims and {int(claims):,}")
        for name, empty, busy in zip(QUERIES, before, measure()):
            print(f"  {name:20} {empty:6.2f} s {busy:6.2f} s", flush=True)
    sql("DROP SCHEMA classad_pool CASCADE")
    return True
