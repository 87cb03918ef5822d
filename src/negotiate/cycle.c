#include "negotiate/cycle.h"

#include "negotiate/gangs.h"

#define LEAST_REAL_PRIORITY 0.5
#define PRIORITY_RANGE 1e50 /* keeps the ratio of two priorities finite */

/* The owner in cycle->names. */
static const char submitter_names;

Cycle *
cycle_create(Pool *pool)
{
	Cycle *cycle = palloc0(sizeof(Cycle));

	cycle->pool = pool;
	cycle->policy = &pool->policy;
	cycle->arena = &pool->arena;
	cycle->matcher = matcher_create(pool->environment, 0);
	store_init(&cycle->names);
	initStringInfo(&cycle->code);
	groups_create(cycle);
	return cycle;
}

Submitter *
cycle_submitter(Cycle *cycle, Bytes name)
{
	void **place = store_place(&cycle->names, &submitter_names, name);
	Submitter *submitter = *place;
	QuotaGroup *group;

	if (submitter)
		return submitter;
	group = &cycle->groups[policy_group_of(cycle->policy, name)];
	submitter = *place = arena_alloc(cycle->arena, sizeof(Submitter));
	*submitter = (Submitter){.name = arena_bytes(cycle->arena, name),
							 .group = group,
							 .real_priority = LEAST_REAL_PRIORITY,
							 .factor = group->policy->factor,
							 .ceiling = HUGE_VAL};
	arena_append(cycle->arena, cycle->submitters, cycle->submitter_count, submitter);
	return submitter;
}

double
submitter_priority(const Submitter *submitter)
{
	double priority = Max(submitter->real_priority, LEAST_REAL_PRIORITY) * submitter->factor;

	return Max(1 / PRIORITY_RANGE, Min(priority, PRIORITY_RANGE));
}

static int
compare_submitters(const void *a, const void *b)
{
	return bytes_compare((*(Submitter *const *) a)->name, (*(Submitter *const *) b)->name);
}

void
cycle_prepare(Cycle *cycle, Offers offers)
{
	slots_weigh(cycle);
	qsort(cycle->submitters, cycle->submitter_count, sizeof(Submitter *), compare_submitters);
	jobs_order(cycle);
	groups_set_quotas(cycle);
	offers_index(cycle, cycle->gang_count > 0 ? OFFERS_ALL : offers);
	gangs_reserve(cycle, offers == OFFERS_ALL);
}

void
cycle_run(Cycle *cycle)
{
	if (cycle->job_count > 0 && cycle->available_count > 0)
		groups_negotiate(cycle);
	if (cycle->policy->spares_victims)
		reprieve_victims(cycle);
	resume_what_fits(cycle);
}
