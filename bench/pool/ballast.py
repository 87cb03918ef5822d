"""The nine tenths of a slot's ad that no match reads, but that every reader must get past.

The aim is a sample of 143 slots of the Open Science Pool: 343 to 847 attributes (574 on average)
in 26 KB of text that deflates to 7 KB; 42% integers, 32% strings, 20% booleans; under a third of
the names HTCondor's own; and nearly every ad with a set of names of its own.
"""

from collections.abc import Callable
from itertools import product
from random import Random

from . import PAST, Ad, boolean, quoted

Maker = Callable[[Random], str]

WORDS = """archive batch beacon broker bundle cache catalog channel collector credential domain
    driver entry factory gateway group health helper image kernel launcher ledger library mirror
    module monitor mount network origin overlay partition payload probe profile proxy queue region
    registry release router runtime sandbox scratch service session socket staging storage token
    tunnel vendor volume wrapper""".split()
SCIENCES = """astro biomass climate cosmic crystal fusion geodesy glacier hadron lattice meson muon
    neuro neutrino ocean optics plasma polymer protein pulsar quark radio seismic solar tundra
    virus""".split()


def flag(rng: Random) -> str:
    return boolean(rng.random() < 0.8)


def small(rng: Random) -> str:
    return str(rng.getrandbits(5) * rng.getrandbits(1))


def large(rng: Random) -> str:
    return str(rng.getrandbits(rng.choice((10, 17, 24))))


def instant(rng: Random) -> str:
    return str(PAST + rng.getrandbits(17))


def real(rng: Random) -> str:
    return repr(round(rng.expovariate(0.02), rng.choice((1, 3, 12, 15))))


def word(rng: Random) -> str:
    return quoted(rng.choice(WORDS))


def version(rng: Random) -> str:
    return quoted(f"{rng.randrange(12)}.{rng.randrange(20)}.{rng.randrange(9)}")


def digest(rng: Random) -> str:
    return quoted(f"{rng.getrandbits(128):032x}")


def path(rng: Random) -> str:
    return quoted("/".join(["", *rng.sample(WORDS, 5), f"run_{rng.getrandbits(24):06x}"]))


def endpoints(rng: Random) -> str:
    return quoted(",".join(
        f"{rng.choice(WORDS)}{rng.randrange(9)}.example.org:{rng.randrange(9600, 9999)}"
        f"?sock={rng.choice(WORDS)}_{rng.getrandbits(16):04x}"
        for _ in range(rng.randrange(2, 22))
    ))


def condition(rng: Random) -> str:
    return " || ".join(
        f'ifThenElse(isUndefined({name}Limit),Activity == "Busy",'
        f"time() - EnteredCurrentActivity > {name}Limit * {rng.randrange(2, 90)})"
        for name in rng.sample(WORDS, rng.randrange(1, 5))
    )


def named(makers: dict[Maker, str]) -> dict[str, Maker]:
    return {name: make for make, names in makers.items() for name in names.split()}


