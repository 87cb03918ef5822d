/*
 * Making room on a partitionable slot is one walk:
 *
 * 1. Take the children that policy allows, by rising CurrentRank, until the job fits. HTCondor
 *    stops here.
 * 2. With PREEMPTION_SPARES_VICTIMS, put back, last taken first, each that is not needed.
 * 3. Suspend instead of evict each that PREEMPTION_SUSPENDS is true of, while the job still fits.
 */
#include "negotiate/trial.h"
#include "negotiate/turn.h"

static double
nominal_cpus(const PoolSlot *child)
{
	if (child->suspended || child->resources->cpus < 0)
		return child->cpus;
	return child->holdings[child->resources->cpus].amount;
}

static int
compare_victims(const void *a, const void *b, void *spares)
{
	const PoolSlot *first = ((const Victim *) a)->slot;
	const PoolSlot *second = ((const Victim *) b)->slot;

	if ((first->gang != NULL) != (second->gang != NULL))
		return first->gang ? 1 : -1;
	if (first->current_rank != second->current_rank)
		return COMPARE(first->current_rank, second->current_rank);
	if (*(bool *) spares && first->suspended != second->suspended)
		return first->suspended ? -1 : 1;
	if (*(bool *) spares && nominal_cpus(first) != nominal_cpus(second))
		return COMPARE(nominal_cpus(first), nominal_cpus(second));
	if (!*(bool *) spares && first->child_number != second->child_number)
		return first->child_number - second->child_number;
	return first->id != second->id ? COMPARE(first->id, second->id)
								   : COMPARE(first->claim->id, second->claim->id);
}

static Preemption
child_ground(Cycle *cycle, PoolSlot *child, double rank, bool rank_only)
{
	/* Here HTCondor takes an empty PREEMPTION_REQUIREMENTS for a no. */
	rank_only |= !cycle->policy->preemption_requirements;
	return child->vacated ? PREEMPTION_FORBIDDEN : preemption_ground(cycle, child, rank, rank_only);
}

/* The place of a usual resource among the slot's holdings; -1 if that sets requests no bound. */
static int
bounded_place(const PoolSlot *parent, int usual)
{
	int place = parent->resources->usual[usual];

	if (place < 0 || parent->has_consumption_policy)
		return -1;
	return parent->holdings[place].stated ? place : -1;
}

static double
most_with_victims(const PoolSlot *parent, int place)
{
	double most = Max(0, parent->holdings[place].amount);

	for (int i = 0; i < parent->victim_count; i++)
		if (!parent->victims[i]->vacated)
			most = amount_sum(most, Max(0, parent->victims[i]->holdings[place].amount));
	return most;
}

void
room_measure(Cycle *cycle, const PoolSlot *parent)
{
	RoomBound *bound = &cycle->room_bounds[parent->position];

	bound->lowest_rank = HUGE_VAL;
	for (int i = 0; i < parent->victim_count; i++)
		if (!parent->victims[i]->vacated)
			bound->lowest_rank = Min(bound->lowest_rank, parent->victims[i]->current_rank);
	for (int i = 0; i < USUAL_RESOURCE_COUNT; i++)
	{
		int place = bounded_place(parent, i);

		bound->most[i] = place >= 0 ? most_with_victims(parent, place) : HUGE_VAL;
	}
}

bool
room_is_possible(Cycle *cycle, int position, bool rank_only)
{
	const RoomBound *bound = &cycle->room_bounds[position];
	double rank;

	for (int i = 0; i < USUAL_RESOURCE_COUNT; i++)
		if (cycle->least[i] > bound->most[i])
			return false;
	rank = position_rank_or(cycle, position, 0);
	return rank > bound->lowest_rank ||
		   (rank == bound->lowest_rank && !rank_only && cycle->policy->priority_preemption);
}

Preemption
room_ground(Cycle *cycle, PoolSlot *parent, bool rank_only)
{
	double rank = slot_rank(cycle, parent);
	Preemption best = PREEMPTION_FORBIDDEN;

	if (rank > cycle->room_bounds[parent->position].lowest_rank && !cycle->restricts_victims)
		return PREEMPTION_RANK;
	for (int i = 0; i < parent->victim_count && best != PREEMPTION_RANK; i++)
	{
		Preemption ground = child_ground(cycle, parent->victims[i], rank, rank_only);

		best = Min(best, ground);
	}
	return best;
}

/* All that policy allows, in the order of taking, and as yet spared. */
static void
list_victims(Cycle *cycle, Offer *offer, bool rank_only)
{
	PoolSlot *parent = offer->slot;
	double rank = slot_rank(cycle, parent);

	for (int i = 0; i < parent->victim_count; i++)
	{
		Victim victim = {parent->victims[i],
						 child_ground(cycle, parent->victims[i], rank, rank_only), FATE_SPARED};

		if (victim.ground != PREEMPTION_FORBIDDEN)
			arena_append(&cycle->scratch, offer->victims, offer->victim_count, victim);
	}
	if (offer->victim_count == 0)
		return;
	qsort_arg(offer->victims, offer->victim_count, sizeof(Victim), compare_victims,
			  &cycle->policy->spares_victims);
	trial_save_slot(cycle, parent);
	offer->holdings_before = arena_copy(&cycle->scratch, parent->holdings, holdings_size(parent));
}

