/* The policy's test for preemption, which the plan and preemption_candidates share. */
#include "negotiate/turn.h"

Preemption
preemption_ground(Cycle *cycle, PoolSlot *slot, double rank, bool rank_only)
{
	int requirements = cycle->formulas.preemption_requirements;

	if (!cycle->policy->preemption || rank < slot->current_rank || !victim_is_allowed(cycle, slot))
		return PREEMPTION_FORBIDDEN;
	if (rank > slot->current_rank)
		return PREEMPTION_RANK;
	if (rank_only || slot->occupant == cycle->job->submitter ||
		(requirements != NO_FORMULA &&
		 formula_number(cycle->probe, requirements, slot->position) == 0))
		return PREEMPTION_FORBIDDEN;
	return PREEMPTION_PRIORITY;
}

void
room_undo(Cycle *cycle, const Offer *offer)
{
	if (offer->victim_count == 0)
		return;
	memcpy(offer->slot->holdings, offer->holdings_before,
		   offer->slot->resources->count * sizeof(Holding));
	slot_changed(cycle, offer->slot);
}

/* Gives back the next child that the policy allows, from the place "next" on. */
static bool
give_back_next(Cycle *cycle, Offer *offer, double rank, bool rank_only, int *next)
{
	PoolSlot *parent = offer->slot;

	while (*next < parent->victim_count)
	{
		PoolSlot *child = parent->victims[(*next)++];
		Preemption ground =
			child->taken ? PREEMPTION_FORBIDDEN : preemption_ground(cycle, child, rank, rank_only);

		if (ground == PREEMPTION_FORBIDDEN)
			continue;
		if (offer->victim_count == 0)
			offer->holdings_before = arena_copy(&cycle->scratch, parent->holdings,
												parent->resources->count * sizeof(Holding));
		arena_append(&cycle->scratch, offer->victims, offer->victim_count, child);
		offer->preemption = Max(offer->preemption, ground);
		slot_give_back(cycle->pool, parent, child->holdings);
		return true;
	}
	return false;
}

static bool
has_room(Cycle *cycle, Offer *offer)
{
	slot_show_holdings(cycle->pool, offer->slot);
	offer->share = fitting_share(cycle, offer->slot);
	if (!offer->share)
		return false;
	slot_changed(cycle, offer->slot);
	return slot_matches(cycle, offer->slot);
}

bool
room_make(Cycle *cycle, Offer *offer, bool rank_only)
{
	double rank = slot_rank(cycle, offer->slot);

	for (int next = 0; give_back_next(cycle, offer, rank, rank_only, &next);)
		if (has_room(cycle, offer))
			return true;
	room_undo(cycle, offer);
	return false;
}

/* Any child that policy allows may be needed, once earlier jobs have taken what is free. */
static void
each_preemptible_child(Cycle *cycle, PoolSlot *parent, PreemptibleVisitor visit, void *context)
{
	double rank = slot_rank(cycle, parent);
	Offer offer = {.slot = parent};
	bool can_match = has_room(cycle, &offer);

	for (int next = 0; give_back_next(cycle, &offer, rank, false, &next);)
		can_match = can_match || has_room(cycle, &offer);
	room_undo(cycle, &offer);
	for (int i = 0; can_match && i < offer.victim_count; i++)
		visit(context, offer.victims[i], preemption_ground(cycle, offer.victims[i], rank, false));
}

void
each_preemptible(Cycle *cycle, Job *job, PreemptibleVisitor visit, void *context)
{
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
		Preemption ground = preemption_ground(cycle, slot, slot_rank(cycle, slot), false);

		if (ground != PREEMPTION_FORBIDDEN)
			visit(context, slot, ground);
	}
	foreach_slot_in (position, parents_to_try(cycle), count)
		each_preemptible_child(cycle, cycle->offers[position], visit, context);
}

SlotSet *
parents_to_try(Cycle *cycle)
{
	int count = cycle->offer_count;
	SlotSet *parents = slot_set_copy(&cycle->scratch, cycle->with_victims, count);
	SlotSet *worth_trying;

	slot_set_intersect(parents, cycle->available, count);
	if (!slot_sets_meet(parents, parents, count))
		return parents;
	worth_trying = filter_by_fixed(cycle->probe, parents);
	slot_set_intersect(parents, cycle->with_consumption_policy, count);
	slot_set_unite(worth_trying, parents, count);
	return worth_trying;
}
