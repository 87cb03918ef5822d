/* What partitionable slots hold, and the shares that jobs take of it. */
#ifndef CLASSAD_RESOURCES_H
#define CLASSAD_RESOURCES_H

#include "negotiate/pool.h"

/* Amounts are whole millionths, so that taking and giving back fractions cannot drift. */
#define PARTS_PER_UNIT 1e6

static inline double
amount_sum(double a, double b)
{
	double sum = a + b;

	return fabs(sum) < PG_INT32_MAX && sum != (int32) sum
			   ? round(sum * PARTS_PER_UNIT) / PARTS_PER_UNIT
			   : sum;
}

static inline void
holding_add(Holding *holding, double amount)
{
	holding->amount = amount_sum(holding->amount, amount);
}

/* Of a request: rounded down, so that three thirds fit, but never to nothing. */
extern double in_whole_parts(double amount);

typedef struct UsualResource
{
	NameId name;
	NameId request;
} UsualResource;

extern const UsualResource usual_resources[USUAL_RESOURCE_COUNT];

static inline size_t
holdings_size(const PoolSlot *slot)
{
	return slot->resources->count * sizeof(Holding);
}

/* Those that the slot's MachineResources names, and the usual four. */
extern const ResourceSet *slot_resources(Pool *pool, PoolSlot *slot);

/* What an ad says that it has of each. */
extern Holding *holdings_read(Pool *pool, Arena *arena, const ResourceSet *resources, Ad *ad);

/* Makes the slot's ad show its holdings. */
extern void slot_show_holdings(Pool *pool, PoolSlot *slot);

/* Each changes a partitionable slot's holdings, but not yet its ad. */
extern void slot_take(Pool *pool, PoolSlot *slot, const Holding *share);
extern void slot_give_back(Pool *pool, PoolSlot *slot, const Holding *share);

/* Whether the slot has all of the share, its very devices included. */
extern bool slot_holds(Pool *pool, const PoolSlot *slot, const Holding *share);

/* A copy that lasts as long as the pool. */
extern const Holding *share_keep(Pool *pool, const PoolSlot *slot, const Holding *share);

/* What a partitionable slot would hold with no claims. */
extern Holding *slot_capacity(Pool *pool, PoolSlot *slot);

/*
 * How much the job wants of each of the slot's resources: what the slot's consumption policy says,
 * or else its requests. NULL if that is no sensible amount.
 */
extern Holding *share_wanted(Pool *pool, Arena *arena, PoolSlot *slot, Ad *job);

/* Whether the slot has that much. If so, the share gets its devices. */
extern bool share_fits(Pool *pool, Arena *arena, PoolSlot *slot, Ad *job, Holding *share);

/* Appends the attributes that describe a share of the slot. */
extern void share_write(Pool *pool, PoolSlot *slot, const Holding *share, StringInfo out);

/* An integer where it can be. */
extern Value amount_value(double amount);

#endif
