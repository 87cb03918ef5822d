/* What is worked out once for all slots: their clauses, their Ranks, and columns. */
#ifndef CLASSAD_SLOT_INDEX_H
#define CLASSAD_SLOT_INDEX_H

#include "match/column.h"
#include "match/lift.h"
#include "match/slots.h"
#include "match/specialise.h"

#define COLUMNS_PER_PASS 256

typedef struct SharedClause
{
	Clause *clause;
	SlotSet *slots;
} SharedClause;

typedef struct OwnClause
{
	const Term *term; /* a copy that lies right behind, constants and all: every job walks it */
	struct OwnClause *next;
} OwnClause;

typedef struct IndexedFormula
{
	Formula formula;
	Lifter lifter;
	Clause **clauses; /* for each slot */
	MemoNode *memo;
} IndexedFormula;

typedef struct SlotIndex
{
	Terms *terms;
	Slots *slots;
	Specialiser specialiser;
	IndexedFormula *formulas;
	int formula_count;

	/* The rest is valid after slot_index_build(). */
	SlotSet *all;
	SlotSet *possible; /* whose Requirements some job might meet */
	SharedClause *shared;
	int shared_count;
	OwnClause **own; /* for each slot, the clauses that few others have */
	int64 own_count;
	SlotSet *with_own;

	int32 *changes; /* the slots that have changed, in that order */
	int change_count;

	Lifter clause_lifter;
	int next_wanted; /* in terms->wanted, the first that may have no column yet */
	int passes;
} SlotIndex;

extern void slot_index_init(SlotIndex *index, Terms *terms, Slots *slots, Environment environment);
extern void slot_index_add_formula(SlotIndex *index, Formula formula);
extern void slot_index_add_variable(SlotIndex *index, const AdName *name);

/* One pass over the slots, which also fills the columns that are wanted so far. */
extern void slot_index_build(SlotIndex *index);

/* The term for the slots' attribute. A new column costs a pass, shared with others wanted. */
extern const Term *slot_index_column(SlotIndex *index, Symbol *symbol);

/* Reads the variable attributes of this slot again. */
extern void slot_index_update(SlotIndex *index, int slot);

#endif
