/*
 * Finds a job its slot. As in HTCondor, the sorted candidates are kept for the jobs of the same
 * kind that follow, which take from the list without ranking anything again. That changes results.
 */
#include "negotiate/gangs.h"

static inline float
key(Cycle *cycle, int formula, int position)
{
	return formula == NO_FORMULA ? 0 : (float) formula_number(cycle->probe, formula, position);
}

/* A gang takes free slots first, and is the last victim. A slot that one has left is free. */
static inline Tier
tier_of(const Turn *turn, const PoolSlot *slot, Preemption preemption)
{
	if (turn->purpose == FOR_REHEARSAL)
		return slot->vacated || slot->partitionable ? TIER_USUAL : TIER_FIRST;
	if (slot->vacated)
		return TIER_FIRST;
	if (preemption == PREEMPTION_NONE)
		return TIER_USUAL;
	if (slot->gang)
		return TIER_GANG_VICTIMS;
	return turn->purpose == FOR_GANG || (slot->partitionable && turn->cycle->policy->spares_victims)
			   ? TIER_VICTIMS
			   : TIER_USUAL;
}

static inline Entry
entry_for(Turn *turn, const PoolSlot *slot, Preemption preemption)
{
	Cycle *cycle = turn->cycle;
	const Formulas *formulas = &cycle->formulas;
	int position = slot->position;

	return (Entry){.tier = tier_of(turn, slot, preemption),
				   .pre_job_rank = key(cycle, formulas->pre_job_rank, position),
				   .job_rank = job_rank(cycle->probe, position),
				   .post_job_rank = key(cycle, formulas->post_job_rank, position),
				   .preemption = preemption,
				   .preemption_rank = preemption == PREEMPTION_NONE
										  ? 0
										  : key(cycle, formulas->preemption_rank, position),
				   .position = position,
				   .version = slot->version};
}

/* Preemption by rank is subject to no limit. */
static bool
within_limits(Turn *turn, Preemption preemption, double cost)
{
	bool within = preemption == PREEMPTION_RANK ||
				  (preemption == PREEMPTION_NONE ? fits(turn->used_free, cost, turn->free_limit)
												 : fits(turn->used, cost, turn->limit));

	turn->refused |= !within;
	return within;
}

/* No more than the cost. That of carving is known only when the entry is taken. */
static inline double
least_cost(const Cycle *cycle, const PoolSlot *slot, double cpus)
{
	if (!slot_is_carved(cycle, slot))
		return slot->weight;
	return slot->weighs_its_cpus && !slot->has_consumption_policy ? cpus : 0;
}

/* A gang's turn may be for rank alone and still take free slots, since they spare victims. */
static inline Preemption
ground_for(const Turn *turn, PoolSlot *slot)
{
	Cycle *cycle = turn->cycle;
	Preemption if_free =
		turn->rank_only && turn->purpose == FOR_JOB ? PREEMPTION_FORBIDDEN : PREEMPTION_NONE;
	Preemption ground = PREEMPTION_FORBIDDEN;

	if (!slot->occupant || slot->partitionable)
		return if_free;
	if (turn->purpose <= FOR_GANG)
		ground = whole_slot_ground(cycle, slot, turn->rank_only);
	return ground == PREEMPTION_FORBIDDEN && slot->vacated ? if_free : ground;
}

static void
add_matching(Turn *turn, const SlotSet *matching)
{
	Cycle *cycle = turn->cycle;
	int position;

	foreach_slot_in (position, matching, cycle->offer_count)
	{
		PoolSlot *slot = cycle->offers[position];
		Preemption preemption = ground_for(turn, slot);

		if (preemption != PREEMPTION_FORBIDDEN &&
			within_limits(turn, preemption, least_cost(cycle, slot, turn->least_cpus)))
			entries_add(&turn->entries, entry_for(turn, slot, preemption));
	}
}

/*
 * HTCondor gives it the keys of the slot with its victims given back. Where victims are spared, it
 * comes after the slots with room anyway and keeps its own keys, so the walk can wait.
 */
static void
add_with_room_made(Turn *turn, PoolSlot *parent)
{
	Cycle *cycle = turn->cycle;
	Offer offer = {.slot = parent};

	if (turn->purpose > FOR_GANG)
		return;
	if (cycle->policy->spares_victims)
	{
		offer.preemption = room_ground(cycle, parent, turn->rank_only);
		if (offer.preemption != PREEMPTION_FORBIDDEN)
			entries_add(&turn->entries, entry_for(turn, parent, offer.preemption));
	}
	else if (room_make(cycle, &offer, turn->rank_only))
	{
		if (within_limits(turn, offer.preemption, offer_cost(cycle, &offer)))
			entries_add(&turn->entries, entry_for(turn, parent, offer.preemption));
		room_undo(cycle, &offer);
	}
}

static void
list_candidates(Turn *turn, Job *job)
{
	Cycle *cycle = turn->cycle;
	int count = cycle->offer_count;
	const SlotSet *open;
	SlotSet *matching;
	SlotSet *parents;
	int position;

	job_focus(cycle, job);
	open = slots_open_to(cycle, job);
	matching = matching_slots(cycle, open);
	parents = parents_to_try(cycle, open, turn->rank_only);
	slot_set_subtract(parents, matching, count);

	turn->has_list = true;
	turn->list_rank_only = turn->rank_only;
	turn->refused = false;
	turn->least_cpus = literal_number(ad_find_id(cycle->probe->job, NAME_RequestCpus));
	entries_begin(&turn->entries, &cycle->scratch,
				  slot_set_count(matching, count) + slot_set_count(parents, count));
	add_matching(turn, matching);
	foreach_slot_in (position, parents, count)
		add_with_room_made(turn, cycle->offers[position]);
	turn->candidate_count = turn->entries.heap_count;
}

