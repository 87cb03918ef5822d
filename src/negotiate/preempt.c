/* The policy's test for preemption, which the plan and preemption_candidates share. */
#include "negotiate/gangs.h"

/* A gang ends as a whole, so none of its members may be out of bounds. */
static bool
may_end(const Cycle *cycle, const PoolSlot *slot)
{
	if (!slot->gang || slot->vacated)
		return victim_is_allowed(cycle, slot);
	for (int i = 0; i < slot->gang->slot_count; i++)
	{
		const PoolSlot *member = slot->gang->slots[i];

		if (!victim_is_allowed(cycle, member) ||
			(member->retiring && !cycle->policy->early_preemption))
			return false;
	}
	return true;
}

Preemption
preemption_ground(Cycle *cycle, PoolSlot *slot, double rank, bool rank_only)
{
	int requirements = cycle->formulas.preemption_requirements;
	Preemption ground = PREEMPTION_PRIORITY;

	if (!cycle->policy->preemption || rank < slot->current_rank)
		return PREEMPTION_FORBIDDEN;
	if (rank > slot->current_rank)
		ground = PREEMPTION_RANK;
	else if (rank_only || !cycle->policy->priority_preemption ||
			 slot->occupant == cycle->job->submitter ||
			 (requirements != NO_FORMULA &&
			  formula_number(cycle->probe, requirements, slot->position) == 0))
		return PREEMPTION_FORBIDDEN;
	return may_end(cycle, slot) ? ground : PREEMPTION_FORBIDDEN;
}

/* HTCondor asks whether Rank >= CurrentRank, which a Rank that is no number never is. */
Preemption
whole_slot_ground(Cycle *cycle, PoolSlot *slot, bool rank_only)
{
	double rank = position_rank_or(cycle, slot->position, NAN);

	if (isnan(rank) && ad_find_id(&slot->ad, NAME_Rank))
		return PREEMPTION_FORBIDDEN;
	return preemption_ground(cycle, slot, isnan(rank) ? 0 : rank, rank_only);
}

typedef struct Search
{
	Cycle *cycle;
	PreemptibleVisitor visit;
	void *context;
	int64 number;
} Search;

static void
report(const Search *search, PoolSlot *slot, Preemption ground)
{
	Gang *gang = slot->gang;

	if (!gang)
		search->visit(search->context, slot, ground);
	else if (gang->last_turn != search->number)
	{
		gang->last_turn = search->number;
		for (int i = 0; i < gang->slot_count; i++)
			search->visit(search->context, gang->slots[i], ground);
	}
}

void
each_preemptible(Cycle *cycle, Job *job, PreemptibleVisitor visit, void *context)
{
	Search search = {cycle, visit, context, ++cycle->turn_count};
	int count = cycle->offer_count;
	SlotSet *slots;
	int position;

	if (count == 0)
		return;
	job_focus(cycle, job);
	slots = slot_set_copy(&cycle->scratch, cycle->occupied, count);
	slot_set_intersect(slots, cycle->available, count);
	foreach_slot_in (position, matching_slots(cycle, slots), count)
	{
		PoolSlot *slot = cycle->offers[position];
		Preemption ground = whole_slot_ground(cycle, slot, false);

		if (ground != PREEMPTION_FORBIDDEN && !slot->partitionable)
			report(&search, slot, ground);
	}
	foreach_slot_in (position, parents_to_try(cycle, cycle->available, false), count)
	{
		Victim *victims;
		int victim_count = room_possible_victims(cycle, cycle->offers[position], &victims);

		for (int i = 0; i < victim_count; i++)
			report(&search, victims[i].slot, victims[i].ground);
	}
}
