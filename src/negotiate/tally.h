/* What submitters and groups hold and ask for, as a cycle sees it at its start. */
#ifndef CLASSAD_TALLY_H
#define CLASSAD_TALLY_H

#include "negotiate/cycle.h"

typedef struct Amounts
{
	int64 count; /* of claims, or of jobs */
	double cores;
	double memory;
	double gpus;
} Amounts;

typedef struct Tally
{
	double usage; /* in slot weight */
	double share; /* the same: a group's quota, or a submitter's part of that */
	Amounts held;
	Amounts wanted;
} Tally;

typedef struct PoolTally
{
	Tally *submitters; /* as cycle->submitters */
	Tally *groups;     /* as cycle->groups; each but the root includes its subgroups */
} PoolTally;

/* For a cycle that has its jobs, and is not prepared. */
extern PoolTally cycle_tally(Cycle *cycle);

/* A suspended dynamic slot has lent its cores to its parent. */
extern Amounts slot_amounts(Pool *pool, PoolSlot *slot);

/* "claimed", "unavailable" or "free". */
extern const char *slot_availability(Pool *pool, PoolSlot *slot);

/*
 * Zero for what no pool has: a negative, infinite or absurd amount, or NaN. The sums, products and
 * quotients of what is left can neither overflow nor underflow.
 */
static inline double
plausible_amount(double amount)
{
	return amount > 1e-6 && amount < 1e12 ? amount : 0;
}

#endif
