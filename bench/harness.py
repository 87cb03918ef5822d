"""What a suite works with: a pool loaded into the server, libclassad's run on it, and a report."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

ONE_CORE = "-c max_parallel_workers_per_gather=0 -c jit=off"
# libclassad needs some 5 s for this many pairs, and 100 s for all those of the default pool.
PEER_PAIRS, PEER_LEAST_CLUSTERS = 500_000, 20

timed: set[str] = set()  # every statement and command so far


def psql_environment() -> dict[str, str]:
    return os.environ | {"PGOPTIONS": ONE_CORE, "PGCLIENTENCODING": "UTF8"}


def output(command: list[str], text: str = "") -> tuple[str, str]:
    """The command's stdout and stderr. Its failure ends the benchmark."""
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8",
                          errors="replace", env=psql_environment())
    # Lint's status tells of its findings. A failure comes with a message.
    if done.returncode < 0 or done.returncode and done.stderr:
        sys.exit(f"{Path(command[0]).name} failed: {done.stderr.strip()[:2000]}")
    return done.stdout, done.stderr


def sql(script: str) -> str:
    """Runs a psql script in a new connection, so that no cache outlives it."""
    return output(["psql", "-XqAt", "-F", "\t", "-v", "ON_ERROR_STOP=1"], script)[0]


def seconds(statement: str, tries: int = 3) -> float:
    """The least time that psql measures for the statement."""
    timed.add(statement)
    script = f"\\o /dev/null\n\\timing on\n{statement}\n"
    times = (re.findall(r"Time: (\d+)[.,](\d+) ms", sql(script))[-1] for _ in range(tries))
    return min(float(".".join(parts)) for parts in times) / 1000


def warm_seconds(statement: str, tries: int = 3) -> float:
    """The same for a second run, since a quick query's first mostly loads catalogues."""
    return seconds(f"{statement};\n{statement};", tries)


def command_seconds(*arguments: str | Path) -> float:
    """The elapsed time of one run of pg_classad."""
    command = ["pg_classad", *map(str, arguments)]
    timed.add(" ".join(command))
    started = time.perf_counter()
    output(command)
    return time.perf_counter() - started


def copy_rows(ads: Path) -> Iterator[bytes]:
    """A file in the long form as input for COPY, an ad a row."""
    with ads.open("rb") as lines:
        kept = (line for line in lines if not line.startswith(b"#"))
        for blank, ad in groupby(kept, lambda line: line in (b"\n", b"\r\n")):
            if not blank:
                row = b"".join(ad).replace(b"\\", b"\\\\").replace(b"\t", b"\\t")
                yield row.replace(b"\r", b"\\r").replace(b"\n", b"\\n") + b"\n"


def load(table: str, ads: Path) -> float:
    """Makes a table whose ids are the ads' positions, and gives the seconds that COPY took."""
    sql(f"CREATE TABLE {table} (id bigint GENERATED ALWAYS AS IDENTITY, ad classad)")
    with tempfile.NamedTemporaryFile() as rows:
        rows.writelines(copy_rows(ads))
        rows.flush()
        took = seconds(f"\\copy {table} (ad) FROM '{rows.name}'", tries=1)
    sql(f"VACUUM ANALYZE {table}; CHECKPOINT")
    return took


class Answer(NamedTuple):
    """One job's matches, in brief. All are 0 if it has none."""

    matches: int
    slot_id_sum: int
    best_slot_id: int
    job_rank: float
    slot_rank: float


def read_answers(lines: str) -> dict[int, Answer]:
    """By job id, from lines of that id and an answer's fields."""
    return {
        int(job): Answer(int(matches), int(ids), int(best), float(job_rank), float(slot_rank))
        for job, matches, ids, best, job_rank, slot_rank in map(str.split, lines.splitlines())
    }


class Peer(NamedTuple):
    answers: dict[int, Answer]  # for the first job of each sampled cluster
    clusters: int
    parse_seconds: float
    match_seconds: float  # for the sample only


class Pool:
    """A folder's ads, loaded into the tables slots and jobs (id, ad)."""

    def __init__(self, folder: Path, step: int | None) -> None:
        self.files = [folder.absolute() / "slots.ads", folder.absolute() / "jobs.ads"]
        self.load_seconds = sum(load(file.stem, file) for file in self.files)
        self.slots = int(sql("SELECT count(*) FROM slots"))
        self.jobs = int(sql("SELECT count(*) FROM jobs"))
        if not self.slots or not self.jobs:
            sys.exit(f"{folder} needs at least one slot and one job")
        self.step = step or self.default_step()

    def default_step(self) -> int:
        cluster = "coalesce(ad ->> 'ClusterId', 'job ' || id)"
        clusters = int(sql(f"SELECT count(DISTINCT {cluster}) FROM jobs"))
        return max(1, clusters // max(PEER_LEAST_CLUSTERS, PEER_PAIRS // self.slots))

    @cached_property
    def peer(self) -> Peer:
        lines, totals = output([os.environ["PEER_MATCH"], *map(str, self.files), str(self.step)])
        total = dict(re.findall(r"(\w+)=([\d.]+)", totals))
        return Peer(read_answers(lines), int(total["clusters"]),
                    float(total["parse_s"]), float(total["match_s"]))


def report(task: str, ours: float, rival: str, theirs: float, *notes: str) -> None:
    print(f"\n{task}: classad {ours:.3f} s, {rival} {theirs:.3f} s, ratio {theirs / ours:.1f}")
    for note in notes:
        print(f"  {note}", flush=True)
