/*
 * Which slots match the job at hand. Where a slot has a consumption policy, what that would take
 * stands in for the job's requests while Requirements are tested.
 */
#include "negotiate/turn.h"

/* Slots whose policies agree are tested together, in up to this many groups; the rest singly. */
#define MOST_CONSUMPTIONS 16

static Overlay
copy_overlay(Cycle *cycle, const Overlay *overlay)
{
	Overlay copy = {0};

	overlay_set_all(&copy, &cycle->scratch, overlay->items, overlay->count);
	return copy;
}

static void
set_request(Cycle *cycle, const Resource *resource, double amount)
{
	overlay_set(&cycle->job_overlay, &cycle->scratch, resource->request,
				literal_code(&cycle->scratch, amount_value(amount)));
}

/* Returns the overlay as it was. */
static Overlay
zero_missing_requests(Cycle *cycle)
{
	const ResourceSet *resources = &cycle->pool->resources;
	Overlay before = cycle->job_overlay;

	cycle->job_overlay = copy_overlay(cycle, &before);
	for (int i = 0; i < resources->count; i++)
		if (!ad_find(cycle->probe->job, &resources->items[i]->request))
			set_request(cycle, resources->items[i], 0);
	return before;
}

Holding *
fitting_share(Cycle *cycle, PoolSlot *slot)
{
	Overlay before =
		slot->has_consumption_policy ? zero_missing_requests(cycle) : cycle->job_overlay;
	Holding *share = share_wanted(cycle->pool, &cycle->scratch, slot, cycle->probe->job);

	cycle->job_overlay = before;
	return share && share_fits(cycle->pool, &cycle->scratch, slot, cycle->probe->job, share) ? share
																							 : NULL;
}

bool
slot_matches(Cycle *cycle, PoolSlot *slot)
{
	Overlay before = cycle->job_overlay;
	const Holding *share;
	bool matches;

	if (!slot->has_consumption_policy)
		return filter_one(cycle->probe, slot->position);
	share = fitting_share(cycle, slot);
	if (!share)
		return false;
	cycle->job_overlay = copy_overlay(cycle, &before);
	for (int i = 0; i < slot->resources->count; i++)
		set_request(cycle, slot->resources->items[i], share[i].amount);
	matches = plain_match(cycle->probe, slot->position);
	cycle->job_overlay = before;
	return matches;
}

typedef struct Consumption
{
	const ResourceSet *resources;
	double *amounts;
	SlotSet *slots;
} Consumption;

static bool
consumes(Cycle *cycle, PoolSlot *slot, const Consumption *consumption)
{
	if (slot->resources != consumption->resources)
		return false;
	for (int i = 0; i < slot->resources->count; i++)
		if (formula_number(cycle->probe, slot->resources->items[i]->consumption_formula,
						   slot->position) != consumption->amounts[i])
			return false;
	return true;
}

static Consumption
consumption_of(Cycle *cycle, PoolSlot *slot)
{
	Consumption consumption = {
		slot->resources, arena_alloc(&cycle->scratch, slot->resources->count * sizeof(double)),
		slot_set_new(&cycle->scratch, cycle->offer_count)};

	for (int i = 0; i < slot->resources->count; i++)
		consumption.amounts[i] = formula_number(
			cycle->probe, slot->resources->items[i]->consumption_formula, slot->position);
	return consumption;
}

/* Leaves in "slots" those that fall in no group. */
static int
group_by_consumption(Cycle *cycle, SlotSet *slots, Consumption *groups)
{
	int count = 0;
	int position;

	foreach_slot_in (position, slots, cycle->offer_count)
	{
		PoolSlot *slot = cycle->offers[position];
		int group = 0;

		while (group < count && !consumes(cycle, slot, &groups[group]))
			group++;
		if (group == MOST_CONSUMPTIONS)
			continue;
		if (group == count)
			groups[count++] = consumption_of(cycle, slot);
		slot_set_add(groups[group].slots, position);
		slot_set_remove(slots, position);
	}
	return count;
}

static SlotSet *
matching_by_consumption(Cycle *cycle, SlotSet *slots)
{
	SlotSet *matching = slot_set_new(&cycle->scratch, cycle->offer_count);
	Overlay before = zero_missing_requests(cycle);
	Consumption groups[MOST_CONSUMPTIONS];
	int count;
	int position;

	job_refocus(cycle);
	count = group_by_consumption(cycle, slots, groups);
	for (Consumption *group = groups; group < groups + count; group++)
	{
		cycle->job_overlay = copy_overlay(cycle, &before);
		for (int i = 0; i < group->resources->count; i++)
			set_request(cycle, group->resources->items[i], group->amounts[i]);
		job_refocus(cycle);
		slot_set_unite(matching, filter_slots(cycle->probe, group->slots), cycle->offer_count);
	}
	cycle->job_overlay = before;
	job_refocus(cycle);
	foreach_slot_in (position, slots, cycle->offer_count)
		if (slot_matches(cycle, cycle->offers[position]))
			slot_set_add(matching, position);
	return matching;
}

SlotSet *
matching_slots(Cycle *cycle, const SlotSet *among)
{
	int count = cycle->offer_count;
	SlotSet *others;
	SlotSet *matching;

	if (!slot_sets_meet(among, cycle->with_consumption_policy, count))
		return filter_slots(cycle->probe, among);
	matching = slot_set_copy(&cycle->scratch, among, count);
	slot_set_intersect(matching, cycle->with_consumption_policy, count);
	matching = matching_by_consumption(cycle, matching);
	others = slot_set_copy(&cycle->scratch, among, count);
	slot_set_subtract(others, cycle->with_consumption_policy, count);
	slot_set_unite(matching, filter_slots(cycle->probe, others), count);
	return matching;
}
