"""What one call costs, for the functions, procedures and views that no other suite times."""

import re
import tempfile

from harness import Pool, seconds, sql, warm_seconds
from suites.cycle import GPU_POLICY, NOW, Scenario, set_up

SAMPLE = 2000
AT = "'2030-01-01 00:00:00+00'"
COMPARISONS = ["=", "<>", "<", "<=", ">", ">="]
ACCESSORS = {"eval": "Rank", "bool": "Rank > 0", "int": "Cpus ?: RequestCpus", "real": "Rank",
             "text": "MyType", "timestamp": "QDate ?: DaemonStartTime"}

# "other" is an ad of the other side, and "first" the first of the same. "expr" is the ad's
# Requirements, and "doc" the ad as jsonb.
ON_EACH_AD = [
    "ad -> 'Requirements'", "ad ->> 'MyType'", "ad ?| '{Memory, Owner}'",
    "ad @@ 'MyType == \"Job\"'", "ad <=> other", "classad_rank(ad, other)",
    *(f"classad_{type}(ad, '{text}')" for type, text in ACCESSORS.items()),
    *(f"classad_{type}_at({AT}, ad, '{text}')" for type, text in ACCESSORS.items()),
    "classad_eval(ad, 'Requirements', other)", "classad_typeof(expr)",
    "(SELECT count(*) FROM classad_references(ad, 'Requirements'))",
    "classad_set(ad, 'Rank', 'Memory + 1')",
    *(f"ad {operator} first" for operator in COMPARISONS), "classad_hash(ad)",
    *(f"expr {operator} 'true'" for operator in COMPARISONS), "classad_expr_hash(expr)",
    "to_classad_expr(id)", "classad_now()", "classad_without_secrets(ad)",
    "classad_admit_slot(ad)", "classad_admit_job(ad)", "classad_ended_at(ad)",
    "expr::text", "expr::text::classad_expr", "ad::jsonb", "doc::classad",
    "classad_write(ad, 'long')", "classad_write(ad, 'new')", "classad_write(ad, 'json')",
]

WAITING = "(SELECT ad FROM classad_pool.idle_jobs ORDER BY id DESC LIMIT 1)"
DUMP = """CREATE TEMPORARY TABLE dump AS
          SELECT string_agg(classad_write(ad, 'long'), E'\\n') AS text FROM classad_pool.slots;"""
VIEWS = """current_slots current_jobs current_submitters idle_jobs idle_job_sizes slot_sizes runs
    snapshot_age""".split()
ON_THE_POOL = {
    "classad_config": f"SELECT * FROM classad_config($${GPU_POLICY}$$)",
    "classad_lint": f"SELECT * FROM classad_lint($${GPU_POLICY}$$)",
    "classad_lint on the pool": f"""SELECT * FROM classad_lint($${GPU_POLICY}$$,
                                    'classad_pool.current_slots', 'classad_pool.idle_jobs')""",
    "classad_configure": f"CALL classad_configure($${GPU_POLICY}$$)",
    "classad_create_pool, again": "CALL classad_create_pool()",
    "classad_explain": f"SELECT * FROM classad_explain({WAITING}, 'classad_pool.current_slots')",
    "classad_fixes": f"SELECT * FROM classad_fixes({WAITING}, 'classad_pool.current_slots')",
    "classad_find_job": "SELECT max(id) AS job FROM classad_pool.jobs \\gset\n"
                        "SELECT classad_find_job(:'job')",
    "classad_idle_reasons": "SELECT count(*) FROM classad_idle_reasons()",
    "classad_current_slots": "SELECT count(ad) FROM classad_current_slots()",
    "classad_preemptible_claims": f"SELECT count(*) FROM classad_preemptible_claims({WAITING})",
    **{view: f"SELECT count(v) FROM classad_pool.{view} v" for view in VIEWS},
    "preemption_candidates": """SELECT count(*) FROM classad_pool.preemption_candidates
                                WHERE job_id = (SELECT max(id) FROM classad_pool.jobs)""",
    "classad_finish": "SELECT min(job_id) AS job FROM classad_pool.claims \\gset\n"
                      "CALL classad_finish(:job)",
    "classad_begin_input": "CALL classad_begin_input('slots')",
    "classad_load, all slots": f"{DUMP} SELECT classad_load('slots', text) FROM dump",
    "classad_sync, all slots": f"{DUMP} SELECT classad_sync('slots', text) FROM dump",
}


def make_sample(ads: str, rows: int) -> None:
    """A table for each form, so that no ad leaves its page to make room for another form."""
    sql(f"""
        CREATE TABLE {ads}_ad AS SELECT * FROM {ads} WHERE id <= {rows};
        CREATE TABLE {ads}_expr AS SELECT ad -> 'Requirements' AS expr FROM {ads}_ad;
        CREATE TABLE {ads}_doc (doc jsonb COMPRESSION lz4);
        INSERT INTO {ads}_doc SELECT ad::jsonb FROM {ads}_ad;
        VACUUM ANALYZE {ads}_ad, {ads}_expr, {ads}_doc""")


def call_seconds(call: str, ads: str, others: str) -> float:
    form = next((form for form in ("expr", "doc") if re.search(rf"\b{form}\b", call)), "ad")
    for word, table in ("other", others), ("first", ads):
        call = call.replace(word, f"(SELECT ad FROM {table}_ad LIMIT 1)")
    return warm_seconds(f"SELECT count({call}) FROM {ads}_{form}", tries=2)


def binary_copy_seconds(table: str) -> tuple[float, float]:
    with tempfile.NamedTemporaryFile() as file:
        return (seconds(f"\\copy {table} TO '{file.name}' (FORMAT binary)", tries=2),
                seconds(f"CREATE TEMPORARY TABLE received (LIKE {table});\n"
                        f"\\copy received FROM '{file.name}' (FORMAT binary)", tries=2))


def time_single_calls(pool: Pool) -> None:
    slots, jobs = min(SAMPLE, pool.slots), min(SAMPLE, pool.jobs)

    def show(call: str, on_slots: float, on_jobs: float) -> None:
        print(f"  {call.replace(AT, 'at'):62} {on_slots / slots * 1e6:7.1f} "
              f"{on_jobs / jobs * 1e6:7.1f}", flush=True)

    make_sample("slots", slots)
    make_sample("jobs", jobs)
    print("\ncalls: microseconds for a slot and for a job")
    for call in ON_EACH_AD:
        show(call, call_seconds(call, "slots", "jobs"), call_seconds(call, "jobs", "slots"))
    for form in "ad", "expr":
        sent, received = zip(*(binary_copy_seconds(f"{ads}_{form}") for ads in ("slots", "jobs")))
        show(f"{form}, out by binary COPY", *sent)
        show(f"{form}, in by binary COPY", *received)
    sql("DROP TABLE slots_ad, slots_expr, slots_doc, jobs_ad, jobs_expr, jobs_doc")


def run(pool: Pool) -> bool:
    time_single_calls(pool)
    set_up(Scenario("busy", GPU_POLICY, running="'[]'"))
    print("\ncalls on a busy pool: best of 2")
    for name, statement in ON_THE_POOL.items():
        print(f"  {name:28} {seconds(f'{NOW} {statement};', tries=2):7.3f} s", flush=True)
    sql("DROP SCHEMA classad_pool CASCADE")
    return True
