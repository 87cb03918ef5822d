#include "match/explain/ownership.h"

/* A pattern may have a "*" at one of its ends. NULL ends a list. */

/* Of HTCondor's own names, those for which job it is, and for what was measured or happened. */
static const char *const recorded_names[] = {"Owner",
											 "User",
											 "ClusterId",
											 "ProcId",
											 "GlobalJobId",
											 "JobStatus",
											 "Condor*",
											 "AuthToken*",
											 "x509UserProxy*",
											 "ImageSize",
											 "ResidentSetSize",
											 "ProportionalSetSizeKb",
											 "ExecutableSize",
											 "TransferInputSizeMB",
											 "ScratchDirFileCount",
											 "JobRunCount",
											 "*Usage",
											 "*Date",
											 "Block*",
											 "Bytes*",
											 "Committed*",
											 "Cumulative*",
											 "Entered*",
											 "Exit*",
											 "HoldReason*",
											 "Last*",
											 "Num*",
											 "Recent*",
											 "Remote*",
											 "Total*",
											 NULL};

/* The daemons make these from other names, a site's own among them. */
static const char *const derived_names[] = {"*_RAW", "*Provisioned", "MachineAttr*", "MATCH_*",
											NULL};

static bool
name_fits(const AdName *name, const char *pattern)
{
	Bytes fixed = bytes_of_string(pattern);
	Bytes text = name->text;
	bool is_ending = *pattern == '*';

	if (strchr(pattern, '*'))
	{
		fixed = (Bytes){pattern + is_ending, fixed.length - 1};
		text.length = Min(text.length, fixed.length);
		text.data += is_ending ? name->text.length - text.length : 0;
	}
	return bytes_equal_folded(text, fixed);
}

static bool
name_fits_any(const AdName *name, const char *const *patterns)
{
	while (*patterns && !name_fits(name, *patterns))
		patterns++;
	return *patterns != NULL;
}

bool
is_set_by_negotiator(const AdName *name)
{
	return name->id != NOT_IN_DICTIONARY && name_fits(name, "Submitt*");
}

bool
is_request(const AdName *name)
{
	return name_fits(name, "Request*");
}

static bool
is_set_by_htcondor(const AdName *name)
{
	return is_set_by_negotiator(name) || name_fits_any(name, derived_names) ||
		   (name->id != NOT_IN_DICTIONARY && name_fits_any(name, recorded_names));
}

typedef struct Mention
{
	const AdName *name;
	bool of_target;
} Mention;

static void
note_mention(void *context, const AdName *name, bool of_target)
{
	Mention *mention = context;

	mention->of_target |= of_target && name_equal(name, mention->name);
}

/* A slot's bare name is sought in the job if that slot lacks it, but is not the job's to supply. */
bool
is_changeable(Survey *survey, const Condition *reader, const Attribute *read)
{
	Mention mention = {.name = &read->name};

	/* Requirements are changed a clause at a time. */
	if (read->name.id == NAME_Requirements || is_set_by_htcondor(&read->name))
		return false;
	if (read->value || reader->side == SIDE_JOB)
		return read->value != NULL;
	code_each_reference(reader->code, note_mention, &mention);
	return mention.of_target || !survey_some_slot_has(survey, &read->name);
}
