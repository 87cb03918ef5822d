"""A match and a cycle on the pool and on ten copies of it, with the backend's memory."""

import re
import subprocess
import time
from pathlib import Path

from harness import Pool, psql_environment, seconds, sql
from suites.cycle import NOW, SANE

STATEMENTS = {
    "match": "SELECT count(*) FROM "
             "classad_match('classad_pool.jobs', 'classad_pool.slots', per_job => 1)",
    "classad_plan": "SELECT count(*) FROM classad_plan()",
    "classad_negotiate": "BEGIN; CALL classad_negotiate()",  # never committed
}


def peak_megabytes(statement: str) -> float:
    """Of private memory, sampled, since the kernel's own peak counts the shared buffers."""
    command = ["psql", "-XqAt", "-c", "SELECT pg_backend_pid()", "-c", f"{NOW} {statement}"]
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=psql_environment()) as psql:
        assert psql.stdout
        with Path(f"/proc/{int(psql.stdout.readline())}/status").open() as status:
            while psql.poll() is None:
                try:
                    status.seek(0)
                    peak = max([peak, *map(int, re.findall(r"RssAnon:\s*(\d+)", status.read()))])
                except ProcessLookupError:
                    break
                time.sleep(0.002)
    return peak / 1024


def add_copies(copies: range) -> None:
    each = f"generate_series({copies.start}, {copies.stop - 1}) AS copy"
    sql(f"""{NOW}
        INSERT INTO classad_pool.slots (ad)
        SELECT ad || '{SANE}' || classad_build_object('Name', (ad ->> 'Name') || '.' || copy)
        FROM {each}, slots ORDER BY copy, id;
        INSERT INTO classad_pool.jobs (ad)
        SELECT ad || classad_build_object('GlobalJobId', copy || '.' || (ad ->> 'GlobalJobId'))
        FROM {each}, jobs ORDER BY copy, id;
        VACUUM ANALYZE;
        CHECKPOINT""")


def run(pool: Pool) -> bool:
    sql("DROP SCHEMA IF EXISTS classad_pool CASCADE; CALL classad_create_pool()")
    for copies in range(1), range(1, 10):
        add_copies(copies)
        print(f"\nscale: {copies.stop * pool.slots:,} slots and {copies.stop * pool.jobs:,} jobs")
        for name, statement in STATEMENTS.items():
            print(f"  {name:18} {seconds(f'{NOW} {statement};', tries=2):6.2f} s "
                  f"{peak_megabytes(statement):6.0f} MB", flush=True)
    sql("DROP SCHEMA classad_pool CASCADE")
    return True
