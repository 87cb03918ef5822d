/*
 * Suspended jobs resume as CPUs come free. During a cycle each holds the free CPUs that it would
 * resume with, so a new job gets those only by preempting it. Whoever could suspend a job again in
 * the next cycle has thus had that chance in this one, and nothing flaps.
 */
#include "negotiate/trial.h"
#include "negotiate/turn.h"

/* A gang's members run together or not at all. */
bool
may_be_suspended(Cycle *cycle, PoolSlot *child)
{
	PassingAd job;
	Value verdict;

	if (child->suspended || !cycle->policy->preemption_suspends)
		return child->suspended;
	if (child->gang || !child->claim || child->resources->cpus < 0)
		return false;
	verdict =
		pool_evaluate(cycle->pool, &child->ad, claim_job_open(cycle->pool, child->claim, &job),
					  cycle->policy->preemption_suspends);
	passing_ad_close(&job);
	return value_truth(verdict) == TRUTH_TRUE;
}

void
mark_suspended(Cycle *cycle, PoolSlot *child, int decision)
{
	Holding *cpus = &child->holdings[child->resources->cpus];

	trial_save_slot(cycle, child);
	if (!child->suspended)
	{
		TRIAL_SAVE(cycle, child->suspended);
		TRIAL_SAVE(cycle, child->suspension);
		child->suspended = true;
		child->suspension = decision;
		child->cpus = cpus->amount;
	}
	cpus->amount = 0;
}

static bool
is_waiting(const PoolSlot *child)
{
	return child->suspended && !child->vacated;
}

static int
compare_waiting(const void *a, const void *b)
{
	const PoolSlot *first = *(PoolSlot *const *) a;
	const PoolSlot *second = *(PoolSlot *const *) b;

	if (first->current_rank != second->current_rank)
		return COMPARE(second->current_rank, first->current_rank);
	return COMPARE(first->claim->id, second->claim->id);
}

static void
move_cpus(PoolSlot *from, PoolSlot *to, double cpus)
{
	holding_add(&from->holdings[from->resources->cpus], -cpus);
	holding_add(&to->holdings[to->resources->cpus], cpus);
}

static double
held_cpus(const PoolSlot *slot)
{
	return slot->holdings[slot->resources->cpus].amount;
}

void
recall_cpus(Cycle *cycle, PoolSlot *parent)
{
	for (int i = 0; i < parent->child_count; i++)
	{
		PoolSlot *child = parent->children[i];

		if (!is_waiting(child))
			continue;
		TRIAL_SAVE(cycle, child->holdings[parent->resources->cpus]);
		move_cpus(child, parent, held_cpus(child));
	}
}

/* Whole needs are met first, by CurrentRank. What is left is kept for the first of the rest. */
bool
set_cpus_aside(Cycle *cycle, PoolSlot *parent)
{
	PoolSlot **waiting = NULL;
	int count = 0;

	for (int i = 0; i < parent->child_count; i++)
		if (is_waiting(parent->children[i]))
			arena_append(&cycle->scratch, waiting, count, parent->children[i]);
	if (count == 0)
		return false;
	qsort(waiting, count, sizeof(PoolSlot *), compare_waiting);
	recall_cpus(cycle, parent);
	for (int i = 0; i < count; i++)
		if (waiting[i]->cpus <= held_cpus(parent))
			move_cpus(parent, waiting[i], waiting[i]->cpus);
	for (int i = 0; i < count; i++)
		if (held_cpus(waiting[i]) < waiting[i]->cpus)
			move_cpus(parent, waiting[i], Max(0, held_cpus(parent)));
	return true;
}

/* A suspension of this cycle is dropped if the job may run after all, or was then evicted. */
void
resume_what_fits(Cycle *cycle)
{
	for (int i = 0; i < cycle->pool->slot_count; i++)
	{
		PoolSlot *slot = cycle->pool->slots[i];
		bool on_its_own =
			slot->claim && slot->claim->suspended && !slot->suspended && !slot->vacated;
		bool may_run = on_its_own || (is_waiting(slot) && held_cpus(slot) >= slot->cpus);

		if (slot->suspension > 0 && (may_run || slot->vacated))
			cycle->decisions[slot->suspension - 1].action = ACTION_NONE;
		else if (may_run)
			decide(cycle, (Decision){.action = ACTION_RESUME,
									 .slot = slot,
									 .reason = "its CPUs are free again"});
	}
}
