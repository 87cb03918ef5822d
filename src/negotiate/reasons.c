/*
 * A job's reason is the first of these that holds: it would match no slot even in an empty pool; a
 * concurrency limit is full; what it matches is busy; or there is a slot for it when the cycle
 * ends, and so its submitter's ceiling, quota or share held it back.
 */
#include "negotiate/reasons.h"

#include "negotiate/gangs.h"
#include "negotiate/machines.h"

/* For the jobs of one kind and submitter. */
typedef struct Verdict
{
	Job *job;
	bool has_open_slot; /* that it could have at the end of the cycle */
	int matching_count; /* in an empty pool; -1 until that is known */
	IdleReason reason;
} Verdict;

static bool
is_open(Cycle *cycle, PoolSlot *slot)
{
	if (slot->partitionable)
		return fitting_share(cycle, slot) != NULL;
	return !slot->occupant || slot->vacated ||
		   whole_slot_ground(cycle, slot, false) != PREEMPTION_FORBIDDEN;
}

static bool
has_open_slot(Cycle *cycle)
{
	int count = cycle->offer_count;
	const SlotSet *among = slots_open_to(cycle, cycle->job);
	SlotSet *matching = matching_slots(cycle, among);
	SlotSet *parents = parents_to_try(cycle, among, false);
	int position;

	foreach_slot_in (position, matching, count)
		if (is_open(cycle, cycle->offers[position]))
			return true;
	slot_set_subtract(parents, matching, count);
	foreach_slot_in (position, parents, count)
	{
		Offer offer = {.slot = cycle->offers[position]};

		if (room_make(cycle, &offer, false))
		{
			room_undo(cycle, &offer);
			return true;
		}
	}
	return false;
}

/* Requirements need not test the requests, so a job may match slots and fit in none. */
static int
count_matching_slots(Cycle *cycle, const SlotSet *among)
{
	const SlotSet *matching = matching_slots(cycle, among);
	int position;

	foreach_slot_in (position, matching, cycle->offer_count)
		if (!cycle->offers[position]->partitionable ||
			fitting_share(cycle, cycle->offers[position]))
			return slot_set_count(matching, cycle->offer_count);
	return 0;
}

/* So that no job is left in MachineJobs and the like. */
static void
end_all_claims(Cycle *cycle)
{
	Pool *pool = cycle->pool;

	for (int i = 0; i < pool->slot_count; i++)
	{
		pool->slots[i]->vacated = !pool->slots[i]->partitionable;
		pool->slots[i]->new_claim_count = 0;
	}
	for (int i = 0; i < pool->slot_count; i++)
		if (pool->slots[i]->machine && pool->slots[i]->machine->slots[0] == pool->slots[i])
			slot_claims_changed(cycle, pool->slots[i]);
}

/* Gives partitionable slots all their resources again, and returns the slots that then exist. */
static SlotSet *
empty_the_pool(Cycle *cycle)
{
	SlotSet *slots = slot_set_new(cycle->arena, cycle->offer_count);

	end_all_claims(cycle);
	for (int i = 0; i < cycle->offer_count; i++)
	{
		PoolSlot *slot = cycle->offers[i];

		host_poll();
		if (!slot->parent)
			slot_set_add(slots, i);
		if (!slot->partitionable)
			continue;
		memcpy(slot->holdings, slot->capacity, holdings_size(slot));
		slot_changed(cycle, slot);
	}
	return slots;
}

static Verdict *
verdict_for(Cycle *cycle, Job *job)
{
	Kind *kind = job_kind(cycle, job);
	Verdict *verdict = kind->verdict;

	if (verdict && verdict->job->submitter == job->submitter && verdict->job->gang == job->gang &&
		jobs_are_alike(cycle, verdict->job, job))
		return verdict;
	verdict = arena_zeros(cycle->arena, sizeof(Verdict));
	verdict->job = job;
	verdict->matching_count = -1;
	job_focus(cycle, job);
	verdict->has_open_slot = has_open_slot(cycle);
	if (focus_holds_for_kind(cycle))
		kind->verdict = verdict;
	return verdict;
}

