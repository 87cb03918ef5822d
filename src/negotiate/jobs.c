/* The idle jobs, and what a negotiator adds to their ads. */
#include "negotiate/address.h"
#include "negotiate/gangs.h"

/*
 * A slot's RemoteUserResourcesInUse changes with every match. So that the slot need not change, it
 * is an element of a list in the job's ad, under a name that no user would write.
 */
#define USAGE_LIST name_from_text(BYTES("usage by account"))

Ad *
job_open(Cycle *cycle, const Job *job)
{
	ad_open(&cycle->job_ad, job->stored, &cycle->job_buffer);
	cycle->job_ad.many_reads = true;
	return &cycle->job_ad;
}

static Submitter *
submitter_of(Cycle *cycle, Ad *job)
{
	StringInfo name = &cycle->code;
	Bytes group = pool_string(cycle->pool, job, NAME_AccountingGroup);
	Bytes user;

	name->len = 0;
	if (group.length > 0)
		buffer_append(name, group);
	user = pool_string(cycle->pool, job, NAME_User);
	if (name->len == 0)
		return cycle_submitter(cycle, user.data ? user : BYTES(""));
	buffer_append(name, address_of(user).domain);
	return cycle_submitter(cycle, bytes_of(name));
}

static int64
integer_or(Value value, int64 fallback)
{
	double number = number_or(value, NAN);

	return fabs(number) < 0x1p62 ? (int64) number : fallback;
}

Job
job_read(Cycle *cycle, int64 id, Bytes stored)
{
	static const NameId priorities[] = {NAME_PreJobPrio1, NAME_PreJobPrio2, NAME_JobPrio,
										NAME_PostJobPrio1, NAME_PostJobPrio2};
	Job job = {.id = id, .stored = stored};
	Ad *ad = job_open(cycle, &job);

	job.submitter = submitter_of(cycle, ad);
	for (size_t i = 0; i < lengthof(priorities); i++)
		job.priorities[i] = integer_or(pool_value(cycle->pool, ad, priorities[i]), 0);
	job.cluster = integer_or(pool_value(cycle->pool, ad, NAME_ClusterId), id);
	job.proc = integer_or(pool_value(cycle->pool, ad, NAME_ProcId), 0);
	return job;
}

void
cycle_add_job(Cycle *cycle, int64 id, int64 queued_at, Bytes stored)
{
	Job read = job_read(cycle, id, arena_bytes(cycle->arena, stored));
	Job *job = arena_copy(cycle->arena, &read, sizeof(read));
	Submitter *submitter = job->submitter;

	job->queued_at = queued_at;
	gang_enlist(cycle, job, &cycle->job_ad);
	matcher_expect(cycle->matcher, stored);
	submitter->takes_part = true;
	job->place = cycle->job_count;
	arena_append(cycle->arena, submitter->jobs, submitter->job_count, job);
	arena_append(cycle->arena, cycle->jobs, cycle->job_count, job);
}

static int
compare_jobs(const void *a, const void *b)
{
	const Job *first = *(Job *const *) a;
	const Job *second = *(Job *const *) b;

	host_poll();
	for (size_t i = 0; i < lengthof(first->priorities); i++)
		if (first->priorities[i] != second->priorities[i])
			return COMPARE(second->priorities[i], first->priorities[i]);
	if (first->cluster != second->cluster)
		return COMPARE(first->cluster, second->cluster);
	return first->proc != second->proc ? COMPARE(first->proc, second->proc)
									   : COMPARE(first->id, second->id);
}

static int
compare_members(const void *a, const void *b)
{
	return compare_jobs(&((const Member *) a)->job, &((const Member *) b)->job);
}

void
jobs_order(Cycle *cycle)
{
	for (int i = 0; i < cycle->submitter_count; i++)
		qsort(cycle->submitters[i]->jobs, cycle->submitters[i]->job_count, sizeof(Job *),
			  compare_jobs);
	for (int i = 0; i < cycle->gang_count; i++)
		qsort(cycle->gangs[i]->members, cycle->gangs[i]->member_count, sizeof(Member),
			  compare_members);
}

Code
listed_usage(Cycle *cycle, Account *account)
{
	StringInfo code = &cycle->code;
	AdName target = name_from_id(NAME_TARGET);
	AdName list = USAGE_LIST;

	if (account->usage_code)
		return account->usage_code;
	code->len = 0;
	code_write_name(code, &target);
	code_write_name(code, &list);
	code_wrap(code, 0, OP_SELECT);
	code_write_value(code, integer_value(cycle->listed_count));
	code_wrap(code, 0, OP_SUBSCRIPT);
	arena_append(cycle->arena, cycle->listed_accounts, cycle->listed_count, account);
	return account->usage_code = pool_keep_code(cycle->pool, code_at(code, 0));
}

static void
add_usage_list(Cycle *cycle)
{
	StringInfo code = &cycle->code;

	code->len = 0;
	for (int i = 0; i < cycle->listed_count; i++)
		code_write_value(code, real_value(cycle->listed_accounts[i]->usage));
	code_wrap(code, 0, OP_LIST);
	overlay_set(&cycle->job_overlay, &cycle->scratch, USAGE_LIST,
				arena_copy(&cycle->scratch, code->data, code->len));
}

static void
add_to_job(Cycle *cycle, NameId id, Value value)
{
	overlay_set_value(&cycle->job_overlay, &cycle->scratch, id, value);
}

static void
describe_submitter(Cycle *cycle, const Submitter *submitter)
{
	const QuotaGroup *group = submitter->group;
	const QuotaGroup *serving = cycle->serving ? cycle->serving : group;

	add_to_job(cycle, NAME_SubmitterUserPrio, real_value(submitter_priority(submitter)));
	add_to_job(cycle, NAME_SubmittorPrio, real_value(submitter_priority(submitter)));
	add_to_job(cycle, NAME_SubmitterUserResourcesInUse, real_value(submitter->account.usage));
	add_to_job(cycle, NAME_SubmitterNegotiatingGroup, string_value(serving->policy->name));
	add_to_job(cycle, NAME_SubmitterAutoregroup, boolean_value(cycle->regrouping));
	if (cycle->policy->group_count == 1)
		return;
	add_to_job(cycle, NAME_SubmitterGroup, string_value(group->policy->name));
	add_to_job(cycle, NAME_SubmitterGroupQuota, real_value(group->quota));
	add_to_job(cycle, NAME_SubmitterGroupResourcesInUse, real_value(group->account.usage));
}

void
job_refocus(Cycle *cycle)
{
	focus_holds_for_kind(cycle);
	cycle->probe = matcher_focus(cycle->matcher, cycle->job->stored, &cycle->job_overlay);
	cycle->reads_checked = 0;
}

void
job_focus(Cycle *cycle, Job *job)
{
	arena_reset(&cycle->scratch);
	cycle->job = job;
	cycle->job_overlay = (Overlay){0};
	describe_submitter(cycle, job->submitter);
	if (cycle->listed_count > 0)
		add_usage_list(cycle);
	cycle->probe = matcher_focus(cycle->matcher, job->stored, &cycle->job_overlay);
	cycle->reads_checked = 0;
	cycle->job_stands_alone = false;
}