# HTCondor's own attributes: those that a site's machines share, and those that they do not.
STARTD_SETUP = named({
    flag: """HasFileTransfer HasPerFileEncryption HasReconnect HasMPI HasTDP HasJobDeferral HasVM
        HasJICLocalConfig HasJICLocalStdin HasIOProxy HasSelfCheckpointTransfers HasContainer
        HasSingularity HasSandboxImage HasSIF HasDockerURL HasUserNamespaces HasJobTransferPlugins
        HasRotationalScratch CanHibernate IsLocalStartd IsWakeAble IsWakeOnLanEnabled
        IsWakeOnLanSupported AcceptedWhileDraining IsOwner has_sse4_1 has_sse4_2 has_ssse3
        has_avx""",
    small: """CpuFamily CpuModelNumber DetectedCpus HibernationLevel MachineMaxVacateTime NumPids
        NextFetchWorkDelay TotalSlots TotalGPUs TotalSlotGPUs TotalSlotCpus ClockDay""",
    large: "CpuCacheSize DetectedMemory TotalMemory TotalVirtualMemory MaxJobRetirementTime",
    word: """OpSysLegacy OpSysName OpSysShortName OpSysAndVer OpSysLongName UtsnameMachine
        UtsnameSysname UidDomain FileSystemDomain HibernationState HibernationSupportedStates
        AuthenticatedIdentity AuthenticationMethod SubnetMask WakeOnLanEnabledFlags
        WakeOnLanSupportedFlags MachineResources CondorPlatform PrivateNetworkName""",
    version: "KernelVersion UtsnameRelease UtsnameVersion SingularityVersion",
    path: "HasFileTransferPluginMethods StarterAbilityList",
    endpoints: "CollectorHost",
    condition: "Unhibernate CpuBusy WantHold WantSuspend WantVacate Preempt Suspend Kill",
})
STARTD_STATE = named({
    small: """CpuBusyTime ExpectedMachineGracefulDrainingBadput ExpectedMachineQuickDrainingBadput
        JobPreemptions JobRankPreemptions JobUserPrioPreemptions JobStarts RecentJobPreemptions
        RecentJobRankPreemptions RecentJobUserPrioPreemptions RecentJobStarts UpdatesLost
        MonitorSelfRegisteredSocketCount MonitorSelfSecuritySessions LastFetchWorkCompleted
        LastFetchWorkSpawned JobBusyTimeCount JobDurationCount RecentJobBusyTimeCount
        RecentJobDurationCount UpdateSequenceNumber UpdatesSequenced UpdatesTotal""",
    large: """ClockMin ConsoleIdle KeyboardIdle Mips MonitorSelfAge MonitorSelfImageSize TotalDisk
        MonitorSelfResidentSetSize TimeToLive TotalSlotDisk TotalSlotMemory VirtualMemory
        TotalTimeClaimedBusy TotalTimeClaimedIdle TotalTimeUnclaimedIdle""",
    instant: """DaemonStartTime DaemonLastReconfigTime EnteredCurrentActivity EnteredCurrentState
        ExpectedMachineGracefulDrainingCompletion ExpectedMachineQuickDrainingCompletion
        LastBenchmark LastHeardFrom MonitorSelfTime MyCurrentTime""",
    real: """CondorLoadAvg LoadAvg TotalCondorLoadAvg TotalLoadAvg MonitorSelfCPUUsage CpusUsage
        DaemonCoreDutyCycle RecentDaemonCoreDutyCycle JobBusyTimeAvg JobBusyTimeMax JobBusyTimeMin
        JobDurationAvg JobDurationMax JobDurationMin RecentJobBusyTimeAvg RecentJobDurationAvg""",
    digest: "HardwareAddress UpdatesHistory",
    endpoints: "MyAddress StartdIpAddr AddressV1",
})
# What each slot of a machine advertises about every other.
NEIGHBOUR = named({
    small: "Cpus TotalJobStarts",
    large: "Memory Disk TotalTimeClaimedBusy",
    instant: "EnteredCurrentState",
    word: "State Activity RemoteUser",
})


def site_vocabulary() -> dict[str, Maker]:
    """The names that sites and their pilot software add, the same in every pool."""
    rng = Random(0)
    repositories = [f"{s}_{zone}_org" for s, zone in product(SCIENCES, ("data", "soft"))]
    names: dict[str, Maker] = {f"PILOT_{name}_Endpoints": endpoints for name in ("Main", "Spare")}
    names |= {f"HAS_REPO_{name}": flag for name in repositories}
    names |= {f"REPO_{name}_REVISION": large for name in repositories}
    makers = [small] * 3 + [large] * 2 + [flag] * 4 + [word] * 9 + [version] * 2
    makers += [real, digest, path, path, path, path, path]
    for prefix in rng.choices(["PILOT", "SITE", "NODE", "IMAGE", "BATCH"], [5, 3, 2, 2, 1], k=420):
        words = rng.sample(WORDS, rng.choice((2, 2, 3)))
        names["_".join([prefix, *map(str.title, words)])] = rng.choice(makers)
    return names


SITE_VOCABULARY = site_vocabulary()


def fill(rng: Random, makers: dict[str, Maker], prefix: str = "") -> Ad:
    return {prefix + name: make(rng) for name, make in makers.items()}


def site_ballast(rng: Random) -> Ad:
    """Early names in the vocabulary are at nearly every site, and late ones at few."""
    reach = rng.uniform(0.9, 2.1) * len(SITE_VOCABULARY)
    adopted = {
        name: make
        for place, (name, make) in enumerate(SITE_VOCABULARY.items())
        if rng.random() > 1.7 * place / reach - 0.15
    }
    return fill(rng, STARTD_SETUP | adopted)


def slot_ballast(rng: Random, site: Ad) -> Ad:
    ad = site | fill(rng, STARTD_STATE)
    # On any one machine a few of the site's probes have failed, and others have their own result.
    probes = [name for name in site if name in SITE_VOCABULARY]
    for name in rng.sample(probes, rng.randrange(4)):
        del ad[name]
    ad |= fill(rng, {name: SITE_VOCABULARY[name] for name in probes[::8] if name in ad})
    for neighbour in rng.sample(range(1, 41), rng.choice((0, 0, 1, 3, 8, 20, 30, 36))):
        ad |= fill(rng, NEIGHBOUR, f"slot1_{neighbour}_")
    return ad
