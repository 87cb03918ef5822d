/* Lists with an ad for each device of a resource, such as AvailableGPUs. */
#ifndef CLASSAD_DEVICES_H
#define CLASSAD_DEVICES_H

#include "negotiate/pool.h"

/* The list may be NULL. */
static inline bool
has_devices(Code list)
{
	return list && code_body(list).next < code_end(list);
}

/* These lists last as long as the pool. */
extern Code devices_without(Pool *pool, Code list, Code taken);
extern Code devices_with(Pool *pool, Code list, Code returned);

extern bool devices_include(Pool *pool, Code list, Code wanted);

/* Gives the share of the slot's resource at this place its devices. False if too few will do. */
extern bool devices_choose(Pool *pool, Arena *arena, PoolSlot *slot, Ad *job, int place,
						   Holding *share);

/* Appends an attribute that lists the devices' ids, if they have any. */
extern void devices_write_ids(Pool *pool, PoolSlot *slot, const AdName *name, Code devices,
							  StringInfo out);

#endif
