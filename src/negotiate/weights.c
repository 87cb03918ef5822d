/* Which slots count, what they weigh, and who is charged for them. */
#include "negotiate/gangs.h"
#include "negotiate/trial.h"

double
slot_weight(Cycle *cycle, PoolSlot *slot)
{
	double weight = number_or(pool_value(cycle->pool, &slot->ad, NAME_SlotWeight), 1);

	return weight < 0 ? 1 : weight;
}

static void
weigh(Cycle *cycle, PoolSlot *slot)
{
	Policy *policy = cycle->policy;
	Code weight;

	if (policy->forces_slot_weight ||
		!value_is_number(pool_value(cycle->pool, &slot->ad, NAME_SlotWeight)))
		overlay_set(&slot->overlay, cycle->arena, name_from_id(NAME_SlotWeight),
					policy->slot_weight);
	weight = ad_find_id(&slot->ad, NAME_SlotWeight);
	slot->weighs_its_cpus = code_op(weight) == OP_KNOWN_NAME && code_name(weight).id == NAME_Cpus &&
							value_is_number(pool_value(cycle->pool, &slot->ad, NAME_Cpus));
	slot->weight = slot_weight(cycle, slot);
}

static Submitter *
first_named(Cycle *cycle, PoolSlot *slot, const NameId *ids, size_t count)
{
	for (size_t i = 0; i < count; i++)
	{
		Bytes name = pool_string(cycle->pool, &slot->ad, ids[i]);

		if (name.data)
			return cycle_submitter(cycle, name);
	}
	return NULL;
}

void
submitter_charge(Cycle *cycle, Submitter *submitter, double weight)
{
	TRIAL_SAVE(cycle, submitter->account.usage);
	TRIAL_SAVE(cycle, submitter->group->account.usage);
	submitter->account.usage += weight;
	submitter->group->account.usage += weight;
}

static void
read_claim(Cycle *cycle, PoolSlot *slot)
{
	static const NameId occupants[] = {NAME_PreemptingAccountingGroup, NAME_PreemptingUser,
									   NAME_AccountingGroup, NAME_RemoteUser};
	Pool *pool = cycle->pool;
	Value preempting_rank;

	slot->occupant = first_named(cycle, slot, occupants, lengthof(occupants));
	slot->holder = slot->claim ? first_named(cycle, slot, occupants + 2, 2) : NULL;
	if (slot->claim)
		gang_note_running(cycle, slot);
	if (!slot->occupant && !slot->claim)
		return;

	/* Somebody holds it, if the ad does not say who. */
	if (!slot->occupant && !slot->partitionable)
		slot->occupant = cycle_submitter(cycle, BYTES(""));
	slot->retiring = number_or(pool_value(pool, &slot->ad, NAME_RetirementTimeRemaining), 0) > 0;
	preempting_rank = pool_value(pool, &slot->ad, NAME_PreemptingRank);
	if (value_is_number(preempting_rank))
		slot_set(pool, slot, NAME_CurrentRank, preempting_rank);
	slot->current_rank = value_rank(pool_value(pool, &slot->ad, NAME_CurrentRank));
}

static bool
has_consumption_policy(Cycle *cycle, PoolSlot *slot)
{
	if (!slot->partitionable || !ad_find_id(&slot->ad, NAME_MachineResources))
		return false;
	for (int i = 0; i < slot->resources->count; i++)
		if (!ad_find(&slot->ad, &slot->resources->items[i]->consumption))
			return false;
	return true;
}

/* A suspended child's CPUs count in its parent. */
static void
count_slot(Cycle *cycle, PoolSlot *slot)
{
	Pool *pool = cycle->pool;

	if (slot->claim || slot->occupant)
	{
		limits_count(cycle, pool_string(pool, &slot->ad, NAME_ConcurrencyLimits), 1);
		limits_count(cycle, pool_string(pool, &slot->ad, NAME_PreemptingConcurrencyLimits), 1);
	}
	if (slot->holder)
		slot->holder->takes_part = true;
	if (slot->suspended)
		return;
	if (slot->holder)
		submitter_charge(cycle, slot->holder, slot->weight);
	if (slot_meets(pool, slot, cycle->policy->pool_size_constraint))
		cycle->pool_weight += slot->weight;

	/* What we carve can be had a core at a time. */
	cycle->least_weight =
		Min(cycle->least_weight, slot->partitionable && cycle->policy->claims_leftovers
									 ? Min(slot->weight, 1)
									 : slot->weight);
}

void
slots_weigh(Cycle *cycle)
{
	Pool *pool = cycle->pool;

	cycle->least_weight = HUGE_VAL;
	for (int i = 0; i < pool->slot_count; i++)
	{
		PoolSlot *slot = pool->slots[i];

		host_poll();
		slot->excluded = !slot_meets(pool, slot, cycle->policy->slot_constraint);
		weigh(cycle, slot);
		read_claim(cycle, slot);
		slot->has_consumption_policy = has_consumption_policy(cycle, slot);
		if (!slot->excluded)
			count_slot(cycle, slot);
		slot_release(slot);
	}
	for (int i = 0; i < pool->slot_count; i++)
		if (set_cpus_aside(cycle, pool->slots[i]))
			slot_changed(cycle, pool->slots[i]);
}
