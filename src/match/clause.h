/* A clause is a term that is kept once, with what has been learnt about it. */
#ifndef CLASSAD_CLAUSE_H
#define CLASSAD_CLAUSE_H

#include "match/formula.h"
#include "match/term.h"

/* A bound term's number for each slot, or NaN where that is not known. */
typedef struct Numbers
{
	int changes_seen;
	double values[];
} Numbers;

/* A formula as it stands for one job. */
typedef struct BoundNumber
{
	uint64 job_number;
	const Term *term;
	double constant;
	Numbers *numbers; /* or NULL */
} BoundNumber;

typedef struct Clause
{
	const Term *term;

	/* Of a bound term, whatever the job. A slot that it is unsure of counts as passed. */
	SlotSet *known;
	SlotSet *passed;
	SlotSet *unsure; /* or NULL */
	bool swept;
	bool is_operand; /* of || or &&: then it is unsure of errors too, which may spread */
	int changes_seen;
	Numbers *numbers[2]; /* by NumberUse */

	/* Of a slots' formula. */
	bool shared; /* by enough slots to be worth a sweep */
	BoundNumber bound[2];
} Clause;

static inline Clause *
find_clause(Terms *terms, const Term *term, bool is_operand)
{
	void **place =
		store_place(&terms->store, &terms->clause_owners[is_operand], term_key(terms, term));

	if (!*place)
	{
		Clause clause = {.term = term_keep(terms, term), .is_operand = is_operand};

		*place = arena_copy(&terms->store.arena, &clause, sizeof(clause));
	}
	return *place;
}

static inline Clause *
clause_for(Terms *terms, const Term *term)
{
	return find_clause(terms, term, false);
}

#endif
