"""What one call costs, for the functions and procedures that no other suite times."""

from harness import Pool, seconds, sql, warm_seconds
from suites.cycle import GPU_POLICY, NOW, Scenario, set_up

SAMPLE = 2000
OTHER = "(SELECT ad FROM {other} WHERE id = 1)"
AT = "'2030-01-01 00:00:00+00'"

ON_EACH_AD = [
    "ad -> 'Requirements'", "ad ->> 'MyType'", "ad ?| '{{Memory, Owner}}'",
    "ad @@ 'MyType == \"Job\"'", f"ad <=> {OTHER}", f"classad_rank(ad, {OTHER})",
    "classad_typeof(classad_eval(ad, 'Rank'))", f"classad_eval(ad, 'Requirements', {OTHER})",
    "classad_bool(ad, 'Rank > 0')", "classad_int(ad, 'Cpus ?: RequestCpus')",
    "classad_real(ad, 'Rank')", "classad_text(ad, 'MyType')",
    "classad_timestamp(ad, 'QDate ?: DaemonStartTime')", f"classad_int_at({AT}, ad, 'time()')",
    "(SELECT count(*) FROM classad_references(ad, 'Requirements'))",
    "classad_set(ad, 'Rank', 'Memory + 1')",
    "classad_without_secrets(ad)", "classad_hash(ad)", "ad::text", "classad_send(ad)", "ad::jsonb",
    "classad_write(ad, 'long')", "classad_write(ad, 'new')", "classad_write(ad, 'json')",
    "(SELECT count(*) FROM classad_each(ad))",
]

WAITING = "(SELECT ad FROM classad_pool.idle_jobs ORDER BY id DESC LIMIT 1)"
SLOTS = "(SELECT string_agg(classad_write(ad, 'long'), E'\\n\\n') FROM classad_pool.slots)"
ON_THE_POOL = {
    "classad_config": f"SELECT * FROM classad_config($${GPU_POLICY}$$)",
    "classad_lint": f"SELECT * FROM classad_lint($${GPU_POLICY}$$)",
    "classad_lint on the pool": f"""SELECT * FROM classad_lint($${GPU_POLICY}$$,
                                    'classad_pool.current_slots', 'classad_pool.idle_jobs')""",
    "classad_configure": f"CALL classad_configure($${GPU_POLICY}$$)",
    "classad_explain": f"SELECT * FROM classad_explain({WAITING}, 'classad_pool.current_slots')",
    "classad_fixes": f"SELECT * FROM classad_fixes({WAITING}, 'classad_pool.current_slots')",
    "classad_idle_reasons": "SELECT count(*) FROM classad_idle_reasons()",
    "current_slots": "SELECT count(ad -> 'State') FROM classad_pool.current_slots",
    "current_jobs": "SELECT count(ad -> 'JobStatus') FROM classad_pool.current_jobs",
    "preemption_candidates": """SELECT count(*) FROM classad_pool.preemption_candidates
                                WHERE job_id = (SELECT max(id) FROM classad_pool.jobs)""",
    "classad_finish": "SELECT min(job_id) AS job FROM classad_pool.claims \\gset\n"
                      "CALL classad_finish(:job)",
    "classad_load, all slots": f"CREATE TEMPORARY TABLE dump AS SELECT {SLOTS} AS text;\n"
                               "SELECT classad_load('slots', text) FROM dump",
}


def microseconds_a_call(call: str, ads: str, other: str, rows: int) -> float:
    query = f"SELECT count({call.format(other=other)}) FROM (TABLE {ads} LIMIT {rows}) AS sample"
    return warm_seconds(query, tries=2) / rows * 1e6


def run(pool: Pool) -> bool:
    print("\ncalls: microseconds for a slot and for a job")
    for call in ON_EACH_AD:
        slot = microseconds_a_call(call, "slots", "jobs", min(SAMPLE, pool.slots))
        job = microseconds_a_call(call, "jobs", "slots", min(SAMPLE, pool.jobs))
        print(f"  {call.replace(OTHER, 'other').format():62} {slot:7.1f} {job:7.1f}", flush=True)

    set_up(Scenario("busy", GPU_POLICY, running="'[]'"))
    print("\ncalls on a busy pool: best of 2")
    for name, statement in ON_THE_POOL.items():
        print(f"  {name:28} {seconds(f'{NOW} {statement};', tries=2):7.3f} s", flush=True)
    sql("DROP SCHEMA classad_pool CASCADE")
    return True
