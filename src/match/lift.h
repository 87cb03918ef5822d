/*
 * Groups the slots' clauses by shape. Those that differ only in their literals, as
 * "TARGET.RequestDisk <= 81234" does, are lifted into one clause with a column for each literal.
 */
#ifndef CLASSAD_LIFT_H
#define CLASSAD_LIFT_H

#include "match/clause.h"

typedef struct Lifter
{
	Terms *terms;
	struct Family **families;
	int family_count;
} Lifter;

/* Slots must come in order. The arena is for scratch. */
extern void lifter_add(Lifter *lifter, int slot, const Term *clause, Arena *arena);

/* Calls back with each clause and its slots. Those of a rare shape come back singly, unlifted. */
extern void lifter_finish(Lifter *lifter, int slot_count,
						  void (*on_clause)(void *, Clause *, const int32 *slots, int count),
						  void *context);

#endif
