#include "negotiate/claim_ad.h"

#include "negotiate/address.h"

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

/* Sets the attribute, or with no value hides the slot's own. */
static void
show(Pool *pool, PoolSlot *slot, AdName name, Code value)
{
	if (value || ad_find(&slot->ad, &name))
		overlay_set(&slot->overlay, &pool->arena, name, pool_keep_code(pool, value));
}

static void
hide(Pool *pool, PoolSlot *slot, const NameId *ids, size_t count)
{
	for (size_t i = 0; i < count; i++)
		show(pool, slot, name_from_id(ids[i]), NULL);
}

static void
set_state(Pool *pool, PoolSlot *slot, Bytes state, Bytes activity)
{
	slot_set(pool, slot, NAME_State, string_value(state));
	slot_set(pool, slot, NAME_Activity, string_value(activity));
}

bool
slot_says_claimed(Pool *pool, PoolSlot *slot)
{
	return pool_string_is(pool, &slot->ad, NAME_State, BYTES("Claimed")) ||
		   pool_string_is(pool, &slot->ad, NAME_State, BYTES("Preempting"));
}

static void
show_job_attributes(Pool *pool, PoolSlot *slot, Ad *job)
{
	const NameList *names = &pool->policy.machine.job_attributes;

	for (int i = 0; i < names->count; i++)
		show(pool, slot, names->items[i], job ? ad_find(job, &names->items[i]) : NULL);
}

void
slot_show_unclaimed(Pool *pool, PoolSlot *slot)
{
	show_job_attributes(pool, slot, NULL);
	hide(pool, slot, claim_attributes, lengthof(claim_attributes));
	set_state(pool, slot, BYTES("Unclaimed"), BYTES("Idle"));
	slot_set(pool, slot, NAME_CurrentRank, real_value(0));
}

static void
show_own_claim(Pool *pool, PoolSlot *slot, Ad *claim)
{
	double now = (double) pool->environment.now;
	double started = number_or(pool_value(pool, claim, NAME_JobStart), now);
	double run_time = Max(0, now - started);
	double retirement = number_or(pool_value(pool, claim, NAME_RetirementTimeRemaining), 0);

	for (size_t i = 0; i < lengthof(claim_attributes); i++)
		show(pool, slot, name_from_id(claim_attributes[i]), ad_find_id(claim, claim_attributes[i]));
	set_state(pool, slot, BYTES("Claimed"), BYTES("Busy"));
	slot_set(pool, slot, NAME_CurrentRank,
			 real_value(value_rank(pool_value(pool, claim, NAME_CurrentRank))));
	slot_set(pool, slot, NAME_EnteredCurrentState, amount_value(started));
	slot_set(pool, slot, NAME_EnteredCurrentActivity, amount_value(started));
	slot_set(pool, slot, NAME_TotalJobRunTime, amount_value(run_time));
	slot_set(pool, slot, NAME_RetirementTimeRemaining, amount_value(Max(0, retirement - run_time)));
}

/* A claim that is older than the policy is judged by it all the same. */
static void
show_configured_claim(Pool *pool, PoolSlot *slot)
{
	bool sets_rank = slot_is_configured(slot, NAME_Rank);
	bool sets_retirement = slot_is_configured(slot, NAME_MaxJobRetirementTime);
	AdName rank = name_from_id(NAME_Rank);
	PassingAd open;
	Ad *job;

	if (!sets_rank && !sets_retirement && pool->policy.machine.job_attributes.count == 0)
		return;
	job = claim_job_open(pool, slot->claim, &open);
	if (job || slot->claim->ad.data)
		show_job_attributes(pool, slot, job);
	if (sets_rank && job)
		slot_set(pool, slot, NAME_CurrentRank,
				 real_value(value_rank(pool_attribute(pool, &slot->ad, job, &rank))));
	if (sets_retirement)
	{
		double run_time = number_or(pool_value(pool, &slot->ad, NAME_TotalJobRunTime), 0);

		slot_set(pool, slot, NAME_RetirementTimeRemaining,
				 amount_value(Max(0, retirement_time(pool, slot, job) - run_time)));
	}
	passing_ad_close(&open);
}

