/* Accounting groups: their quotas and demands, and the rounds in which they are served. */
#include "negotiate/shares.h"

#define ROOT_ORDER 3.4e38
#define NO_QUOTA_ORDER 3.3e38

void
groups_create(Cycle *cycle)
{
	cycle->groups = arena_zeros(cycle->arena, cycle->policy->group_count * sizeof(QuotaGroup));
	for (int i = 0; i < cycle->policy->group_count; i++)
	{
		QuotaGroup *group = &cycle->groups[i];

		group->policy = &cycle->policy->groups[i];
		if (i == 0)
			continue;
		group->parent = &cycle->groups[group->policy->parent];
		arena_append(cycle->arena, group->parent->children, group->parent->child_count, group);
	}
}

static void
divide_total(Cycle *cycle, QuotaGroup *group)
{
	bool oversubscribes = cycle->policy->oversubscribes_quotas;
	double sums[2] = {0, 0}; /* of fractions, and of static quotas */
	double scale;
	double given = 0;

	/* As in HTCondor, even the static quotas below it are then 0. */
	if (group->total <= 0)
		return;
	for (int i = 0; i < group->child_count; i++)
		sums[group->children[i]->policy->is_static] += group->children[i]->policy->quota;
	scale = oversubscribes || sums[true] <= group->total ? 1 : group->total / sums[true];
	for (int i = 0; i < group->child_count; i++)
	{
		QuotaGroup *child = group->children[i];
		double quota = child->policy->quota;

		child->total = child->policy->is_static
						   ? quota * scale
						   : quota * (Max(0, group->total - sums[true]) / Max(1, sums[false]));
		given += child->total;
	}
	group->quota = oversubscribes && group->parent ? group->total : Max(0, group->total - given);
}

void
groups_set_quotas(Cycle *cycle)
{
	cycle->groups[0].total = cycle->pool_weight;
	for (int i = 0; i < cycle->policy->group_count; i++)
		divide_total(cycle, &cycle->groups[i]);
}

/* What a slot of the size that the job asks for would weigh. */
static double
job_weight(Cycle *cycle, const Job *job, const Overlay *requests_as_resources)
{
	Ad *ad = job_open(cycle, job);
	double cpus = number_or(pool_value(cycle->pool, ad, NAME_RequestCpus), 1);

	ad->overlay = requests_as_resources;
	return floor(
		Max(0, number_or(pool_evaluate(cycle->pool, ad, NULL, cycle->policy->slot_weight), cpus)));
}

static Overlay
requests_as_resources(Cycle *cycle)
{
	static const NameId pairs[][2] = {{NAME_Cpus, NAME_RequestCpus},
									  {NAME_Memory, NAME_RequestMemory},
									  {NAME_Disk, NAME_RequestDisk}};
	Overlay overlay = {0};

	for (size_t i = 0; i < lengthof(pairs); i++)
	{
		AdName request = name_from_id(pairs[i][1]);

		cycle->code.len = 0;
		code_write_name(&cycle->code, &request);
		overlay_set(&overlay, cycle->arena, name_from_id(pairs[i][0]),
					pool_keep_code(cycle->pool, code_at(&cycle->code, 0)));
	}
	return overlay;
}

static void
measure_demand(Cycle *cycle)
{
	Overlay overlay = requests_as_resources(cycle);

	for (int i = 0; i < cycle->policy->group_count; i++)
		cycle->groups[i].demand = cycle->groups[i].account.usage;
	for (int i = 0; i < cycle->job_count; i++)
	{
		host_poll();
		cycle->jobs[i]->submitter->group->demand += job_weight(cycle, cycle->jobs[i], &overlay);
	}
}

typedef struct Standing
{
	QuotaGroup *group;
	double order;
	double usage; /* at the start of the round */
} Standing;

