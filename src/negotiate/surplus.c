/* Unused quota passes up the tree of groups, and down again to those that accept it. */
#include "negotiate/cycle.h"

typedef struct Claimant
{
	double weight;
	double wanted;
	double given;
} Claimant;

/*
 * In proportion to the weights, nobody above what it wants, again with what is left over. Caps are
 * truncated, so the arithmetic is in HTCondor's order, to round as it does.
 */
static double
divide(Claimant *claimants, int count, double surplus, bool equally)
{
	while (surplus > 0)
	{
		double weights = 0;
		double given = 0;
		bool leaves_some = false;

		host_poll();
		for (int i = 0; i < count; i++)
			if (claimants[i].wanted > 0)
				weights += equally ? 1 : claimants[i].weight;
		if (weights <= 0)
			break;
		for (Claimant *claimant = claimants; claimant < claimants + count; claimant++)
		{
			double offered =
				claimant->wanted > 0 ? surplus * ((equally ? 1 : claimant->weight) / weights) : 0;
			double taken = Min(offered, claimant->wanted);

			leaves_some |= taken < offered;
			claimant->given += taken;
			claimant->wanted -= taken;
			given += taken;
		}
		surplus = leaves_some ? surplus - given : 0;
	}
	return surplus;
}

/* Among the group itself and its children that accept it. Returns what nobody wants. */
static double
share_surplus(QuotaGroup *group, double surplus)
{
	int count = group->child_count + 1;
	Claimant *claimants = palloc0(count * sizeof(Claimant));
	Claimant *own = &claimants[group->child_count];
	double wanted = group->unmet;
	double left;

	*own = (Claimant){.weight = group->quota, .wanted = group->unmet};
	for (int i = 0; i < group->child_count; i++)
		if (group->children[i]->policy->accepts_surplus)
		{
			claimants[i].weight = group->children[i]->total;
			wanted += claimants[i].wanted = group->children[i]->subtree_unmet;
		}
	left = Max(0, surplus - wanted);
	if (surplus >= wanted)
		for (int i = 0; i < count; i++)
			claimants[i].given = claimants[i].wanted;
	else
		divide(claimants, count, divide(claimants, count, surplus, false), true);

	for (int i = 0; i < group->child_count; i++)
		if (claimants[i].given > 0)
			share_surplus(group->children[i], claimants[i].given);
	group->allocated += own->given;
	group->unmet -= own->given;
	group->subtree_unmet = Max(0, wanted - surplus);
	pfree(claimants);
	return left;
}

/* Children come after their parents, so going backwards goes from the leaves up. */
void
groups_allocate(Cycle *cycle)
{
	int count = cycle->policy->group_count;
	double *passed_up = palloc0(count * sizeof(double));

	for (int i = count - 1; i >= 0; i--)
	{
		QuotaGroup *group = &cycle->groups[i];
		double left;

		group->allocated = Min(group->demand, group->quota);
		group->unmet = group->demand - group->allocated;
		left = share_surplus(group, group->quota - group->allocated + passed_up[i]);
		if (group->parent)
			passed_up[group->policy->parent] += left;
	}
	pfree(passed_up);
}
