#include "config/defaults.h"

/* clang-format off */
#define DEFAULT(name, text) {{name, sizeof(name) - 1}, {text, sizeof(text) - 1}}
#define HOST_FACT(name) {{name, sizeof(name) - 1}, {NULL, 0}}
/* clang-format on */

const Default defaults[] = {
	/* Macros for writing policy */
	DEFAULT("MINUTE", "60"),
	DEFAULT("HOUR", "3600"),
	DEFAULT("StateTimer", "(time() - EnteredCurrentState)"),
	DEFAULT("ActivityTimer", "(time() - EnteredCurrentActivity)"),
	DEFAULT("BenchmarkTimer", "(time() - LastBenchmark)"),
	DEFAULT("STANDARD", "1"),
	DEFAULT("VANILLA", "5"),
	DEFAULT("MPI", "8"),
	DEFAULT("VM", "13"),
	DEFAULT("IsStandard", "(TARGET.JobUniverse == $(STANDARD))"),
	DEFAULT("IsVanilla", "(TARGET.JobUniverse == $(VANILLA))"),
	DEFAULT("IsMPI", "(TARGET.JobUniverse == $(MPI))"),
	DEFAULT("IsVM", "(TARGET.JobUniverse == $(VM))"),
	DEFAULT("SmallJob", "(TARGET.ImageSize <  (15 * 1024))"),
	DEFAULT("MediumJob", "(TARGET.ImageSize >= (15 * 1024) && TARGET.ImageSize < (50 * 1024))"),
	DEFAULT("BigJob", "(TARGET.ImageSize >= (50 * 1024))"),
	DEFAULT("BackgroundLoad", "0.3"),
	DEFAULT("HighLoad", "0.5"),
	DEFAULT("StartIdleTime", "15 * $(MINUTE)"),
	DEFAULT("ContinueIdleTime", "5 * $(MINUTE)"),
	DEFAULT("MaxSuspendTime", "10 * $(MINUTE)"),
	DEFAULT("MaxVacateTime", "10 * $(MINUTE)"),

	/* Machine policy */
	DEFAULT("START", "True"),
	DEFAULT("SUSPEND", "False"),
	DEFAULT("CONTINUE", "True"),
	DEFAULT("PREEMPT", "False"),
	DEFAULT("KILL", "False"),
	DEFAULT("WANT_SUSPEND", "False"),
	DEFAULT("WANT_VACATE", "True"),
	DEFAULT("IS_OWNER", "False"),
	DEFAULT("MachineMaxVacateTime", "$(MaxVacateTime)"),
	DEFAULT("KILLING_TIMEOUT", "30"),
	DEFAULT("CLAIM_WORKLIFE", "1200"),
	DEFAULT("MATCH_TIMEOUT", "120"),
	DEFAULT("POLLING_INTERVAL", "5"),
	DEFAULT("UPDATE_INTERVAL", "300"),
	DEFAULT("ENABLE_BACKFILL", "false"),
	DEFAULT("DEFRAG_RANK", "-ExpectedMachineGracefulDrainingBadput"),
	DEFAULT("DEFRAG_WHOLE_MACHINE_EXPR", "Cpus == TotalSlotCpus"),

	/* Slots */
	DEFAULT("SLOT_WEIGHT", "Cpus"),
	DEFAULT("MAX_SLOT_TYPES", "10"),
	DEFAULT("RESERVED_MEMORY", "0"),
	DEFAULT("COUNT_HYPERTHREAD_CPUS", "true"),
	DEFAULT("SLOTS_CONNECTED_TO_CONSOLE", "0"),
	DEFAULT("SLOTS_CONNECTED_TO_KEYBOARD", "0"),
	DEFAULT("CLAIM_PARTITIONABLE_LEFTOVERS", "$(NEGOTIATOR_USE_SLOT_WEIGHTS)"),
	DEFAULT("CONSUMPTION_POLICY", "false"),
	DEFAULT("CONSUMPTION_CPUS", "quantize(target.RequestCpus,{1})"),
	DEFAULT("CONSUMPTION_MEMORY", "quantize(target.RequestMemory,{128})"),
	DEFAULT("CONSUMPTION_DISK", "quantize(target.RequestDisk,{1024})"),
	DEFAULT("MODIFY_REQUEST_EXPR_REQUESTCPUS", "quantize(RequestCpus,{1})"),
	DEFAULT("MODIFY_REQUEST_EXPR_REQUESTMEMORY", "quantize(RequestMemory,{128})"),
	DEFAULT("MODIFY_REQUEST_EXPR_REQUESTDISK", "quantize(RequestDisk,{Target.DiskQuantum?:1024})"),
	DEFAULT("MUST_MODIFY_REQUEST_EXPRS", "false"),
	DEFAULT("SYSTEM_STARTD_ATTRS", "COLLECTOR_HOST_STRING DedicatedScheduler"),
	DEFAULT("SYSTEM_STARTD_JOB_ATTRS",
			"ImageSize, ExecutableSize, JobUniverse, NiceUser, CPUsUsage, ResidentSetSize, "
			"ProportionalSetSizeKb, MemoryUsage, DiskUsage, StdoutMtime, StderrMtime, "
			"ScratchDirFileCount"),

	/* Jobs */
	DEFAULT("JOB_DEFAULT_REQUESTCPUS", "1"),
	DEFAULT("JOB_DEFAULT_REQUESTMEMORY", "128"),
	DEFAULT("JOB_DEFAULT_REQUESTDISK", "MAX({1024, (TransferInputSizeMB+1) * 1.25}) * 1024"),
	DEFAULT("MAX_JOBS_PER_OWNER", "100000"),
	DEFAULT("MAX_JOBS_PER_SUBMISSION", "20000"),
	DEFAULT("MAX_JOBS_SUBMITTED", "2147483647"),
	DEFAULT("START_LOCAL_UNIVERSE", "TotalLocalJobsRunning < 200"),
	DEFAULT("START_SCHEDULER_UNIVERSE", "TotalSchedulerJobsRunning < 500"),
	DEFAULT("PERIODIC_EXPR_INTERVAL", "60"),
	DEFAULT("SYSTEM_JOB_MACHINE_ATTRS", "Cpus,SlotWeight"),

	/* Matching and preemption. ALLOW_PSLOT_PREEMPTION is not defined, which its reader takes for
	   false. */
	DEFAULT("NEGOTIATOR_PRE_JOB_RANK", "(10000000 * My.Rank) + (1000000 * (RemoteOwner =?= "
									   "UNDEFINED)) - (100000 * Cpus) - Memory"),
	DEFAULT("NEGOTIATOR_POST_JOB_RANK",
			"(RemoteOwner =?= UNDEFINED) * (ifthenElse(isUndefined(KFlops), 1000, Kflops) - SlotID "
			"- 1.0e10*(Offline=?=True))"),
	DEFAULT("PREEMPTION_REQUIREMENTS", "False"),
	DEFAULT("PREEMPTION_RANK", "(RemoteUserPrio * 1000000) - "
							   "ifThenElse(isUndefined(TotalJobRuntime), 0, TotalJobRuntime)"),
	DEFAULT("NEGOTIATOR_CONSIDER_PREEMPTION", "true"),
	DEFAULT("NEGOTIATOR_CONSIDER_EARLY_PREEMPTION", "false"),
	DEFAULT("NEGOTIATOR_DEPTH_FIRST", "false"),
	DEFAULT("NEGOTIATOR_MATCHLIST_CACHING", "true"),
	DEFAULT("NEGOTIATOR_INTERVAL", "60"),
	DEFAULT("NEGOTIATOR_MIN_INTERVAL", "5"),
	DEFAULT("NEGOTIATOR_MAX_TIME_PER_CYCLE", "1200"),
	DEFAULT("NEGOTIATOR_MAX_TIME_PER_PIESPIN", "120"),
	DEFAULT("NEGOTIATOR_MAX_TIME_PER_SCHEDD", "120"),
	DEFAULT("NEGOTIATOR_MAX_TIME_PER_SUBMITTER", "60"),
	DEFAULT("CONCURRENCY_LIMIT_DEFAULT", "2308032"),

	/* Fair share and groups */
	DEFAULT("PRIORITY_HALFLIFE", "86400"),
	DEFAULT("DEFAULT_PRIO_FACTOR", "1000"),
	DEFAULT("NICE_USER_PRIO_FACTOR", "1e10"),
	DEFAULT("NICE_USER_ACCOUNTING_GROUP_NAME", "nice-user"),
	DEFAULT("REMOTE_PRIO_FACTOR", "1e7"),
	DEFAULT("FORCE_NEGOTIATOR_SLOT_WEIGHT", "false"),
	DEFAULT("NEGOTIATOR_USE_SLOT_WEIGHTS", "true"),
	DEFAULT("NEGOTIATOR_USE_WEIGHTED_DEMAND", "true"),
	DEFAULT("NEGOTIATOR_CROSS_SLOT_PRIOS", "false"),
	DEFAULT("NEGOTIATOR_DISCOUNT_SUSPENDED_RESOURCES", "false"),
	DEFAULT("NEGOTIATOR_IGNORE_USER_PRIORITIES", "false"),
	DEFAULT("NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", "true"),
	DEFAULT("USE_GLOBAL_JOB_PRIOS", "false"),
	DEFAULT("GROUP_ACCEPT_SURPLUS", "false"),
	DEFAULT("GROUP_AUTOREGROUP", "false"),
	DEFAULT("GROUP_QUOTA_MAX_ALLOCATION_ROUNDS", "3"),
	DEFAULT("GROUP_QUOTA_ROUND_ROBIN_RATE", "1.0e100"),
	DEFAULT("GROUP_SORT_EXPR", "ifThenElse(AccountingGroup=?=\"<none>\",3.4e+38,ifThenElse("
							   "GroupQuota>0,GroupResourcesInUse/GroupQuota,3.3e+38))"),

	/* For conditions */
	DEFAULT("DAEMON_LIST", "MASTER"),
	DEFAULT("CONDOR_VERSION", CppAsString2(HTCONDOR_MAJOR.HTCONDOR_MINOR.HTCONDOR_PATCH)),
	DEFAULT("IsWindows", "false"),
	DEFAULT("IsCollector", "false"),
	DEFAULT("IsMaster", "false"),
	DEFAULT("IsNegotiator", "false"),
	DEFAULT("IsSchedd", "false"),
	DEFAULT("IsShadow", "false"),
	DEFAULT("IsStartd", "false"),
	DEFAULT("IsStarter", "false"),
	DEFAULT("COLLECTOR.IsCollector", "true"),
	DEFAULT("MASTER.IsMaster", "true"),
	DEFAULT("NEGOTIATOR.IsNegotiator", "true"),
	DEFAULT("SCHEDD.IsSchedd", "true"),
	DEFAULT("SHADOW.IsShadow", "true"),
	DEFAULT("STARTD.IsStartd", "true"),
	DEFAULT("STARTER.IsStarter", "true"),

	/* Expanding these to nothing would silently change a policy. */
	HOST_FACT("HOSTNAME"),
	HOST_FACT("FULL_HOSTNAME"),
	HOST_FACT("IP_ADDRESS"),
	HOST_FACT("IPV4_ADDRESS"),
	HOST_FACT("IPV6_ADDRESS"),
	HOST_FACT("UID_DOMAIN"),
	HOST_FACT("FILESYSTEM_DOMAIN"),
	HOST_FACT("ARCH"),
	HOST_FACT("OPSYS"),
	HOST_FACT("OPSYSVER"),
	HOST_FACT("OPSYSANDVER"),
	HOST_FACT("OPSYSMAJORVER"),
	HOST_FACT("OPSYSNAME"),
	HOST_FACT("USERNAME"),
	HOST_FACT("PID"),
	HOST_FACT("DETECTED_CORES"),
	HOST_FACT("DETECTED_CPUS"),
	HOST_FACT("DETECTED_CPUS_LIMIT"),
	HOST_FACT("DETECTED_PHYSICAL_CPUS"),
	HOST_FACT("DETECTED_MEMORY"),
	HOST_FACT("NUM_CPUS"),
};

const int default_count = lengthof(defaults);

const Default *
default_find(Bytes name)
{
	for (int i = 0; i < default_count; i++)
		if (bytes_equal_folded(defaults[i].name, name))
			return &defaults[i];
	return NULL;
}