static double
group_order(Cycle *cycle, const QuotaGroup *group)
{
	static const uint8 empty[] = {OP_AD, 0};
	Overlay overlay = {0};
	Ad ad;

	if (!cycle->policy->group_order && !group->parent)
		return ROOT_ORDER;
	if (!cycle->policy->group_order)
		return group->quota > 0 ? group->account.usage / group->quota : NO_QUOTA_ORDER;

	cycle->code.len = 0;
	ad_store(empty, &cycle->code);
	ad_open(&ad, bytes_of(&cycle->code), NULL);
	ad.overlay = &overlay;
	overlay_set_value(&overlay, cycle->arena, NAME_AccountingGroup,
					  string_value(group->policy->name));
	overlay_set_value(&overlay, cycle->arena, NAME_GroupQuota, real_value(group->quota));
	overlay_set_value(&overlay, cycle->arena, NAME_GroupResourcesInUse,
					  real_value(group->account.usage));
	overlay_set_value(&overlay, cycle->arena, NAME_GroupResourcesAllocated,
					  real_value(group->allocated));
	return number_or(pool_evaluate(cycle->pool, &ad, NULL, cycle->policy->group_order), HUGE_VAL);
}

static int
compare_standings(const void *a, const void *b)
{
	const Standing *first = a;
	const Standing *second = b;

	if (first->order != second->order)
		return COMPARE(first->order, second->order);
	return (int) (first->group - second->group);
}

static double
subtree_usage(const QuotaGroup *group)
{
	double usage = group->account.usage;

	for (int i = 0; i < group->child_count; i++)
		usage += subtree_usage(group->children[i]);
	return usage;
}

/* A whole number, as in HTCondor. */
static double
group_cap(const Standing *standing)
{
	double cap = Max(standing->group->allocated, standing->group->quota);

	for (const QuotaGroup *bound = standing->group; bound; bound = bound->parent)
		if (!bound->policy->accepts_surplus)
			cap = Min(cap, standing->usage + Max(0, bound->total - subtree_usage(bound)));
	return trunc(cap);
}

static void
serve(Cycle *cycle, const Standing *standing, bool regroups)
{
	QuotaGroup *group = standing->group;

	cycle->serving = group;
	cycle->regrouping = regroups && !group->parent;
	if (group->allocated > 0 && group->submitter_count > 0 &&
		(cycle->policy->preemption || standing->usage < group->allocated))
	{
		group->cap = group_cap(standing);
		shares_negotiate(cycle, group->cap);
	}
}

/* Whether every group has got what it was allocated. */
static bool
run_round(Cycle *cycle, Standing *standings, bool regroups)
{
	int count = cycle->policy->group_count;
	bool satisfied = true;

	groups_allocate(cycle);
	if (regroups)
		cycle->groups[0].quota = cycle->groups[0].allocated = cycle->pool_weight;
	for (int i = 0; i < count; i++)
		standings[i] = (Standing){&cycle->groups[i], group_order(cycle, &cycle->groups[i]),
								  cycle->groups[i].account.usage};
	/* With regrouping, the root goes last whatever its order. */
	qsort(standings + regroups, count - regroups, sizeof(Standing), compare_standings);
	for (int i = 0; i < count; i++)
		serve(cycle, &standings[(i + regroups) % count], regroups);

	for (QuotaGroup *group = cycle->groups; group < cycle->groups + count; group++)
		if (group->account.usage < group->allocated)
		{
			group->demand = group->account.usage;
			satisfied = false;
		}
	return satisfied;
}

static void
enrol(Cycle *cycle, QuotaGroup *group, Submitter *submitter)
{
	arena_append(cycle->arena, group->submitters, group->submitter_count, submitter);
}

void
groups_enrol(Cycle *cycle, bool with_regrouping)
{
	for (int i = 0; i < cycle->submitter_count; i++)
	{
		Submitter *submitter = cycle->submitters[i];

		if (submitter->takes_part)
			enrol(cycle, submitter->group, submitter);
		if (submitter->takes_part && with_regrouping && submitter->group->policy->regroups)
			enrol(cycle, &cycle->groups[0], submitter);
	}
}

void
groups_negotiate(Cycle *cycle)
{
	int count = cycle->policy->group_count;
	Standing *standings = arena_alloc(cycle->arena, count * sizeof(Standing));
	bool regroups = cycle->policy->regroups;

	groups_enrol(cycle, true);
	cycle->serving = &cycle->groups[0];
	if (count == 1)
		shares_negotiate(cycle, HUGE_VAL);
	else
		measure_demand(cycle);
	for (int round = 0; count > 1 && round < cycle->policy->allocation_rounds; round++)
		if (run_round(cycle, standings, regroups))
			break;
	cycle->serving = NULL;
	cycle->regrouping = false;
}
