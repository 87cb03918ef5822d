"""Runs the suites in the cluster that scripts/bench has started. Fails if any answers differ."""

import argparse
import importlib
import os
import pkgutil
import sys
import tempfile
from pathlib import Path

import suites
from catalogue import report_coverage
from harness import Pool
from make_pool import add_pool_options, positive, write_pool

SUITES = [module.name for module in pkgutil.iter_modules(suites.__path__)]
DEFAULT_SUITES = ["load", "match"]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", usage=argparse.SUPPRESS)
    add = parser.add_argument
    add("folder", metavar="FOLDER", type=Path, nargs="?",
        help="holds slots.ads and jobs.ads, in the long form with blank lines between ads")
    add("--suite", choices=[*SUITES, "all"], action="append",
        help=f"may be repeated; default: {' and '.join(DEFAULT_SUITES)}")
    add("--step", type=positive,
        help="libclassad matches every STEP-th cluster; default: enough for a few seconds")
    add("--dry-run", action="store_true", help=argparse.SUPPRESS)
    add_pool_options(parser)
    options = parser.parse_args()
    if options.folder:
        for file in options.folder / "slots.ads", options.folder / "jobs.ads":
            if not (os.path.isfile(file) and os.access(file, os.R_OK)):
                parser.error(f"{file} is not a readable file")
    return options


def run(folder: Path, options: argparse.Namespace) -> bool:
    pool = Pool(folder, options.step)
    megabytes = sum(file.stat().st_size for file in pool.files) / 1e6
    print(f"Loaded {pool.slots:,} slots and {pool.jobs:,} jobs, {megabytes:,.1f} MB of text.")
    names = options.suite or DEFAULT_SUITES
    modules = [importlib.import_module(f"suites.{name}")
               for name in (SUITES if "all" in names else names)]
    agree = all([module.run(pool) for module in modules])
    if "all" in names:
        report_coverage()
    return agree


def main() -> None:
    options = parse_options()
    if options.dry_run:
        return
    # Without this, psql would make tables in whichever database it reaches by default.
    if "PEER_MATCH" not in os.environ:
        sys.exit("run this through scripts/bench")
    with tempfile.TemporaryDirectory() as generated:
        if not options.folder:
            print(f"Generating a pool: style {options.style}, seed {options.seed}.", flush=True)
            write_pool(Path(generated), options)
        if not run(options.folder or Path(generated), options):
            sys.exit("The answers differ.")


if __name__ == "__main__":
    main()