static void
give_back(Cycle *cycle, PoolSlot *parent, const Victim *victim)
{
	int cpus = parent->resources->cpus;

	if (victim->fate == FATE_EVICTED)
		slot_give_back(cycle->pool, parent, victim->slot->holdings);
	else if (victim->fate == FATE_SUSPENDED)
		holding_add(&parent->holdings[cpus], victim->slot->holdings[cpus].amount);
}

/* Most walks fail, so the cheapest tests come first. */
static bool
has_room(Cycle *cycle, Offer *offer)
{
	host_poll();
	for (int i = 0; i < USUAL_RESOURCE_COUNT; i++)
	{
		int place = bounded_place(offer->slot, i);

		if (place >= 0 && cycle->least[i] > Max(0, offer->slot->holdings[place].amount))
			return false;
	}
	offer->is_shown = true;
	slot_show_holdings(cycle->pool, offer->slot);
	offer->share = fitting_share(cycle, offer->slot);
	if (!offer->share)
		return false;
	offer->is_indexed = true;
	slot_changed(cycle, offer->slot);
	return slot_matches(cycle, offer->slot);
}

static void
set_fate(Cycle *cycle, Offer *offer, Victim *victim, Fate fate)
{
	PoolSlot *parent = offer->slot;

	victim->fate = fate;
	memcpy(parent->holdings, offer->holdings_before, holdings_size(parent));
	for (int i = 0; i < offer->victim_count; i++)
		give_back(cycle, parent, &offer->victims[i]);
}

/* If it fails, the second test brings the slot's ad and the offer's share back. */
static void
try_milder_fate(Cycle *cycle, Offer *offer, Victim *victim, Fate fate)
{
	set_fate(cycle, offer, victim, fate);
	if (has_room(cycle, offer))
		return;
	set_fate(cycle, offer, victim, FATE_EVICTED);
	has_room(cycle, offer);
}

static void
soften(Cycle *cycle, Offer *offer)
{
	for (int i = offer->victim_count - 2; i >= 0 && cycle->policy->spares_victims; i--)
		try_milder_fate(cycle, offer, &offer->victims[i], FATE_SPARED);
	for (Victim *victim = offer->victims; victim < offer->victims + offer->victim_count; victim++)
	{
		if (victim->fate == FATE_EVICTED && may_be_suspended(cycle, victim->slot))
			try_milder_fate(cycle, offer, victim, FATE_SUSPENDED);
		if (victim->fate == FATE_SPARED)
			continue;
		offer->preemption = Max(offer->preemption, victim->ground);
		offer->ends_gang |= victim->slot->gang != NULL;
	}
}

void
room_undo(Cycle *cycle, const Offer *offer)
{
	if (!offer->holdings_before)
		return;
	memcpy(offer->slot->holdings, offer->holdings_before, holdings_size(offer->slot));
	if (offer->is_indexed)
		slot_changed(cycle, offer->slot);
	else if (offer->is_shown)
		slot_show_holdings(cycle->pool, offer->slot);
}

/* Returns how many it took, or 0 if all are too few. */
static int
take_until_room(Cycle *cycle, Offer *offer)
{
	for (int i = 0; i < offer->victim_count; i++)
	{
		offer->victims[i].fate = FATE_EVICTED;
		give_back(cycle, offer->slot, &offer->victims[i]);
		if (has_room(cycle, offer))
			return i + 1;
	}
	return 0;
}

bool
room_make(Cycle *cycle, Offer *offer, bool rank_only)
{
	list_victims(cycle, offer, rank_only);
	offer->victim_count = take_until_room(cycle, offer);
	if (offer->victim_count > 0)
		soften(cycle, offer);
	else
		room_undo(cycle, offer);
	return offer->victim_count > 0;
}

/* Any child that policy allows may be needed, once earlier jobs have taken what is free. */
int
room_possible_victims(Cycle *cycle, PoolSlot *parent, Victim **victims)
{
	Offer offer = {.slot = parent};
	bool can_match;

	list_victims(cycle, &offer, false);
	can_match =
		offer.victim_count > 0 && (has_room(cycle, &offer) || take_until_room(cycle, &offer) > 0);
	room_undo(cycle, &offer);
	*victims = offer.victims;
	return can_match ? offer.victim_count : 0;
}

/* 0 if the request depends on the slot. */
static double
least_request(Cycle *cycle, NameId request)
{
	const Term *term = job_is_odd(cycle->probe) ? NULL : bind_job_id(cycle->probe, request);

	return term && term->kind == TERM_CONSTANT ? in_whole_parts(number_or(term->value, 0)) : 0;
}

SlotSet *
parents_to_try(Cycle *cycle, const SlotSet *among, bool rank_only)
{
	int count = cycle->offer_count;
	SlotSet *parents = slot_set_copy(&cycle->scratch, cycle->with_victims, count);
	SlotSet *worth_trying;
	int position;

	slot_set_intersect(parents, among, count);
	if (!slot_sets_meet(parents, parents, count))
		return parents;
	worth_trying = filter_by_fixed(cycle->probe, parents);
	slot_set_intersect(parents, cycle->with_consumption_policy, count);
	slot_set_unite(worth_trying, parents, count);
	for (int i = 0; i < USUAL_RESOURCE_COUNT; i++)
		cycle->least[i] = least_request(cycle, usual_resources[i].request);
	foreach_slot_in (position, worth_trying, count)
		if (!room_is_possible(cycle, position, rank_only))
			slot_set_remove(worth_trying, position);
	return worth_trying;
}
