/*
 * Lays the claims over the stored slots. A cycle changes no stored ad, so this is where the plan
 * and the current_slots view both get the pool's present state.
 */
#include "negotiate/resources.h"

/* What a claim sets, or a slot loses when its claim ends. */
static const NameId claim_attributes[] = {NAME_RemoteUser,
										  NAME_RemoteOwner,
										  NAME_AccountingGroup,
										  NAME_ConcurrencyLimits,
										  NAME_JobStart,
										  NAME_TotalJobRunTime,
										  NAME_RetirementTimeRemaining,
										  NAME_GlobalJobId,
										  NAME_PreemptingUser,
										  NAME_PreemptingOwner,
										  NAME_PreemptingAccountingGroup,
										  NAME_PreemptingRank,
										  NAME_PreemptingConcurrencyLimits};

/* What a dumped partitionable slot says of its children. */
static const NameId child_lists[] = {NAME_ChildAccountingGroup,
									 NAME_ChildActivity,
									 NAME_ChildCpus,
									 NAME_ChildCurrentRank,
									 NAME_ChildDisk,
									 NAME_ChildEnteredCurrentState,
									 NAME_ChildGPUs,
									 NAME_ChildMemory,
									 NAME_ChildName,
									 NAME_ChildRemoteOwner,
									 NAME_ChildRemoteUser,
									 NAME_ChildRetirementTimeRemaining,
									 NAME_ChildState};

/* The owner in pool->names. */
static const char parent_names;

static void
hide(Pool *pool, PoolSlot *slot, const NameId *ids, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (ad_find_id(&slot->ad, ids[i]))
			overlay_set(&slot->overlay, &pool->arena, name_from_id(ids[i]), NULL);
}

static void
set_state(Pool *pool, PoolSlot *slot, Bytes state, Bytes activity)
{
	slot_set(pool, slot, NAME_State, string_value(state));
	slot_set(pool, slot, NAME_Activity, string_value(activity));
}

static bool
says_claimed(Pool *pool, PoolSlot *slot)
{
	return pool_string_is(pool, &slot->ad, NAME_State, BYTES("Claimed")) ||
		   pool_string_is(pool, &slot->ad, NAME_State, BYTES("Preempting"));
}

static void
end_stored_claim(Pool *pool, PoolSlot *slot)
{
	hide(pool, slot, claim_attributes, lengthof(claim_attributes));
	set_state(pool, slot, BYTES("Unclaimed"), BYTES("Idle"));
	slot_set(pool, slot, NAME_CurrentRank, real_value(0));
}

static void
lay_claim(Pool *pool, PoolSlot *slot, Ad *claim)
{
	int64 now = pool->eval.environment.now;
	double started = number_or(pool_value(pool, claim, NAME_JobStart), (double) now);
	double run_time = Max(0, (double) now - started);
	double retirement = number_or(pool_value(pool, claim, NAME_RetirementTimeRemaining), 0);

	for (size_t i = 0; i < lengthof(claim_attributes); i++)
	{
		Code value = pool_keep_code(pool, ad_find_id(claim, claim_attributes[i]));

		if (value || ad_find_id(&slot->ad, claim_attributes[i]))
			overlay_set(&slot->overlay, &pool->arena, name_from_id(claim_attributes[i]), value);
	}
	set_state(pool, slot, BYTES("Claimed"),
			  slot->claim->suspended ? BYTES("Suspended") : BYTES("Busy"));
	slot_set(pool, slot, NAME_CurrentRank,
			 real_value(value_rank(pool_value(pool, claim, NAME_CurrentRank))));
	slot_set(pool, slot, NAME_EnteredCurrentState, amount_value(started));
	slot_set(pool, slot, NAME_EnteredCurrentActivity, amount_value(started));
	slot_set(pool, slot, NAME_TotalJobRunTime, amount_value(run_time));
	slot_set(pool, slot, NAME_RetirementTimeRemaining, amount_value(Max(0, retirement - run_time)));
}

/* "slot1@host" and a number make "slot1_7@host". */
static Bytes
child_name(Pool *pool, Bytes parent, int64 number)
{
	const char *at = memchr(parent.data, '@', parent.length);
	int head = at ? (int) (at - parent.data) : parent.length;
	size_t room = parent.length + sizeof("_-9223372036854775808");
	char *name = arena_alloc(&pool->arena, room);

	return (Bytes){name, snprintf(name, room, "%.*s_" INT64_FORMAT "%.*s", head, parent.data,
								  number, parent.length - head, parent.data + head)};
}

/* The other way round. NULL if the name has no such form, or there is no such slot. */
static PoolSlot *
parent_by_name(Pool *pool, Bytes name)
{
	const char *end = name.data + name.length;
	const char *at = name.data ? memchr(name.data, '@', name.length) : NULL;
	const char *digits = at = at ? at : end;
	StringInfoData parent_name;
	PoolSlot *parent;

	while (digits > name.data && is_digit(digits[-1]))
		digits--;
	if (digits == at || digits == name.data || digits[-1] != '_')
		return NULL;
	initStringInfo(&parent_name);
	buffer_append(&parent_name, bytes_between(name.data, digits - 1));
	buffer_append(&parent_name, bytes_between(at, end));
	parent = store_find(&pool->names, &parent_names, bytes_of(&parent_name));
	pfree(parent_name.data);
	if (parent)
	{
		int number = 0;

		for (; digits < at && number < PG_INT32_MAX / 10; digits++)
			number = number * 10 + (*digits - '0');
		parent->highest_child_number = Max(parent->highest_child_number, number);
	}
	return parent;
}

