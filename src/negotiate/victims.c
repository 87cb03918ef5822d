/* What becomes of the claims that a job displaces. */
#include "negotiate/gangs.h"
#include "negotiate/trial.h"

void
decide(Cycle *cycle, Decision decision)
{
	TRIAL_SAVE(cycle, cycle->decision_count);
	arena_append(cycle->arena, cycle->decisions, cycle->decision_count, decision);
}

static const char *
preemption_reason(const Job *job, const PoolSlot *victim, double rank)
{
	if (rank > victim->current_rank)
		return psprintf("the slot's Rank is %g for the new job and %g for this one", rank,
						victim->current_rank);
	return psprintf("PREEMPTION_REQUIREMENTS allows it, at priority %g against this one's %g",
					submitter_priority(job->submitter), submitter_priority(victim->occupant));
}

/* Whether the job should be asked to checkpoint, or just be killed. */
static bool
wants_vacate(Cycle *cycle, PoolSlot *victim)
{
	AdName name = name_from_text(BYTES("WANT_VACATE"));
	Code code = ad_find(&victim->ad, &name);
	PassingAd job = {0};
	bool wants =
		!code ||
		value_truth(pool_evaluate(
			cycle->pool, &victim->ad,
			op_is_literal(code_op(code)) ? NULL : claim_job_open(cycle->pool, victim->claim, &job),
			code)) == TRUTH_TRUE;

	passing_ad_close(&job);
	slot_release(victim);
	return wants;
}

static void
end_usage(Cycle *cycle, PoolSlot *slot)
{
	if (slot->holder && !slot->suspended)
		submitter_charge(cycle, slot->holder, -slot->weight);
}

/* Its slot stays in play unless it is a child, whose resources are the caller's to see to. */
static void
vacate(Cycle *cycle, PoolSlot *slot)
{
	trial_save_slot(cycle, slot);
	TRIAL_SAVE(cycle, slot->vacated);
	slot->vacated = true;
	if (slot->parent)
		slot_withdraw(cycle, slot);
}

static void
vacate_into_parent(Cycle *cycle, PoolSlot *slot)
{
	vacate(cycle, slot);
	if (!slot->parent)
		return;
	trial_save_slot(cycle, slot->parent);
	slot_give_back(cycle->pool, slot->parent, slot->holdings);
}

static void
record_eviction(Cycle *cycle, PoolSlot *slot, Decision eviction)
{
	eviction.slot = slot;
	eviction.vacates = wants_vacate(cycle, slot);
	decide(cycle, eviction);
	slot->eviction = cycle->decision_count;
}

static void
end_gang(Cycle *cycle, const Gang *gang, Decision eviction)
{
	eviction.reason = "another member of its gang is preempted";
	for (int i = 0; i < gang->slot_count; i++)
	{
		PoolSlot *member = gang->slots[i];

		if (member->vacated)
			continue;
		record_eviction(cycle, member, eviction);
		end_usage(cycle, member);
		vacate_into_parent(cycle, member);
		if (member->parent)
			set_cpus_aside(cycle, member->parent);
		slot_claims_changed(cycle, slot_root(member));
	}
}

static void
suspend(Cycle *cycle, PoolSlot *child, Decision suspension)
{
	suspension.action = ACTION_SUSPEND;
	suspension.slot = child;
	if (!child->suspended)
		decide(cycle, suspension);
	end_usage(cycle, child);
	mark_suspended(cycle, child, cycle->decision_count);
}

static void
displace(Cycle *cycle, const Job *job, const Offer *offer, const Victim *victim)
{
	PoolSlot *slot = victim->slot;
	Decision decision = {.action = ACTION_EVICT,
						 .job = job,
						 .preemption = victim->ground,
						 .reason = preemption_reason(job, slot, offer->slot_rank)};

	if (victim->fate == FATE_SUSPENDED)
	{
		suspend(cycle, slot, decision);
		return;
	}
	record_eviction(cycle, slot, decision);

	/* In HTCondor, children that are given back keep their usage for this cycle. */
	if (slot == offer->slot || cycle->policy->spares_victims)
		end_usage(cycle, slot);
	vacate(cycle, slot);
}

void
displace_victims(Cycle *cycle, const Job *job, const Offer *offer)
{
	Victim whole = {offer->slot, offer->preemption, FATE_EVICTED};
	bool takes_whole =
		offer->slot->occupant && !offer->slot->partitionable && !offer->slot->vacated;
	const Victim *victims = takes_whole ? &whole : offer->victims;
	const Victim *end = victims + (takes_whole ? 1 : offer->victim_count);

	for (const Victim *victim = victims; victim < end; victim++)
		if (victim->fate != FATE_SPARED)
			displace(cycle, job, offer, victim);
	for (const Victim *victim = victims; victim < end; victim++)
		if (victim->fate != FATE_SPARED && victim->slot->gang)
			end_gang(cycle, victim->slot->gang,
					 (Decision){.action = ACTION_EVICT, .job = job, .preemption = victim->ground});
}

void
vacate_everything(Cycle *cycle)
{
	Pool *pool = cycle->pool;

	for (int i = 0; i < pool->slot_count; i++)
	{
		PoolSlot *slot = pool->slots[i];

		host_poll();
		if ((!slot->claim && !slot->occupant) || slot->partitionable || slot->vacated)
			continue;
		limits_count(cycle, pool_string(pool, &slot->ad, NAME_ConcurrencyLimits), -1);
		vacate_into_parent(cycle, slot);
		if (!slot->parent)
			slot_restore(cycle, slot);
	}
	for (int i = 0; i < cycle->offer_count; i++)
		if (cycle->offers[i]->vacated ? !cycle->offers[i]->parent
									  : cycle->offers[i]->child_count > 0)
			slot_claims_changed(cycle, cycle->offers[i]);
}
