/* What the pool's configuration says of the machines. Only written knobs have any effect. */
#ifndef CLASSAD_MACHINE_POLICY_H
#define CLASSAD_MACHINE_POLICY_H

#include "config/config.h"
#include "lang/value.h"

typedef struct SlotPolicy
{
	int slot_id; /* that SLOTn_ knobs name; 0 for all others */
	Attribute *attributes;
	int count;
} SlotPolicy;

typedef struct NameList
{
	AdName *items;
	int count;
} NameList;

typedef struct MachinePolicy
{
	SlotPolicy *slots; /* the one for all others comes first */
	int slot_count;
	NameList job_attributes;  /* that a slot shows of its job */
	NameList slot_attributes; /* that each slot shows of all on its machine */
} MachinePolicy;

/* A Config for the startd in which $(START) and the like stand for the slot's own. */
extern Config *machine_config_create(void);

/* Afterwards, ask config_error(). */
extern void machine_policy_read(MachinePolicy *policy, Config *config);

/* Where a name stands for a slot's own attribute, gives that and what to use if it has none. */
extern bool stands_for_own(const AdName *name, AdName *own, Value *otherwise);

#endif
