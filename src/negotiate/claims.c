/*
 * Lays the claims over the stored slots. A cycle changes no stored ad, so this is where the plan
 * and the current_slots view both get the pool's present state.
 */
#include "negotiate/address.h"
#include "negotiate/claim_ad.h"
#include "negotiate/machines.h"

/* The owner in pool->names. */
static const char parent_names;

/* "slot1_7@host" is child 7 of "slot1@host". NULL if there is no such slot. */
static PoolSlot *
parent_by_name(Pool *pool, Bytes name, int *number)
{
	Address address = address_of(name);
	const char *start = address.local.data;
	const char *digits = text_end(address.local);
	Bytes suffix;
	StringInfoData parent_name;
	PoolSlot *parent;

	while (digits > start && is_digit(digits[-1]))
		digits--;
	suffix = text_from(address.local, digits);
	if (suffix.length == 0 || digits == start || digits[-1] != '_')
		return NULL;
	initStringInfo(&parent_name);
	buffer_append(&parent_name, bytes_between(start, digits - 1));
	buffer_append(&parent_name, address.domain);
	parent = store_find(&pool->names, &parent_names, bytes_of(&parent_name));
	pfree(parent_name.data);
	*number = text_take_number(&suffix);
	return parent;
}

static void
find_parent(Pool *pool, PoolSlot *slot)
{
	slot->parent =
		parent_by_name(pool, pool_string(pool, &slot->ad, NAME_Name), &slot->child_number);
	if (!slot->parent)
		return;
	slot->resources = slot->parent->resources;
	slot->holdings = holdings_read(pool, &pool->arena, slot->resources, &slot->ad);
}

static void
prepare_parent(Pool *pool, PoolSlot *slot)
{
	Bytes name = pool_string(pool, &slot->ad, NAME_Name);

	if (name.data)
		*store_place(&pool->names, &parent_names, name) = slot;
	slot->resources = slot_resources(pool, slot);
	slot->holdings = holdings_read(pool, &pool->arena, slot->resources, &slot->ad);
}

/*
 * HTCondor's negotiator matches these, but the schedd drops a match with an offline machine, and a
 * startd refuses a claim unless its draining still waits for some job to retire.
 */
static bool
is_closed(Pool *pool, PoolSlot *slot)
{
	return pool_is_true(pool, &slot->ad, NAME_Offline) ||
		   (pool_string_is(pool, &slot->ad, NAME_State, BYTES("Drained")) &&
			!pool_string_is(pool, &slot->ad, NAME_Activity, BYTES("Retiring")));
}

static void
find_families(Pool *pool)
{
	for (int i = 0; i < pool->slot_count; i++)
	{
		PoolSlot *slot = pool->slots[i];

		host_poll();
		slot_configure(pool, slot);
		slot->closed = is_closed(pool, slot);
		slot->partitionable = pool_is_true(pool, &slot->ad, NAME_PartitionableSlot);
		if (slot->partitionable)
			prepare_parent(pool, slot);
		slot_release(slot);
	}
	for (int i = 0; i < pool->slot_count; i++)
	{
		PoolSlot *slot = pool->slots[i];

		host_poll();
		if (!slot->partitionable && pool_is_true(pool, &slot->ad, NAME_DynamicSlot))
			find_parent(pool, slot);
		slot_release(slot);
	}
}

static void
free_suspended_cpus(Pool *pool, PoolSlot *child)
{
	int cpus = child->resources->cpus;

	child->suspended = true;
	child->cpus = child->holdings[cpus].amount;
	child->holdings[cpus].amount = 0;
	holding_add(&child->parent->holdings[cpus], child->cpus);
	slot_show_holdings(pool, child->parent);
}

static void
add_settled(Pool *pool, PoolSlot *slot)
{
	PoolSlot *parent = slot->parent;

	host_poll();
	arena_append(&pool->arena, pool->slots, pool->slot_count, slot);
	slot->closed |= parent && parent->closed;
	if (parent)
		arena_append(&pool->arena, parent->children, parent->child_count, slot);
	if (slot->claim)
		slot_show_claim(pool, slot);
	if (slot->claim && slot->claim->suspended && parent && parent->resources->cpus >= 0)
		free_suspended_cpus(pool, slot);
	slot_release(slot);
}

/* A dumped parent is net of its dumped children already, so only one that has ended changes it. */
static void
settle_stored(Pool *pool, PoolSlot *slot)
{
	bool has_ended = !slot->claim && slot_says_claimed(pool, slot);

	if (has_ended && slot->parent)
	{
		slot_give_back(pool, slot->parent, slot->holdings);
		slot_show_children(pool, slot->parent, -1);
		slot_release(slot->parent);
		return;
	}
	if (has_ended)
		slot_show_unclaimed(pool, slot);
	else if (!slot->claim && !ad_find_id(&slot->ad, NAME_State))
		slot_set(pool, slot, NAME_State, string_value(BYTES("Unclaimed")));
	add_settled(pool, slot);
}

static void
settle(Pool *pool, PoolSlot *slot, Claim *claims, const Claim *end)
{
	int carved = 0;

	for (Claim *claim = claims; claim < end && !slot->claim; claim++)
		if (!claim->ad.data || !slot->partitionable)
			slot->claim = claim;
	slot->has_other_claims = !slot->partitionable && end - claims > 1;
	settle_stored(pool, slot);

	for (Claim *claim = claims; claim < end && slot->partitionable; claim++)
		if (claim != slot->claim && claim->ad.data)
		{
			PoolSlot *child = slot_for_carved(pool, slot, claim);

			slot_take(pool, slot, child->holdings);
			add_settled(pool, child);
			carved++;
		}
	if (carved > 0)
		slot_show_children(pool, slot, carved);
	slot_release(slot);
}

static int
compare_slots(const void *a, const void *b)
{
	return COMPARE((*(PoolSlot *const *) a)->id, (*(PoolSlot *const *) b)->id);
}

static int
compare_claims(const void *a, const void *b)
{
	const Claim *first = a;
	const Claim *second = b;
	int order = COMPARE(first->slot_id, second->slot_id);

	return order != 0 ? order : COMPARE(first->id, second->id);
}

void
pool_lay_claims(Pool *pool)
{
	PoolSlot **stored = pool->slots;
	int stored_count = pool->slot_count;
	int next = 0;

	qsort(stored, stored_count, sizeof(PoolSlot *), compare_slots);
	qsort(pool->claims, pool->claim_count, sizeof(Claim), compare_claims);
	find_families(pool);

	pool->slot_count = 0;
	for (int i = 0; i < stored_count; i++)
	{
		int first;

		while (next < pool->claim_count && pool->claims[next].slot_id < stored[i]->id)
			next++;
		for (first = next; next < pool->claim_count && pool->claims[next].slot_id == stored[i]->id;)
			next++;
		settle(pool, stored[i], pool->claims + first, pool->claims + next);
	}
	machines_publish(pool);
}