static IdleReason
held_back(Cycle *cycle, const Submitter *submitter)
{
	const QuotaGroup *group = submitter->group;
	Bytes name = submitter->name;
	double usage = submitter->account.usage;

	if (submitter->ceiling - floor(usage) < Max(cycle->least_weight, 1))
		return (IdleReason){"ceiling", psprintf("%.*s would use %g of a ceiling of %g", name.length,
												name.data, usage, submitter->ceiling)};
	if (cycle->policy->group_count > 1 && group->account.usage + 1 > group->cap)
		return (IdleReason){"quota", psprintf("group %.*s would use %g, with a quota of %g",
											  group->policy->name.length, group->policy->name.data,
											  group->account.usage, group->quota)};
	return (IdleReason){"share",
						psprintf("%.*s would use %g at priority %g, and has no share left for it",
								 name.length, name.data, usage, submitter_priority(submitter))};
}

static IdleReason
reason_for(Cycle *cycle, Job *job, const Verdict *verdict)
{
	Bytes limit = limits_exceeded(cycle, job_limits(cycle, job_open(cycle, job), NULL));
	int count = verdict->matching_count;

	if (job->gang && job->gang->never_fits && !limit.data)
		return (IdleReason){"no match", psprintf("its gang would not find " INT64_FORMAT
												 " slots, even in an empty pool",
												 job->gang->least_hosts)};
	if (!verdict->has_open_slot && count == 0)
		return (IdleReason){"no match", "no slot would match it, even in an empty pool"};
	if (limit.length > LONGEST_CLAIM_TEXT)
		return (IdleReason){
			"limit", psprintf("its ConcurrencyLimits has more than %d bytes", LONGEST_CLAIM_TEXT)};
	if (limit.data)
		return (IdleReason){
			"limit", psprintf("the concurrency limit %.*s is used up", limit.length, limit.data)};
	if (job->gang && !job->gang->was_held_back)
		return (IdleReason){"busy", psprintf("its gang needs " INT64_FORMAT
											 " slots at once, and too many are taken",
											 job->gang->least_hosts)};
	if (!verdict->has_open_slot && job_is_kept_off(cycle, job))
		return (IdleReason){
			"busy", "the slots that match it are taken, or kept for a gang that came first"};
	if (!verdict->has_open_slot)
		return (IdleReason){"busy", count == 1
										? "the one slot that matches it is taken"
										: psprintf("all %d slots that match it are taken", count)};
	return held_back(cycle, job->submitter);
}

IdleReason *
idle_reasons(Cycle *cycle, const Job *only)
{
	IdleReason *reasons = arena_zeros(cycle->arena, cycle->job_count * sizeof(IdleReason));
	Verdict **verdicts = arena_zeros(cycle->arena, cycle->job_count * sizeof(Verdict *));
	const SlotSet *slots;

	for (int i = 0; i < cycle->offer_count; i++)
		if (cycle->offers[i]->partitionable)
			cycle->offers[i]->capacity = slot_capacity(cycle->pool, cycle->offers[i]);
	cycle_run(cycle);

	for (int s = 0; s < cycle->submitter_count; s++)
		for (int i = 0; i < cycle->submitters[s]->job_count; i++)
		{
			Job *job = cycle->submitters[s]->jobs[i];

			host_poll();
			if (job->starts == 0 && (!only || job == only))
				verdicts[job->place] = verdict_for(cycle, job);
		}
	slots = empty_the_pool(cycle);
	for (int i = 0; i < cycle->job_count; i++)
	{
		Verdict *verdict = verdicts[i];

		host_poll();
		if (verdict && verdict->matching_count < 0)
		{
			job_focus(cycle, verdict->job);
			verdict->matching_count = count_matching_slots(cycle, slots);
			verdict->reason = reason_for(cycle, verdict->job, verdict);
		}
		if (verdict)
			reasons[i] = verdict->reason;
	}
	return reasons;
}
