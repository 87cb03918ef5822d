#include "negotiate/tally.h"

#include "config/text.h"
#include "negotiate/shares.h"

static const NameId holdings[] = {NAME_Cpus, NAME_Memory, NAME_GPUs};
static const NameId requests[] = {NAME_RequestCpus, NAME_RequestMemory, NAME_RequestGPUs};

static Amounts
amounts_of(Pool *pool, Ad *ad, const NameId *names)
{
	return (Amounts){1, plausible_amount(number_or(pool_value(pool, ad, names[0]), 0)),
					 plausible_amount(number_or(pool_value(pool, ad, names[1]), 0)),
					 plausible_amount(number_or(pool_value(pool, ad, names[2]), 0))};
}

Amounts
slot_amounts(Pool *pool, PoolSlot *slot)
{
	Amounts held = amounts_of(pool, &slot->ad, holdings);

	if (slot->suspended)
		held.cores = 0;
	return held;
}

/* In these states a startd has Requirements that are false, unless it excepts some jobs. */
static bool
is_withheld(Pool *pool, PoolSlot *slot)
{
	Bytes state = pool_string(pool, &slot->ad, NAME_State);

	return (text_is(state, "Owner") || text_is(state, "Matched") || text_is(state, "Drained")) &&
		   value_truth(pool_value(pool, &slot->ad, NAME_Requirements)) == TRUTH_FALSE;
}

const char *
slot_availability(Pool *pool, PoolSlot *slot)
{
	if (slot->claim)
		return "claimed";
	if (slot->closed || is_withheld(pool, slot) ||
		!slot_meets(pool, slot, pool->policy.slot_constraint))
		return "unavailable";
	return "free";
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
			add_amounts(&tally->held, slot_amounts(cycle->pool, slot));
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

static void
tally_shares(Cycle *cycle, const PoolTally *tallies)
{
	Split *splits = arena_alloc(cycle->arena, cycle->policy->group_count * sizeof(Split));

	groups_enrol(cycle, false);
	for (int i = 0; i < cycle->policy->group_count; i++)
	{
		const QuotaGroup *group = &cycle->groups[i];

		splits[i] = split_among(group->submitters, group->submitter_count);
		tallies->groups[i].share = group->parent ? group->total : group->quota;
	}
	for (int i = 0; i < cycle->submitter_count; i++)
	{
		const Submitter *submitter = cycle->submitters[i];
		const QuotaGroup *group = submitter->group;

		if (submitter->takes_part)
			tallies->submitters[i].share =
				split_fraction(splits[group - cycle->groups], submitter) * group->quota;
	}
}

PoolTally
cycle_tally(Cycle *cycle)
{
	PoolTally tallies;

	slots_weigh(cycle);
	groups_set_quotas(cycle);
	tallies = (PoolTally){arena_zeros(cycle->arena, cycle->submitter_count * sizeof(Tally)),
						  arena_zeros(cycle->arena, cycle->policy->group_count * sizeof(Tally))};
	tally_claims(cycle, tallies.submitters);
	tally_shares(cycle, &tallies);
	for (int i = 0; i < cycle->submitter_count; i++)
	{
		const Submitter *submitter = cycle->submitters[i];

		tallies.submitters[i].usage = submitter->account.usage;
		tally_queue(cycle, submitter, &tallies.submitters[i]);
		add_to_groups(cycle, submitter->group, &tallies.submitters[i], tallies.groups);
	}
	return tallies;
}
