#include "config/lint/attributes.h"

#include "config/config.h"

static const Facts known[] = {
	{SIDE_SLOT, SORT_STRING, PRESENT_MOSTLY,
	 "State Activity Arch Microarch OpSys OpSysAndVer OpSysName OpSysShortName OpSysLongName "
	 "OpSysLegacy Machine Name SlotType UidDomain"},
	{SIDE_SLOT, SORT_NUMBER, PRESENT_MOSTLY,
	 "Cpus TotalCpus TotalSlotCpus DetectedCpus TotalSlots SlotID SlotTypeID SlotWeight KFlops "
	 "Mips LoadAvg CondorLoadAvg TotalLoadAvg TotalCondorLoadAvg KeyboardIdle ConsoleIdle "
	 "ClockMin ClockDay CurrentRank OpSysMajorVer OpSysVer CpuFamily CpuModelNumber JobStarts "
	 "NumDynamicSlots RetirementTimeRemaining ExpectedMachineGracefulDrainingBadput"},
	{SIDE_SLOT, SORT_MIB, PRESENT_MOSTLY, "Memory TotalMemory TotalSlotMemory DetectedMemory"},
	{SIDE_SLOT, SORT_KIB, PRESENT_MOSTLY, "Disk TotalDisk TotalSlotDisk VirtualMemory"},
	{SIDE_SLOT, SORT_DATE, PRESENT_MOSTLY,
	 "EnteredCurrentState EnteredCurrentActivity DaemonStartTime LastHeardFrom LastBenchmark"},
	{SIDE_SLOT, SORT_BOOLEAN, PRESENT_SOMETIMES,
	 "PartitionableSlot DynamicSlot Offline Draining HasDocker HasSingularity HasContainer"},
	{SIDE_SLOT, SORT_NUMBER, PRESENT_SOMETIMES, "GPUs TotalGPUs TotalSlotGPUs"},
	{SIDE_SLOT, SORT_STRING, PRESENT_WHEN_RUNNING,
	 "RemoteOwner RemoteUser RemoteGroup RemoteNegotiatingGroup ClientMachine"},
	{SIDE_SLOT, SORT_NUMBER, PRESENT_WHEN_RUNNING,
	 "TotalJobRunTime TotalJobSuspendTime TotalClaimRunTime TotalClaimSuspendTime"},
	{SIDE_SLOT, SORT_DATE, PRESENT_WHEN_RUNNING, "JobStart"},
	{SIDE_SLOT, SORT_NUMBER, PRESENT_WHEN_NEGOTIATING,
	 "RemoteUserPrio RemoteUserResourcesInUse RemoteGroupQuota RemoteGroupResourcesInUse"},
	{SIDE_SLOT, SORT_UNKNOWN, PRESENT_WHEN_NEGOTIATING, OUR_ATTRIBUTES},

	{SIDE_JOB, SORT_STRING, PRESENT_MOSTLY, "Owner User Cmd Iwd GlobalJobId"},
	{SIDE_JOB, SORT_NUMBER, PRESENT_MOSTLY,
	 "ClusterId ProcId JobUniverse JobStatus JobPrio RequestCpus NumJobStarts NumRestarts "
	 "NumSystemHolds MinHosts MaxHosts RemoteWallClockTime RemoteUserCpu RemoteSysCpu "
	 "CommittedTime CumulativeSlotTime CumulativeSuspensionTime TotalSuspensions"},
	{SIDE_JOB, SORT_MIB, PRESENT_MOSTLY, "RequestMemory TransferInputSizeMB"},
	{SIDE_JOB, SORT_KIB, PRESENT_MOSTLY, "RequestDisk DiskUsage ImageSize ExecutableSize"},
	{SIDE_JOB, SORT_DATE, PRESENT_MOSTLY, "QDate EnteredCurrentStatus"},
	{SIDE_JOB, SORT_STRING, PRESENT_SOMETIMES,
	 "AcctGroup AcctGroupUser AccountingGroup ConcurrencyLimits HoldReason ProjectName "
	 "JobBatchName DockerImage ContainerImage x509UserProxyVOName x509userproxysubject "
	 "LastRemoteHost Scheduler"},
	{SIDE_JOB, SORT_NUMBER, PRESENT_SOMETIMES,
	 "RequestGPUs HoldReasonCode HoldReasonSubCode LastHoldReasonCode NumHolds ExitCode "
	 "ExitSignal DAGManJobId NumShadowStarts NumShadowExceptions JobRunCount NumVacates"},
	{SIDE_JOB, SORT_BOOLEAN, PRESENT_SOMETIMES, "NiceUser WantDocker WantContainer InteractiveJob"},
	{SIDE_JOB, SORT_MIB, PRESENT_WHEN_RUNNING, "MemoryUsage MemoryProvisioned"},
	{SIDE_JOB, SORT_KIB, PRESENT_WHEN_RUNNING,
	 "ResidentSetSize ResidentSetSize_RAW ProportionalSetSizeKb ImageSize_RAW DiskUsage_RAW"},
	{SIDE_JOB, SORT_DATE, PRESENT_WHEN_RUNNING,
	 "JobStartDate JobCurrentStartDate JobCurrentStartExecutingDate"},
	{SIDE_JOB, SORT_STRING, PRESENT_WHEN_RUNNING, "RemoteHost"},
	{SIDE_JOB, SORT_STRING, PRESENT_MOSTLY, "SubmitterGroup SubmitterNegotiatingGroup"},
	{SIDE_JOB, SORT_NUMBER, PRESENT_WHEN_NEGOTIATING,
	 "SubmitterUserPrio SubmittorPrio SubmitterUserResourcesInUse SubmitterGroupQuota "
	 "SubmitterGroupResourcesInUse"},

	{SIDE_ANY, SORT_DATE, PRESENT_MOSTLY, "CurrentTime"},
	{SIDE_ANY, SORT_STRING, PRESENT_MOSTLY, "CondorVersion CondorPlatform FileSystemDomain"},
	{SIDE_ANY, SORT_NUMBER, PRESENT_MOSTLY,
	 "CpusUsage GPUsUsage GroupQuota GroupResourcesInUse GroupResourcesAllocated"}};

