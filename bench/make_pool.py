#!/usr/bin/env python3
"""Writes slots.ads and jobs.ads in HTCondor's long form. One seed always gives the same files."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from random import Random

from pool import Ad
from pool.jobs import make_jobs, make_kind
from pool.slots import make_slots
from pool.styles import STYLES


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def add_pool_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the generated pool").add_argument
    add("--slots", type=positive, default=10_000, help="default: %(default)s")
    add("--jobs", type=positive, default=50_000, help="default: %(default)s")
    add("--kinds", type=positive, default=1000,
        help="of job, and so clusters; default: %(default)s, or JOBS if that is less")
    add("--style", choices=STYLES, default="usual",
        help="; ".join(f"{name}: {style.summary}" for name, style in STYLES.items()))
    add("--seed", type=int, default=1, help="default: %(default)s")


def write_ads(path: Path, ads: Iterable[Ad]) -> None:
    with path.open("w", encoding="utf-8") as out:
        for ad in ads:
            # HTCondor's tools sort the names too.
            out.write("".join(f"{name} = {ad[name]}\n" for name in sorted(ad, key=str.lower)))
            out.write("\n")


def write_pool(folder: Path, options: argparse.Namespace) -> None:
    style = STYLES[options.style]
    # Separate streams keep the slots the same when only the jobs' options change.
    slot_rng, job_rng, style_rng = (
        Random(f"{use}{options.seed}") for use in ("slots", "jobs", "style")
    )
    folder.mkdir(parents=True, exist_ok=True)

    slots = make_slots(slot_rng, options.slots)
    write_ads(folder / "slots.ads", (slot | style.slot(style_rng, slot) for slot in slots))

    kinds = [make_kind(job_rng) for _ in range(min(options.kinds, options.jobs))]
    kinds = [kind | style.kind(job_rng, kind) for kind in kinds]
    write_ads(folder / "jobs.ads", make_jobs(job_rng, kinds, options.jobs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    add_pool_options(parser)
    options = parser.parse_args()
    write_pool(options.folder, options)


if __name__ == "__main__":
    main()
