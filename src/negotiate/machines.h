/*
 * What a slot shows of the machine that it is on: STARTD_SLOT_ATTRS, MachineJobs and MachineSlots;
 * and MyRunningJob. The last three are made only when an expression reads them.
 */
#ifndef CLASSAD_MACHINES_H
#define CLASSAD_MACHINES_H

#include "negotiate/pool.h"

/* What STARTD_SLOT_ATTRS puts before a slot's number. */
#define SLOT_PREFIX BYTES("slot")

typedef struct MadeList
{
	StringInfoData code;
	Attribute attribute; /* no value while it is out of date */
} MadeList;

typedef struct Machine
{
	PoolSlot **slots;
	int slot_count;

	Overlay published; /* STARTD_SLOT_ATTRS */
	MadeList job_ads;  /* MachineJobs */
	MadeList slot_ads; /* MachineSlots */
	bool was_read;     /* either of those */
} Machine;

/* Once the claims are laid. */
extern void machines_publish(Pool *pool);

/* After a claim on it has begun or ended. Returns NULL if no slot's ad has changed by that. */
extern Machine *machine_update(Pool *pool, PoolSlot *slot);

#endif
