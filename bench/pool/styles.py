"""Unusual pools, each made to take away something that a fast matcher leans on."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from . import PROJECTS, SITES, USERS, Ad, all_of, any_of
from .jobs import SUBMIT_CLAUSES, wishes

# Gives the attributes to lay over a usual ad.
Change = Callable[[Random, Ad], Ad]


def unchanged(rng: Random, ad: Ad) -> Ad:
    return {}


def random_policy(rng: Random, tests: int) -> str:
    """A tree of this many tests on the job, each of which most jobs pass."""
    if tests == 1:
        return rng.choice([
            f'TARGET.Owner != "user{rng.randrange(USERS)}"',
            f'TARGET.ProjectName =!= "Project{rng.randrange(PROJECTS)}"',
            f"TARGET.MaxRuntime <= {rng.randrange(10, 60)} * 3600",
            f"TARGET.RequestDisk < Disk / {rng.randrange(1, 5)}",
            f"TARGET.RequestMemory / TARGET.RequestCpus < {rng.randrange(4000, 20000)}",
            f"TARGET.RequestCpus * {rng.randrange(100, 900)} <= Memory",
            'TARGET.RunLength == "normal"',
            "isUndefined(TARGET.WantSites)",
        ])
    left = rng.randrange(1, tests)
    halves = [random_policy(rng, left), random_policy(rng, tests - left)]
    return rng.choice([all_of, any_of])(halves)


def own_start(rng: Random, slot: Ad) -> Ad:
    # An OR at the top keeps the tree from being split into clauses that slots share.
    policy = any_of([random_policy(rng, rng.randrange(2, 7)) for _ in range(2)])
    return {"START": f"{slot['START']} && ({policy})"}


def big_or(rng: Random, kind: Ad) -> Ad:
    branches = [
        all_of([f'TARGET.SITE_Name == "{site}"', *rng.sample(wishes(rng), 2), *SUBMIT_CLAUSES[2:5]])
        for site in rng.sample(SITES, rng.randrange(10, 25))
    ]
    return {"Requirements": any_of(branches)}


def regexp_start(rng: Random, slot: Ad) -> Ad:
    banned = "|".join(f"user{n}" for n in rng.sample(range(USERS), 3))
    return {"START": f'{slot["START"]} && !regexp("^({banned})@([a-z]+[.])+org$",TARGET.User)'}


def regexp_requirements(rng: Random, kind: Ad) -> Ad:
    sites = "|".join(rng.sample(SITES, 30))
    # Both subjects differ in every slot, and both patterns in nearly every kind of job.
    return {"Requirements": all_of([
        f'regexp("^slot[0-9_]+@node[0-9]+[.]({sites})[.]",TARGET.Name,"i")',
        f'!regexp("[a-z]+[0-9].*:9{rng.randrange(600, 999)}.sock=[a-z]+_",TARGET.MyAddress)',
        kind["Requirements"],
    ])}


def elastic_requests(rng: Random, kind: Ad) -> Ad:
    most = rng.choice([2, 4, 8, 16])
    return {
        "RequestCpus": f"ifThenElse(TARGET.Cpus > {most},{most},TARGET.Cpus ?: 1)",
        "RequestMemory": f"{rng.randrange(200, 2000)} + RequestCpus * {rng.randrange(500, 3000)}",
        "RequestDisk": f"{kind['RequestDisk']} + TARGET.Memory * 1024",
        "MaxRuntime": f"{kind['MaxRuntime']} * 1500000 / TARGET.KFlops",
        "Rank": rng.choice(["RequestCpus", "-MaxRuntime", kind["Rank"]]),
    }


class Style(NamedTuple):
    summary: str
    slot: Change = unchanged
    kind: Change = unchanged


STYLES = {
    "usual": Style("a few policies, and Requirements that are a list of clauses"),
    "own-start": Style("every slot's START has a shape of its own", slot=own_start),
    "big-or": Style("a job's Requirements are one big OR", kind=big_or),
    "regexp": Style("long regular expressions on both sides", regexp_start, regexp_requirements),
    "elastic": Style("a job's requests refer to the slot", kind=elastic_requests),
}