/* Works out the offer that an entry stands for. False if the slot has changed too much. */
static bool
open_offer(Turn *turn, const Entry *entry, Offer *offer)
{
	Cycle *cycle = turn->cycle;
	PoolSlot *slot = cycle->offers[entry->position];
	bool has_changed = entry->version != slot->version;
	bool needs_room = slot->partitionable && entry->preemption != PREEMPTION_NONE;

	*offer = (Offer){.slot = slot, .slot_rank = slot_rank(cycle, slot)};
	if (!slot_is_available(cycle, slot))
		return false;
	if (needs_room && (has_changed || !room_make(cycle, offer, turn->rank_only)))
		return false;
	if (!needs_room)
	{
		offer->preemption = has_changed ? ground_for(turn, slot) : (Preemption) entry->preemption;
		if (offer->preemption == PREEMPTION_FORBIDDEN ||
			(slot->partitionable && !(offer->share = fitting_share(cycle, slot))) ||
			(has_changed && !slot_matches(cycle, slot)))
			return false;
	}
	offer->cost = offer_cost(cycle, offer);
	return true;
}

/* A job that inherits the list gets other tests than the one that it was made for. */
static bool
may_take(Turn *turn, const Offer *offer, bool inherited)
{
	Cycle *cycle = turn->cycle;
	bool within = inherited ? fits(turn->used_free, offer->cost, turn->free_limit) ||
								  (offer->preemption != PREEMPTION_NONE &&
								   fits(turn->used, offer->cost, turn->limit))
							: within_limits(turn, offer->preemption, offer->cost);

	turn->refused |= !within;
	return within &&
		   !limits_exceeded(cycle, job_limits(cycle, cycle->probe->job, offer->slot)).data;
}

/* A slot that is carved stays in the list for as long as it has room. */
static void
keep_or_drop(Turn *turn, PoolSlot *slot)
{
	Cycle *cycle = turn->cycle;
	Entry *entry = entries_first(&turn->entries);

	if (!slot_is_available(cycle, slot) || ground_for(turn, slot) != PREEMPTION_NONE ||
		(slot->has_consumption_policy && !slot_matches(cycle, slot)))
		entries_drop_first(&turn->entries);
	else if (slot->has_consumption_policy)
	{
		*entry = entry_for(turn, slot, PREEMPTION_NONE);
		entries_demote_first(&turn->entries);
	}
	else
		entry->preemption = PREEMPTION_NONE;
}

static void
accept_offer(Turn *turn, Job *job, const Offer *offer)
{
	bool ends_gang = offer->ends_gang || (offer->slot->gang && !offer->slot->vacated);

	place(turn->cycle, job, offer, turn->candidate_count);
	turn->used += offer->cost;
	turn->used_free += offer->preemption == PREEMPTION_NONE ? offer->cost : 0;
	turn->worst = Max(turn->worst, offer->preemption);
	keep_or_drop(turn, offer->slot);

	/* The slots that a gang has left are the next to be taken. */
	turn->has_list = !ends_gang;
}

/* A partitionable slot may come back later in the list: for victims, or for those of a gang. */
static void
pass_over(Turn *turn, Entry entry, const Offer *offer, bool is_open)
{
	Cycle *cycle = turn->cycle;

	entries_drop_first(&turn->entries);
	if (is_open)
		room_undo(cycle, offer);
	if (is_open && offer->ends_gang && entry.tier != TIER_GANG_VICTIMS)
	{
		entry.tier = TIER_GANG_VICTIMS;
		entries_add(&turn->entries, entry);
	}
	else if (!is_open && entry.version != offer->slot->version &&
			 slot_is_available(cycle, offer->slot) && offer->slot->victim_count > 0 &&
			 room_is_possible(cycle, entry.position, turn->rank_only))
		add_with_room_made(turn, offer->slot);
}

static bool
take_from_list(Turn *turn, Job *job, bool inherited)
{
	for (Entry *entry; (entry = entries_first(&turn->entries));)
	{
		Offer offer;
		bool is_open = open_offer(turn, entry, &offer);

		host_poll();
		if (is_open && (!offer.ends_gang || entry->tier == TIER_GANG_VICTIMS) &&
			may_take(turn, &offer, inherited))
		{
			accept_offer(turn, job, &offer);
			return true;
		}
		pass_over(turn, *entry, &offer, is_open);
	}
	return false;
}

bool
turn_take(Turn *turn, Job *job)
{
	Cycle *cycle = turn->cycle;
	bool inherits = turn->has_list && turn->list_rank_only == turn->rank_only &&
					(job == cycle->job ||
					 (focus_holds_for_kind(cycle) && jobs_are_alike(cycle, job, cycle->job)));

	if (!inherits)
		list_candidates(turn, job);
	return take_from_list(turn, job, inherits);
}

bool
turn_place(Turn *turn, Job *job)
{
	Cycle *cycle = turn->cycle;
	Kind *kind = job_kind(cycle, job);

	if (kind->failed_turn == turn->number && jobs_are_alike(cycle, job, kind->failed_job))
		return false;
	if (limits_exceeded(cycle, job_limits(cycle, job_open(cycle, job), NULL)).data)
		return false;
	if (turn_take(turn, job))
		return true;

	turn->held_back |= turn->refused;
	if (focus_holds_for_kind(cycle))
	{
		kind->failed_turn = turn->number;
		kind->failed_job = job;
	}
	return false;
}
