"""A negotiation cycle: plain, on a busy pool, on partitionable slots, and under each policy."""

from typing import NamedTuple

from harness import Pool, seconds, sql

NOW = "SET classad.now = '2030-01-01 00:00:00+00';"
# The generator fills these with ballast, which no match reads but a cycle would.
SANE = '[MachineResources = "Cpus Memory Disk GPUs"; MaxJobRetirementTime = 0]'
CLUSTER = "classad_int(ad, 'ClusterId')"
GPU_POLICY = """PREEMPTION_REQUIREMENTS = \\
    (isUndefined(MyRunningJob.NeedGpu) && TARGET.NeedGpu =?= true) || \\
    ($(StateTimer) > 4 * $(HOUR) && RemoteUserPrio > 1.2 * SubmittorPrio)"""
PRIORITY_POLICY = "PREEMPTION_REQUIREMENTS = RemoteUserPrio > 1.2 * SubmitterUserPrio"
PSLOT_POLICY = "ALLOW_PSLOT_PREEMPTION = true\nRANK = TARGET.Pausable =!= true\n"
PARTITIONABLE = """'[PartitionableSlot = true; SlotType = "Partitionable"]'"""
FOUR_A_MACHINE = """format('[Machine = "m%s"; SlotID = %s; Name = "slot%2$s@m%1$s"]',
                           id / 4, id % 4 + 1)"""
CAPPED = """format('[Grumpy = true; Requirements = (%s) &&
    countMatches(Grumpy =!= undefined, TARGET.MachineJobs) < 2]', ad -> 'Requirements')"""
NEIGHBOURS = " + ".join(f"(slot{n}_Grumpy =?= true)" for n in range(1, 5))


def one_cluster_in(count: int, ad: str) -> str:
    return f"CASE WHEN {CLUSTER} % {count} = 0 THEN {ad} ELSE '[]' END"


class Scenario(NamedTuple):
    """slot, job and running are SQL for the text of an ad to lay over each of those."""

    name: str
    config: str = ""
    slot: str = "'[]'"
    job: str = "'[]'"
    running: str | None = None  # a first cycle fills four slots in five with such jobs


SCENARIOS = [
    Scenario("plain"),
    Scenario("busy, priority preemption", PRIORITY_POLICY, running="'[]'"),
    Scenario("partitionable", slot=PARTITIONABLE),
    Scenario("busy and partitionable, rank preemption", PSLOT_POLICY, PARTITIONABLE,
             one_cluster_in(2, "'[Pausable = true]'"), "'[Pausable = true]'"),
    Scenario("GPU jobs first", GPU_POLICY, job=one_cluster_in(3, "'[NeedGpu = true]'"),
             running=one_cluster_in(3, "'[NeedGpu = true]'")),
    Scenario("suspension", PSLOT_POLICY + "PREEMPTION_SUSPENDS = TARGET.Pausable", PARTITIONABLE,
             one_cluster_in(2, "'[Pausable = true]'"), "'[Pausable = true]'"),
    # The small clusters come last.
    Scenario("gangs", "RANK = TARGET.JobUniverse == 11", running="'[]'",
             job=f"CASE WHEN {CLUSTER} > 300 THEN '[JobUniverse = 11]' ELSE '[]' END"),
    Scenario("owners", "RANK = TARGET.ProjectName =?= MY.OwnedBy\n"
             'NEGOTIATOR_PRE_JOB_RANK = 2 * (State == "Unclaimed") + MY.Rank',
             slot="""format('[OwnedBy = "Project%s"]', id % 20)""", running="'[]'"),
    Scenario("cap, static slots", slot=FOUR_A_MACHINE, job=one_cluster_in(3, CAPPED)),
    Scenario("cap, partitionable slots", slot=PARTITIONABLE, job=one_cluster_in(3, CAPPED)),
    Scenario("cap by slotN_ attributes", "STARTD_JOB_ATTRS = Grumpy\nSTARTD_SLOT_ATTRS = Grumpy\n"
             f"START = $(START) && (TARGET.Grumpy =!= true || {NEIGHBOURS} < 2)",
             FOUR_A_MACHINE, one_cluster_in(3, "'[Grumpy = true]'")),
]


def fill(running: str) -> str:
    """The running jobs are other users', whose priorities are bad by now."""
    return f"""
        INSERT INTO classad_pool.jobs (ad)
        SELECT ad || ({running})::classad || classad_build_object(
            'User', 'earlier.' || (ad ->> 'User'),
            'GlobalJobId', 'earlier.' || (ad ->> 'GlobalJobId'))
        FROM jobs ORDER BY id;
        CALL classad_negotiate();
        DELETE FROM classad_pool.claims WHERE slot_id % 5 = 0;
        DELETE FROM classad_pool.jobs WHERE id IN (SELECT id FROM classad_pool.idle_jobs);
        INSERT INTO classad_pool.submitters (name, real_priority)
        SELECT DISTINCT submitter, 100 FROM classad_pool.claims;"""


def set_up(scenario: Scenario) -> None:
    sql(f"""{NOW}
        DROP SCHEMA IF EXISTS classad_pool CASCADE;
        CALL classad_create_pool();
        INSERT INTO classad_pool.slots (ad)
        SELECT ad || '{SANE}' || ({scenario.slot})::classad FROM slots ORDER BY id;
        {fill(scenario.running) if scenario.running else ""}
        INSERT INTO classad_pool.jobs (ad)
        SELECT ad || ({scenario.job})::classad FROM jobs ORDER BY id;
        CALL classad_configure($${scenario.config}$$);
        VACUUM ANALYZE;
        CHECKPOINT""")


def measure(scenario: Scenario) -> tuple[float, float, str]:
    set_up(scenario)
    plan = seconds(f"{NOW} SELECT count(*) FROM classad_plan();", tries=2)
    cycle = seconds(f"{NOW} CALL classad_negotiate();", tries=1)
    return plan, cycle, sql("""
        SELECT format('%s starts, %s evictions, %s suspensions', starts, evictions, suspensions)
        FROM classad_pool.cycles ORDER BY id DESC LIMIT 1""").strip()


def run(pool: Pool) -> bool:
    print("\ncycle: classad_plan, best of 2, and classad_negotiate, and each over the plain one")
    plain = None
    for scenario in SCENARIOS:
        plan, cycle, decided = measure(scenario)
        plain = plain or (plan, cycle)
        print(f"  {scenario.name:40} {plan:6.2f} s {plan / plain[0]:4.1f}x "
              f"{cycle:6.2f} s {cycle / plain[1]:4.1f}x  {decided}", flush=True)
    sql("DROP SCHEMA classad_pool CASCADE")
    return True
