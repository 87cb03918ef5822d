"""Jobs: idle ones, as condor_submit leaves them, in clusters of very unequal size."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from . import FEATURES, PAST, PROJECTS, SITES, USERS, Ad, all_of, quoted

SUBMIT_CLAUSES = [
    'TARGET.Arch == "X86_64"',
    'TARGET.OpSys == "LINUX"',
    "TARGET.Disk >= RequestDisk",
    "TARGET.Memory >= RequestMemory",
    "TARGET.Cpus >= RequestCpus",
    "TARGET.HasFileTransfer",
]
COUNTERS = """CommittedSlotTime CommittedSuspensionTime CommittedTime CumulativeRemoteSysCpu
    CumulativeRemoteUserCpu CumulativeSlotTime CumulativeSuspensionTime CurrentHosts ExitStatus
    JobNotification JobPrio LastSuspensionTime NumCkpts NumJobCompletions NumJobStarts NumRestarts
    NumSystemHolds RemoteSysCpu RemoteUserCpu RemoteWallClockTime TotalSuspensions""".split()
FLAGS = "ExitBySignal LeaveJobInQueue OnExitHold PeriodicHold StreamErr StreamOut".split()
COMMON = dict.fromkeys(COUNTERS, "0") | dict.fromkeys(FLAGS, "false") | {
    "MyType": '"Job"',
    "TargetType": '"Machine"',
    "JobStatus": "1",
    "JobUniverse": "5",
    "MinHosts": "1",
    "MaxHosts": "1",
    "In": '"/dev/null"',
    "ShouldTransferFiles": '"YES"',
    "WhenToTransferOutput": '"ON_EXIT"',
    "JobLeaseDuration": "2400",
    "OnExitRemove": "true",
    "PeriodicRelease": "(HoldReasonCode == 13) && (NumJobStarts < 5)",
    "PeriodicRemove": "(JobStatus == 5) && (time() - EnteredCurrentStatus > 7 * 86400)",
}


def wishes(rng: Random) -> list[str]:
    """One of each sort of clause that users add to Requirements."""
    return [
        f"TARGET.{rng.choice(list(FEATURES))} =?= true",
        f"OpSysMajorVer == {rng.choice([8, 9, 9, 9])}",
        f'TARGET.Microarch >= "x86_64-v{rng.choice([2, 3, 3, 4])}"',
        f'TARGET.SITE_Name =!= "{rng.choice(SITES)}"',
        f'!regexp("^node{rng.randrange(1, 99)}",TARGET.Machine)',
        f'versionGE(split(TARGET.CondorVersion)[1],"{rng.choice([23, 24, 25])}.0.0")',
        f"TARGET.KFlops > {rng.randrange(6, 20) * 10**5} || TARGET.OpSysMajorVer == 8",
        f'TARGET.Machine =!= "node{rng.randrange(1000)}.{rng.choice(SITES).lower()}.example.org"',
    ]


def make_kind(rng: Random) -> Ad:
    """What a cluster's jobs have in common, which is all that matching reads."""
    user = rng.randrange(USERS)
    memory = rng.choice([512, 1024, 2048, 2048, 4096, 8192, 16384]) + rng.randrange(8) * 64
    clauses = rng.sample(wishes(rng), rng.choice([0, 1, 1, 2, 2, 3]))
    kind = {
        "Owner": quoted(f"user{user}"),
        "User": quoted(f"user{user}@example.org"),
        "ProjectName": quoted(f"Project{user % PROJECTS}"),
        "RequestCpus": str(rng.choice([1, 1, 1, 1, 1, 2, 4, 8])),
        "RequestMemory": rng.choice([
            str(memory), f"ifThenElse(MemoryUsage =!= undefined,MemoryUsage,{memory})",
        ]),
        "RequestDisk": str(rng.randrange(10**5, 4 * 10**7)),
        "RunLength": quoted(rng.choice(["normal", "normal", "long"])),
        "MaxRuntime": str(rng.choice([1, 4, 10, 20, 40]) * 3600),
        "Rank": rng.choice([
            "0.0", "0.0", "TARGET.Memory", "TARGET.KFlops", "-(TARGET.Memory - RequestMemory)",
            f'(TARGET.SITE_Name =?= "{rng.choice(SITES)}") * 100 + TARGET.Cpus',
        ]),
    }
    if rng.random() < 0.5:
        image = rng.choice(["docker://lab/tool:{}", "/images/tool-{}", "/images/tool-{}.sif"])
        kind["ContainerImage"] = quoted(image.format(user))
    if rng.random() < 0.25:
        sites = rng.sample(SITES, rng.randrange(3, 20))
        kind[rng.choice(["WantSites", "AvoidSites"])] = quoted(",".join(sites))
    if rng.random() < 0.02:
        kind |= {"DatasetKey": '"InputSet"', "InputSet": quoted(f"set{rng.randrange(1, 9)}")}
    if rng.random() < 0.06:
        kind |= {"RequestGPUs": "1", "RequireGPUs": f"Capability >= {rng.choice([7.0, 8.0])}"}
        clauses.append("countMatches(MY.RequireGPUs,TARGET.AvailableGPUs) >= RequestGPUs")
    return kind | {"Requirements": all_of(clauses + SUBMIT_CLAUSES)}


def make_job(rng: Random, kind: Ad, cluster: int, proc: int) -> Ad:
    queued = PAST + cluster * 60
    folder = f"/home/{kind['Owner'][1:-1]}/run{cluster}"
    return COMMON | kind | {
        "ClusterId": str(cluster),
        "ProcId": str(proc),
        "GlobalJobId": quoted(f"submit.example.org#{cluster}.{proc}#{queued}"),
        "QDate": str(queued),
        "EnteredCurrentStatus": str(queued),
        "Iwd": quoted(folder),
        "Cmd": quoted(f"{folder}/analyse.sh"),
        "Arguments": quoted(f"--part {proc} --seed {rng.randrange(10**9)}"),
        "Out": quoted(f"log/{proc}.out"),
        "Err": quoted(f"log/{proc}.err"),
        "TransferInput": quoted(f"input/part{proc}.tar.gz,settings.json"),
        "ImageSize": str(rng.randrange(1, 5000)),
        "DiskUsage": str(rng.randrange(1, 90000)),
    }


def make_jobs(rng: Random, kinds: list[Ad], count: int) -> Iterator[Ad]:
    """A cluster of each kind, with count jobs between them."""
    weights = [1 / (n + 10) for n in range(len(kinds))]
    extra = Counter(rng.choices(range(len(kinds)), weights, k=count - len(kinds)))
    for n, kind in enumerate(kinds):
        for proc in range(1 + extra[n]):
            yield make_job(rng, kind, n + 1, proc)
