/*
 * Finds a job its slot. As in HTCondor, the sorted candidates are kept for the jobs of the same
 * kind that follow, which take from the list without ranking anything again. That changes results.
 */
#include "negotiate/turn.h"

static inline float
key(Cycle *cycle, int formula, int position)
{
	return formula == NO_FORMULA ? 0 : (float) formula_number(cycle->probe, formula, position);
}

static inline Entry
entry_for(Cycle *cycle, const PoolSlot *slot, Preemption preemption)
{
	const Formulas *formulas = &cycle->formulas;
	int position = slot->position;

	return (Entry){.pre_job_rank = key(cycle, formulas->pre_job_rank, position),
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

static void
add_matching(Turn *turn, const SlotSet *matching)
{
	Cycle *cycle = turn->cycle;
	Code request = ad_find_id(cycle->probe->job, NAME_RequestCpus);
	double cpus =
		request && op_is_literal(code_op(request)) ? number_or(literal_value(request), 0) : 0;
	int position;

	foreach_slot_in (position, matching, cycle->offer_count)
	{
		PoolSlot *slot = cycle->offers[position];
		Preemption preemption = turn->rank_only ? PREEMPTION_FORBIDDEN : PREEMPTION_NONE;

		if (slot->occupant && !slot->partitionable)
			preemption = preemption_ground(cycle, slot, slot_rank(cycle, slot), turn->rank_only);
		if (preemption != PREEMPTION_FORBIDDEN &&
			within_limits(turn, preemption, least_cost(cycle, slot, cpus)))
			entries_add(&turn->entries, entry_for(cycle, slot, preemption));
	}
}

/* Its keys and cost are those of the slot with its victims given back. */
static void
add_with_room_made(Turn *turn, PoolSlot *parent)
{
	Cycle *cycle = turn->cycle;
	Offer offer = {.slot = parent};

	if (parent->victim_count == 0 || !room_make(cycle, &offer, turn->rank_only))
		return;
	if (within_limits(turn, offer.preemption, offer_cost(cycle, &offer)))
		entries_add(&turn->entries, entry_for(cycle, parent, offer.preemption));
	room_undo(cycle, &offer);
}

static void
list_candidates(Turn *turn, Job *job)
{
	Cycle *cycle = turn->cycle;
	int count = cycle->offer_count;
	SlotSet *matching;
	SlotSet *parents;
	int position;

	job_focus(cycle, job);
	matching = matching_slots(cycle, cycle->available);
	parents = parents_to_try(cycle);
	slot_set_subtract(parents, matching, count);

	turn->has_list = true;
	turn->list_rank_only = turn->rank_only;
	turn->refused = false;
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

	*offer = (Offer){.slot = slot, .slot_rank = slot_rank(cycle, slot)};
	if (slot->taken)
		return false;
	if (slot->partitionable && entry->preemption != PREEMPTION_NONE)
	{
		if (entry->version != slot->version || !room_make(cycle, offer, turn->rank_only))
			return false;
	}
	else
	{
		offer->preemption = entry->preemption;
		if ((slot->partitionable && !(offer->share = fitting_share(cycle, slot))) ||
			(entry->version != slot->version && !slot_matches(cycle, slot)))
			return false;
	}
	offer->cost = offer_cost(cycle, offer);
	return true;
}

/* The job that the list was made for has had its limit tests. Those that inherit it get these. */
static bool
may_take(Turn *turn, const Offer *offer, bool inherited)
{
	bool preempts = offer->preemption != PREEMPTION_NONE;
	Cycle *cycle = turn->cycle;

	if (!fits(turn->used_free, offer->cost, turn->free_limit) &&
		!(preempts && (!inherited || fits(turn->used, offer->cost, turn->limit))))
	{
		turn->refused = true;
		return false;
	}
	return !limits_exceeded(cycle, job_limits(cycle, cycle->probe->job, offer->slot)).data;
}

/* A slot that is carved stays in the list for as long as it has room. */
static void
keep_or_drop(Turn *turn, PoolSlot *slot)
{
	Cycle *cycle = turn->cycle;
	Entry *entry = entries_first(&turn->entries);

	if (slot->taken || turn->rank_only ||
		(slot->has_consumption_policy && !slot_matches(cycle, slot)))
		entries_drop_first(&turn->entries);
	else if (slot->has_consumption_policy)
	{
		*entry = entry_for(cycle, slot, PREEMPTION_NONE);
		entries_demote_first(&turn->entries);
	}
	else
		entry->preemption = PREEMPTION_NONE;
}

static bool
take_from_list(Turn *turn, Job *job, bool inherited)
{
	Cycle *cycle = turn->cycle;

	for (Entry *entry; (entry = entries_first(&turn->entries));)
	{
		Offer offer;
		bool is_open = open_offer(turn, entry, &offer);
		bool has_filled = !is_open && !offer.slot->taken && entry->version != offer.slot->version;

		host_poll();
		if (is_open && may_take(turn, &offer, inherited))
		{
			place(cycle, job, &offer, turn->candidate_count);
			turn->used += offer.cost;
			turn->used_free += offer.preemption == PREEMPTION_NONE ? offer.cost : 0;
			keep_or_drop(turn, offer.slot);
			return true;
		}
		entries_drop_first(&turn->entries);
		if (is_open)
			room_undo(cycle, &offer);
		else if (has_filled)
			add_with_room_made(turn, offer.slot);
	}
	return false;
}

bool
turn_place(Turn *turn, Job *job)
{
	Cycle *cycle = turn->cycle;
	Kind *kind = job_kind(cycle, job);
	bool inherits;

	if (kind->failed_turn == turn->number && jobs_are_alike(cycle, job, kind->failed_job))
		return false;
	if (limits_exceeded(cycle, job_limits(cycle, job_open(cycle, job), NULL)).data)
		return false;

	inherits = turn->has_list && turn->list_rank_only == turn->rank_only &&
			   jobs_are_alike(cycle, job, cycle->job) && focus_holds_for_kind(cycle);
	if (!inherits)
		list_candidates(turn, job);
	if (take_from_list(turn, job, inherits))
		return true;

	turn->held_back |= turn->refused;
	if (focus_holds_for_kind(cycle))
	{
		kind->failed_turn = turn->number;
		kind->failed_job = job;
	}
	return false;
}