static void
adopt(Pool *pool, PoolSlot *parent, PoolSlot *child, Ad *share)
{
	child->parent = parent;
	child->resources = parent->resources;
	child->holdings = holdings_read(pool, &pool->arena, parent->resources, share);
}

/* A dumped parent is net of its dumped children already, and its lists are of those. */
static void
note_child_changed(Pool *pool, PoolSlot *parent, int more)
{
	double count = number_or(pool_value(pool, &parent->ad, NAME_NumDynamicSlots), 0);

	hide(pool, parent, child_lists, lengthof(child_lists));
	slot_set(pool, parent, NAME_NumDynamicSlots, amount_value(Max(0, count + more)));
	slot_show_holdings(pool, parent);
}

static PoolSlot *
carve(Pool *pool, PoolSlot *parent, const Claim *claim, Ad *ad)
{
	PoolSlot *child = pool_new_slot(pool, parent->id, parent->stored);

	child->claim = claim;
	adopt(pool, parent, child, ad);
	slot_take(pool, parent, child->holdings);
	note_child_changed(pool, parent, 1);

	slot_set(pool, child, NAME_Name,
			 string_value(child_name(pool, pool_string(pool, &parent->ad, NAME_Name),
									 (int64) ((uint64) parent->highest_child_number + claim->id))));
	slot_set(pool, child, NAME_SlotType, string_value(BYTES("Dynamic")));
	slot_set(pool, child, NAME_DynamicSlot, boolean_value(true));
	slot_set(pool, child, NAME_PslotRollupInformation, boolean_value(true));
	hide(pool, child, (NameId[]){NAME_PartitionableSlot, NAME_NumDynamicSlots}, 2);
	hide(pool, child, child_lists, lengthof(child_lists));
	slot_show_holdings(pool, child);
	for (int i = 0; i < child->resources->count; i++)
	{
		const Resource *resource = child->resources->items[i];

		if (child->holdings[i].stated)
			overlay_set(&child->overlay, &pool->arena, resource->slot_total,
						child->amount_codes[i]);
		if (child->holdings[i].devices)
			overlay_set(&child->overlay, &pool->arena, resource->assigned,
						pool_keep_code(pool, ad_find(ad, &resource->assigned)));
	}
	return child;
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

static void
find_families(Pool *pool)
{
	for (int i = 0; i < pool->slot_count; i++)
	{
		PoolSlot *slot = pool->slots[i];

		host_poll();
		slot->partitionable = pool_is_true(pool, &slot->ad, NAME_PartitionableSlot);
		if (slot->partitionable)
			prepare_parent(pool, slot);
		slot_release(slot);
	}
	for (int i = 0; i < pool->slot_count; i++)
	{
		PoolSlot *slot = pool->slots[i];
		PoolSlot *parent = !slot->partitionable && pool_is_true(pool, &slot->ad, NAME_DynamicSlot)
							   ? parent_by_name(pool, pool_string(pool, &slot->ad, NAME_Name))
							   : NULL;

		host_poll();
		if (parent)
			adopt(pool, parent, slot, &slot->ad);
		slot_release(slot);
	}
}

static void
add_settled(Pool *pool, PoolSlot *slot)
{
	PoolSlot *parent = slot->parent;

	arena_append(&pool->arena, pool->slots, pool->slot_count, slot);
	if (parent)
		arena_append(&pool->arena, parent->children, parent->child_count, slot);
}

static void
settle_own_claim(Pool *pool, PoolSlot *slot)
{
	if (slot->claim || !says_claimed(pool, slot))
		return;
	slot->gone = slot->parent != NULL;
	if (!slot->gone)
	{
		end_stored_claim(pool, slot);
		return;
	}
	slot_give_back(pool, slot->parent, slot->holdings);
	note_child_changed(pool, slot->parent, -1);
	slot_release(slot->parent);
}

static void
settle(Pool *pool, PoolSlot *slot, const Claim *claims, const Claim *end)
{
	AdBuffer buffer = {0};
	Ad ad;

	for (const Claim *claim = claims; claim < end && !slot->claim; claim++)
		if (!claim->carved || !slot->partitionable)
			slot->claim = claim;
	settle_own_claim(pool, slot);
	if (!slot->gone)
		add_settled(pool, slot);

	for (const Claim *claim = claims; claim < end; claim++)
	{
		PoolSlot *holder = slot;

		host_poll();
		if (!claim->ad.data || (claim != slot->claim && !slot->partitionable))
			continue;
		ad_open(&ad, claim->ad, &buffer);
		if (claim != slot->claim)
		{
			holder = carve(pool, slot, claim, &ad);
			add_settled(pool, holder);
		}
		lay_claim(pool, holder, &ad);
		slot_release(holder);
	}
	slot_release(slot);
}

static int
compare_ids(int64 a, int64 b)
{
	return (a > b) - (a < b);
}

static int
compare_slots(const void *a, const void *b)
{
	return compare_ids((*(PoolSlot *const *) a)->id, (*(PoolSlot *const *) b)->id);
}

static int
compare_claims(const void *a, const void *b)
{
	const Claim *first = a;
	const Claim *second = b;
	int order = compare_ids(first->slot_id, second->slot_id);

	return order != 0 ? order : compare_ids(first->id, second->id);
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
}
