/* How a claim shows in a slot's ad. */
#ifndef CLASSAD_CLAIM_AD_H
#define CLASSAD_CLAIM_AD_H

#include "negotiate/resources.h"

/* In a claim's ad: the same for all claims of a gang. */
#define GANG_NAME name_from_text(BYTES("Gang"))

extern bool slot_says_claimed(Pool *pool, PoolSlot *slot);
extern void slot_show_unclaimed(Pool *pool, PoolSlot *slot);

/* Of slot->claim. */
extern void slot_show_claim(Pool *pool, PoolSlot *slot);

/* What the slot grants, or less if the job asks for less. The job may be NULL. */
extern double retirement_time(Pool *pool, PoolSlot *slot, Ad *job);

/* The dynamic slot that a carved claim appears as. Its parent is not changed. */
extern PoolSlot *slot_for_carved(Pool *pool, PoolSlot *parent, Claim *claim);

/* A slot that starts out with the same ad. */
extern PoolSlot *slot_copy(Pool *pool, const PoolSlot *slot);

/* After children have come or gone. */
extern void slot_show_children(Pool *pool, PoolSlot *parent, int more);

#endif
