"""Slots: idle machines at a few dozen sites, under one pool-wide policy and each site's own."""

from collections.abc import Iterator
from random import Random

from . import FAR_FUTURE, FEATURES, PAST, SITES, USERS, Ad, all_of, boolean, quoted
from .ballast import site_ballast, slot_ballast

POOL_POLICY = [
    "NODE_Draining =!= true",
    "isUndefined(MY.NODE_Checked) || MY.NODE_Checked",
    "isUndefined(NODE_FailedStarts) || NODE_FailedStarts < 20",
    "NODE_Overloaded =?= undefined || NODE_Overloaded == false",
    'isUndefined(WantSites) || stringListMember(SITE_Name,WantSites,",")',
    'isUndefined(AvoidSites) || !stringListMember(SITE_Name,AvoidSites,",")',
    'isString(TARGET.ProjectName) && TARGET.ProjectName != "none"',
    'ifThenElse(RunLength =?= "long",PILOT_Expires - CurrentTime > 40 * 3600,'
    "isUndefined(PILOT_Lifetime) || PILOT_Lifetime < 12 * 3600 "
    "|| PILOT_Expires - CurrentTime > 10 * 3600)",
    "TARGET.TestbedOnly =!= true && TARGET.StagingOnly =!= true",
    "GPUs == 0 || (RequestGPUs ?: 0) > 0",
    "isUndefined(TARGET.ContainerImage) || IMAGE_Usable",
    "isUndefined(PILOT_Retires) || time() < PILOT_Retires",
]
# These defeat a matcher that sorts jobs by a fixed list of attributes: one names an attribute
# that differs in every job, and one computes the name, each in a branch that few jobs take.
MONITORING_POLICY = [
    'TARGET.IsSiteProbe =!= true || substr(TARGET.GlobalJobId,0,6) == "probe."',
    "isUndefined(TARGET.DatasetKey) "
    "|| member(TARGET[TARGET.DatasetKey],evalInEachContext(Dataset,SITE_Datasets))",
]
COMMON = {
    "MyType": '"Machine"',
    "TargetType": '"Job"',
    "State": '"Unclaimed"',
    "Activity": '"Idle"',
    "SlotID": "1",
    "SlotType": '"Static"',
    "Arch": '"X86_64"',
    "OpSys": '"LINUX"',
    "HasFileTransfer": "true",
    "Requirements": "START && (WithinResourceLimits)",
    "WithinResourceLimits": all_of([
        *(f"MY.{name} >= TARGET.Request{name} && MY.{name} > 0"
          for name in ("Cpus", "Memory", "Disk")),
        "isUndefined(TARGET.RequestGPUs) || MY.GPUs >= TARGET.RequestGPUs",
    ]),
    "IMAGE_Usable": all_of([
        'IMAGE_CanPull || substr(TARGET.ContainerImage,0,7) != "docker:"',
        'IMAGE_CanMount || substr(TARGET.ContainerImage,-3) != "sif"',
    ]),
}


def site_policy(rng: Random) -> str:
    return rng.choice([
        "true",
        "true",
        f'TARGET.Owner =!= "user{rng.randrange(USERS)}"',
        f'regexp("^Project[{rng.randrange(3)}-9]",TARGET.ProjectName)',
        f"TARGET.RequestMemory <= {rng.choice([2048, 4096, 8192])} * TARGET.RequestCpus",
        f"(TARGET.MaxRuntime ?: 0) < {rng.randrange(8, 48)} * 3600",
    ])


def make_site(rng: Random, name: str) -> Ad:
    monitoring = MONITORING_POLICY if rng.random() < 0.5 else []
    datasets = (f'[ Dataset = "set{n}"; Size = {n}e9 ]' for n in rng.sample(range(1, 9), 4))
    return site_ballast(rng) | COMMON | {
        "SITE_Name": quoted(name),
        "SITE_Datasets": "{ " + ",".join(datasets) + " }",
        "CondorVersion": quoted(f"$CondorVersion: {rng.choice([23, 24, 25, 25])}."
                                f"{rng.randrange(8)}.{rng.randrange(4)} 2025-01-01 $"),
        "OpSysMajorVer": str(rng.choice([8, 9, 9])),
        "IMAGE_CanPull": boolean(rng.random() < 0.8),
        "IMAGE_CanMount": boolean(rng.random() < 0.8),
        "PILOT_Lifetime": str(rng.choice([8, 24, 48, 72]) * 3600),
        "START": all_of([*POOL_POLICY, *monitoring, site_policy(rng)]),
        "Rank": rng.choice([
            "0", "0", "TARGET.RequestCpus", f'TARGET.ProjectName =?= "Project{rng.randrange(9)}"',
        ]),
    }


def make_slot(rng: Random, site: Ad, number: int) -> Ad:
    host = f"node{number}.{site['SITE_Name'][1:-1].lower()}.example.org"
    cpus = rng.choice([1, 1, 1, 1, 2, 4, 8, 16, 32])
    gpus = rng.choice([1, 2, 4]) if rng.random() < 0.04 else 0
    device = (f"[ Capability = {rng.choice([6.1, 7.5, 8.0, 8.6, 9.0])}; "
              f"GlobalMemoryMb = {rng.choice([11264, 24576, 40960, 81920])} ]")
    retires = (FAR_FUTURE if rng.random() < 0.93 else PAST) + rng.randrange(10**6)
    features = {name: "true" for name, share in FEATURES.items() if rng.random() < share}
    return slot_ballast(rng, site) | features | {
        "Name": quoted(f"slot1@{host}"),
        "Machine": quoted(host),
        "Microarch": quoted(f"x86_64-v{rng.choice([2, 3, 3, 4, 4])}"),
        "Cpus": str(cpus),
        "Memory": str(cpus * rng.choice([1024, 2048, 2560, 4096, 8192]) - rng.randrange(4) * 128),
        "Disk": str(rng.randrange(2 * 10**6, 4 * 10**8)),
        "GPUs": str(gpus),
        "AvailableGPUs": "{ " + ",".join([device] * gpus) + " }",
        "KFlops": str(rng.randrange(6 * 10**5, 3 * 10**6)),
        "NODE_Checked": boolean(rng.random() < 0.99),
        "NODE_Draining": boolean(rng.random() < 0.01),
        "NODE_Overloaded": boolean(rng.random() < 0.01),
        "NODE_FailedStarts": str(int(rng.expovariate(0.25))),
        "PILOT_Retires": str(retires),
        "PILOT_Expires": str(retires + 36000),
    }


def make_slots(rng: Random, count: int) -> Iterator[Ad]:
    sites = [make_site(rng, name) for name in SITES]
    sizes = [1 / (n + 5) for n in range(len(sites))]
    for number, site in enumerate(rng.choices(sites, sizes, k=count)):
        yield make_slot(rng, site, number)
