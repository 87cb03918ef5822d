"""Each command of pg_classad as a user runs it: from its start to its exit, connecting included."""

import tempfile
from pathlib import Path

from harness import Pool, command_seconds, report, sql
from suites.cycle import GPU_POLICY, SANE

SUBMITTERS = """
    SELECT format(E'Name = "%s"\\nPriority = %s.0\\nPriorityFactor = 1000.0\\n',
                  ad ->> 'User', 500 + min(id))
    FROM jobs GROUP BY ad ->> 'User'"""


def new_pool() -> None:
    sql("DROP SCHEMA IF EXISTS classad_pool CASCADE; CALL classad_create_pool(); CHECKPOINT")


def show(label: str, *times: float) -> None:
    print(f"  {label:28}", *(f"{time:7.3f} s" for time in times), flush=True)


def time_syncs(dumps: dict[str, Path]) -> None:
    print("\npg_classad sync: at first, with nothing changed, and with every ad changed")
    new_pool()
    for kind, dump in dumps.items():
        times = [command_seconds("sync", kind, dump) for _ in range(2)]
        if kind in ("slots", "jobs"):
            sql(f"UPDATE classad_pool.{kind} SET ad = ad || '[Rank = -1]'; VACUUM ANALYZE")
            times.append(command_seconds("sync", kind, dump))
        show(kind, *times)


def time_loads(dumps: dict[str, Path], pool: Pool) -> None:
    new_pool()
    times = {kind: command_seconds("load", kind, dump) for kind, dump in dumps.items()}
    report("pg_classad load", times["slots"] + times["jobs"], "libclassad", pool.peer.parse_seconds,
           "We parse, check and store the slots and jobs. libclassad only parses them.")
    for kind, time in times.items():
        show(kind, time)


def time_other_commands(policy: Path) -> None:
    print("\npg_classad: a cycle that fills the pool, and then the best of 2")
    sql(f"UPDATE classad_pool.slots SET ad = ad || '{SANE}'; VACUUM FULL ANALYZE")
    show("negotiate, the first", command_seconds("negotiate"))
    sql("VACUUM ANALYZE")
    last_job = sql("SELECT max(id) FROM classad_pool.jobs").strip()
    commands: dict[str, list[str | Path]] = {
        "negotiate": [], "status": [], "why": [last_job], "what-if": [policy], "lint": [policy],
        "lint --pool": [policy]}
    for command, operands in commands.items():
        show(command, min(command_seconds(*command.split(), *operands) for _ in range(2)))


def run(pool: Pool) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        policy, submitters = Path(folder, "policy.conf"), Path(folder, "submitters.ads")
        policy.write_text(GPU_POLICY + "\n")
        submitters.write_text(sql(SUBMITTERS))
        slots, jobs = pool.files
        dumps = {"slots": slots, "jobs": jobs, "history": jobs, "submitters": submitters}
        time_syncs(dumps)
        time_loads(dumps, pool)
        time_other_commands(policy)
    sql("DROP SCHEMA classad_pool CASCADE")
    return True