double
retirement_time(Pool *pool, PoolSlot *slot, Ad *job)
{
	AdName name = name_from_id(NAME_MaxJobRetirementTime);
	double granted = number_or(pool_attribute(pool, &slot->ad, job, &name), 0);

	return job ? Min(granted, number_or(pool_attribute(pool, job, &slot->ad, &name), granted))
			   : granted;
}

void
slot_show_claim(Pool *pool, PoolSlot *slot)
{
	PassingAd claim = {0};

	if (slot->claim->ad.data)
	{
		ad_open(&claim.ad, slot->claim->ad, &claim.buffer);
		show_own_claim(pool, slot, &claim.ad);
		passing_ad_close(&claim);
	}
	if (slot->claim->suspended)
		slot_set(pool, slot, NAME_Activity, string_value(BYTES("Suspended")));
	show_configured_claim(pool, slot);
}

/* "slot1@host" and a number make "slot1_7@host". */
static Bytes
child_name(Pool *pool, Bytes parent, int64 number)
{
	Address address = address_of(parent);
	size_t room = parent.length + sizeof("_-9223372036854775808");
	char *name = arena_alloc(&pool->arena, room);

	return (Bytes){name, snprintf(name, room, "%.*s_" INT64_FORMAT "%.*s", address.local.length,
								  address.local.data, number, address.domain.length,
								  address.domain.data)};
}

static PoolSlot *
copy_with(Pool *pool, const PoolSlot *slot, int overlay_count)
{
	PoolSlot *copy = pool_new_slot(pool, slot->id, slot->stored);

	overlay_set_all(&copy->overlay, &pool->arena, slot->overlay.items, overlay_count);
	copy->configured_count = slot->configured_count;
	return copy;
}

PoolSlot *
slot_copy(Pool *pool, const PoolSlot *slot)
{
	return copy_with(pool, slot, slot->overlay.count);
}

static void
show_share(Pool *pool, PoolSlot *child, Ad *claim)
{
	slot_show_holdings(pool, child);
	for (int i = 0; i < child->resources->count; i++)
	{
		const Resource *resource = child->resources->items[i];

		if (child->holdings[i].stated)
			overlay_set(&child->overlay, &pool->arena, resource->slot_total,
						child->amount_codes[i]);
		show(pool, child, resource->assigned, ad_find(claim, &resource->assigned));
	}
}

PoolSlot *
slot_for_carved(Pool *pool, PoolSlot *parent, Claim *claim)
{
	PoolSlot *child = copy_with(pool, parent, parent->configured_count);
	PassingAd share = {0};

	ad_open(&share.ad, claim->ad, &share.buffer);
	child->claim = claim;
	child->parent = parent;
	child->child_number =
		(int) Min(fabs(number_or(pool_value(pool, &share.ad, NAME_DSlotId), 0)), PG_INT32_MAX);
	child->resources = parent->resources;
	child->holdings = holdings_read(pool, &pool->arena, parent->resources, &share.ad);
	show_share(pool, child, &share.ad);
	passing_ad_close(&share);

	slot_set(pool, child, NAME_Name,
			 string_value(
				 child_name(pool, pool_string(pool, &child->ad, NAME_Name), child->child_number)));
	slot_set(pool, child, NAME_DSlotId, integer_value(child->child_number));
	slot_set(pool, child, NAME_SlotType, string_value(BYTES("Dynamic")));
	slot_set(pool, child, NAME_DynamicSlot, boolean_value(true));
	slot_set(pool, child, NAME_PslotRollupInformation, boolean_value(true));
	hide(pool, child, (NameId[]){NAME_PartitionableSlot, NAME_NumDynamicSlots}, 2);
	hide(pool, child, child_lists, lengthof(child_lists));
	return child;
}

/* A dumped parent's lists are of its dumped children. */
void
slot_show_children(Pool *pool, PoolSlot *parent, int more)
{
	double count = number_or(pool_value(pool, &parent->ad, NAME_NumDynamicSlots), 0);

	hide(pool, parent, child_lists, lengthof(child_lists));
	slot_set(pool, parent, NAME_NumDynamicSlots, amount_value(Max(0, count + more)));
	slot_show_holdings(pool, parent);
}
