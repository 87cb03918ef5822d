#include "negotiate/tally.h"

static const NameId holdings[] = {NAME_Cpus, NAME_Memory, NAME_GPUs};
static const NameId requests[] = {NAME_RequestCpus, NAME_RequestMemory, NAME_RequestGPUs};

static Amounts
amounts_of(Pool *pool, Ad *ad, const NameId *names)
{
	return (Amounts){1, plausible_amount(number_or(pool_value(pool, ad, names[0]), 0)),
					 plausible_amount(number_or(pool_value(pool, ad, names[1]), 0)),
					 plausible_amount(number_or(pool_value(pool, ad, names[2]), 0))};
}

static Amounts
amounts_held(Pool *pool, PoolSlot *slot)
{
	Amounts held = amounts_of(pool, &slot->ad, holdings);

	if (slot->suspended)
		held.cores = 0;
	return held;
}

static void
add_amounts(Amounts *sum, Amounts more)
{
	sum->count += more.count;
	sum->cores += more.cores;
	sum->memory += more.memory;
	sum->gpus += more.gpus;
}

static void
tally_claims(Cycle *cycle, Tally *tallies)
{
	Store by_submitter;

	store_init(&by_submitter);
	for (int i = 0; i < cycle->submitter_count; i++)
		*store_place(&by_submitter, tallies, cycle->submitters[i]->name) = &tallies[i];
	for (int i = 0; i < cycle->pool->slot_count; i++)
	{
		PoolSlot *slot = cycle->pool->slots[i];
		Tally *tally = slot->holder ? store_find(&by_submitter, tallies, slot->holder->name) : NULL;

		host_poll();
		if (tally)
			add_amounts(&tally->held, amounts_held(cycle->pool, slot));
		slot_release(slot);
	}
	store_free(&by_submitter);
}

static void
tally_queue(Cycle *cycle, const Submitter *submitter, Tally *tally)
{
	for (int i = 0; i < submitter->job_count; i++)
	{
		host_poll();
		add_amounts(&tally->wanted,
					amounts_of(cycle->pool, job_open(cycle, submitter->jobs[i]), requests));
	}
}

static void
add_to_groups(Cycle *cycle, const QuotaGroup *group, const Tally *more, Tally *tallies)
{
	do
	{
		Tally *sum = &tallies[group - cycle->groups];

		sum->usage += more->usage;
		add_amounts(&sum->held, more->held);
		add_amounts(&sum->wanted, more->wanted);
		group = group->parent;
	} while (group && group->parent);
}

Tallies
cycle_tally(Cycle *cycle)
{
	Tallies tallies;

	offers_weigh(cycle);
	groups_set_quotas(cycle);
	tallies = (Tallies){arena_zeros(cycle->arena, cycle->submitter_count * sizeof(Tally)),
						arena_zeros(cycle->arena, cycle->policy->group_count * sizeof(Tally))};
	tally_claims(cycle, tallies.submitters);
	for (int i = 0; i < cycle->submitter_count; i++)
	{
		const Submitter *submitter = cycle->submitters[i];

		tallies.submitters[i].usage = submitter->account.usage;
		tally_queue(cycle, submitter, &tallies.submitters[i]);
		add_to_groups(cycle, submitter->group, &tallies.submitters[i], tallies.groups);
	}
	return tallies;
}
