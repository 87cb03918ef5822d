/* How one job stands with a pool's slots, before any cycle. */
#ifndef CLASSAD_PROSPECTS_H
#define CLASSAD_PROSPECTS_H

#include "match/explain/survey.h"
#include "negotiate/pool.h"

typedef struct Prospects
{
	/* Of the slots that an empty pool would have: a partitionable one whole, and no children. */
	Survey *whole;

	/* Of the partitionable slots that have cores left, but not all of their resources. */
	Survey *leftovers;

	int free_count;        /* of slots that match as they are, and have no claim */
	bool depends_on_cycle; /* which may find a match where these did not */
} Prospects;

/* The surveys borrow the slots, so a cycle must not run until they are done with. */
extern Prospects pool_prospects(Pool *pool, Bytes job);

#endif