typedef struct Remark
{
	const char *names;
	const char *text;
} Remark;

static const Remark values[] = {
	{"State", "Owner Unclaimed Matched Claimed Preempting Backfill Drained"},
	{"Activity", "Idle Busy Suspended Vacating Killing Benchmarking Retiring"},
	{"SlotType", "Static Partitionable Dynamic"},
	{"OpSys", "LINUX WINDOWS OSX macOS FREEBSD"},
	{"Arch", "X86_64 INTEL aarch64 arm64 ppc64le"},
	{0}};

static const Remark successors[] = {
	{"VirtualMachineID", "use SlotID"},
	{"RemoteVirtualMachineID", "use RemoteSlotID"},
	{"TotalVirtualMachines", "use TotalSlots"},
	{"vm#_*", "write slot for vm"},
	{"CkptArch CkptOpSys CheckpointPlatform LastCheckpointPlatform LastCkptServer HasCheckpointing "
	 "HasRemoteSyscalls WantRemoteSyscalls",
	 "drop the test, which served the standard universe"},
	{"HasPVM", "drop the test"},
	{0}};

void
attributes_add_known(Words *words)
{
	for (size_t i = 0; i < lengthof(known); i++)
	{
		Bytes names = bytes_of_string(known[i].names);

		for (Bytes name; (name = config_take_item(&names)).length > 0;)
			words_define(words, name, &known[i]);
	}
}

static const char *
remark_on(Bytes name, const Remark *remark)
{
	while (remark->names && !word_is_among(name, remark->names))
		remark++;
	return remark->text;
}

const char *
attribute_values(Bytes name)
{
	return remark_on(name, values);
}

const char *
attribute_successor(Bytes name)
{
	return remark_on(name, successors);
}
