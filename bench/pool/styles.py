"""Unusual pools, each made to take away something that a fast matcher leans on."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from . import PROJECTS, SITES, USERS, Ad, all_of, any_of, quoted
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


def gpu_devices(rng: Random, slot: Ad) -> Ad:
    model = (f"Capability = {rng.choice([6.1, 7.0, 7.5, 8.0, 8.6, 8.9, 9.0])}; "
             f"GlobalMemoryMb = {rng.randrange(8, 96) * 1024 - rng.randrange(600)}")
    ids = [f"GPU_{rng.getrandbits(32):08x}" for _ in range(rng.choice([1, 2, 4, 8]))]
    return {name: f'[ Id = "{name}"; {model} ]' for name in ids} | {
        "GPUs": str(len(ids)),
        "AvailableGPUs": "{ " + ",".join(ids) + " }",
        "WithinResourceLimits": all_of([
            slot["WithinResourceLimits"],
            "countMatches(TARGET.RequireGPUs,AvailableGPUs) >= TARGET.RequestGPUs"]),
    }


def gpu_requests(rng: Random, kind: Ad) -> Ad:
    return {
        "RequestGPUs": str(rng.choice([1, 1, 1, 2, 4])),
        "RequireGPUs": f"Capability >= {rng.choice([6.0, 7.0, 7.5, 8.0])} "
                       f"&& GlobalMemoryMb >= {rng.choice([4, 8, 10, 12, 16, 20, 24, 32, 40])}000",
        "Requirements": all_of([
            kind["Requirements"],
            "countMatches(MY.RequireGPUs,TARGET.AvailableGPUs) >= RequestGPUs"]),
    }


def some_of(rng: Random, prefix: str, among: int, count: int) -> str:
    return quoted(",".join(f"{prefix}{n}" for n in rng.sample(range(among), count)))


def own_lists(rng: Random, slot: Ad) -> Ad:
    return {
        "CachedFiles": some_of(rng, "file", 300, rng.randrange(5, 40)),
        "Members": some_of(rng, "user", USERS, USERS * 4 // 5),
        "START": f"{slot['START']} && stringListIMember(TARGET.Owner,Members)",
    }


def list_requests(rng: Random, kind: Ad) -> Ad:
    return {
        "NeededFiles": some_of(rng, "file", 300, rng.randrange(5, 30)),
        "Requirements": all_of([
            kind["Requirements"], "stringListsIntersect(NeededFiles,TARGET.CachedFiles)"]),
    }


def priced_start(rng: Random, slot: Ad) -> Ad:
    return {
        "Price": f"{rng.uniform(0.01, 0.2):.5f}",
        "START": f"{slot['START']} && quantize(TARGET.RequestMemory,{{ 512 }}) <= Memory",
        "Rank": "floor(TARGET.Budget / Price)",
    }


def priced_requests(rng: Random, kind: Ad) -> Ad:
    return {
        "Budget": f"{rng.uniform(0.5, 20):.3f}",
        "Hours": "ceiling(MaxRuntime / 3600.0 * pow(1.5e6 / TARGET.KFlops,0.8))",
        "Requirements": all_of([
            kind["Requirements"], "max({ Hours * RequestCpus,1 }) * TARGET.Price <= Budget"]),
        "Rank": "-round(Hours * TARGET.Price * 100)",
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
    "gpus": Style("every job picks among a slot's own GPUs", gpu_devices, gpu_requests),
    "lists": Style("both sides search string lists of their own", own_lists, list_requests),
    "priced": Style("numeric functions of both sides' attributes", priced_start, priced_requests),
}
