/*
 * A victim is chosen for one job, but a later job's victim, or the end of a gang, may leave room
 * for it after all. Where victims are spared, the cycle ends by putting those back, last taken
 * first: to run if they can, and otherwise suspended if policy allows.
 */
#include "negotiate/gangs.h"
#include "negotiate/machines.h"
#include "negotiate/trial.h"

static bool
return_to_parent(Cycle *cycle, PoolSlot *child)
{
	PoolSlot *parent = child->parent;

	trial_save_slot(cycle, parent);
	recall_cpus(cycle, parent);
	if (!slot_holds(cycle->pool, parent, child->holdings))
		return false;
	slot_take(cycle->pool, parent, child->holdings);
	set_cpus_aside(cycle, parent);
	return true;
}

static bool
return_to_slot(Cycle *cycle, PoolSlot *slot)
{
	trial_save_slot(cycle, slot);
	TRIAL_SAVE(cycle, slot->vacated);
	slot->vacated = false;
	return slot->new_claim_count == 0 && (!slot->parent || return_to_parent(cycle, slot));
}

/* Takes the claim off its slot for a moment, to ask whether its job would start now. */
static bool
would_still_start(Cycle *cycle, PoolSlot *slot, int place)
{
	Claim *claim = slot->new_claims[place];
	int trial = trial_begin(cycle);
	bool matches;

	trial_save_slot(cycle, slot);
	trial_save(cycle, &slot->new_claims[place], sizeof(Claim *));
	TRIAL_SAVE(cycle, slot->new_claim_count);
	slot->new_claims[place] = slot->new_claims[--slot->new_claim_count];
	if (slot->partitionable)
		slot_give_back(cycle->pool, slot, claim->share);
	slot_claims_changed(cycle, slot);
	job_focus(cycle, claim->starting);
	matches = slot_matches(cycle, slot);
	trial_end(cycle, trial, false);
	return matches;
}

/* The victim's absence may have mattered for more than its resources, as under a cap. */
static bool
starts_stand(Cycle *cycle, PoolSlot *root)
{
	PoolSlot **slots = root->machine ? root->machine->slots : &root;
	int count = root->machine ? root->machine->slot_count : 1;

	for (int i = 0; i < count; i++)
		for (int c = 0; c < slots[i]->new_claim_count; c++)
			if (!would_still_start(cycle, slots[i], c))
				return false;
	return true;
}

static bool
put_back(Cycle *cycle, PoolSlot **slots, int count)
{
	for (int i = 0; i < count; i++)
		if (!return_to_slot(cycle, slots[i]))
			return false;
	for (int i = 0; i < count; i++)
		slot_claims_changed(cycle, slot_root(slots[i]));
	for (int i = 0; i < count; i++)
		if (!starts_stand(cycle, slot_root(slots[i])))
			return false;
	return true;
}

static void
cancel_eviction(Cycle *cycle, PoolSlot *slot)
{
	cycle->decisions[slot->eviction - 1].action =
		slot->suspension == slot->eviction ? ACTION_SUSPEND : ACTION_NONE;
	if (slot->holder && !slot->suspended)
		submitter_charge(cycle, slot->holder, slot->weight);
}

static void
reprieve(Cycle *cycle, PoolSlot *victim)
{
	PoolSlot **slots = victim->gang ? victim->gang->slots : &victim;
	int count = victim->gang ? victim->gang->slot_count : 1;
	int trial = trial_begin(cycle);
	bool stays;

	if (victim->parent && may_be_suspended(cycle, victim))
		mark_suspended(cycle, victim, victim->eviction);
	stays = put_back(cycle, slots, count);
	trial_end(cycle, trial, stays);
	for (int i = 0; stays && i < count; i++)
		cancel_eviction(cycle, slots[i]);
}

void
reprieve_victims(Cycle *cycle)
{
	for (int i = cycle->decision_count - 1; i >= 0; i--)
	{
		PoolSlot *slot = cycle->decisions[i].slot;

		host_poll();
		if (cycle->decisions[i].action == ACTION_EVICT &&
			(slot->gang ? slot == slot->gang->slots[0] : slot->parent != NULL))
			reprieve(cycle, slot);
	}
}
