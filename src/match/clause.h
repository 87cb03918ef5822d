/* A clause is a term that is kept once, with what has been learnt about it. */
#ifndef CLASSAD_CLAUSE_H
#define CLASSAD_CLAUSE_H

#include "match/slot_set.h"
#include "match/term.h"

typedef struct Clause
{
	const Term *term;

	/* For a bound term, whatever the job. A slot that it is unsure of counts as passed. */
	SlotSet *known;
	SlotSet *passed;
	SlotSet *unsure; /* or NULL */
	bool swept;
	double *ranks; /* the term's worth as a Rank; NaN where that is not known */

	/* For an unbound term, and the job with this number. */
	uint64 job_number;
	const Term *bound;
} Clause;

static inline Clause *
clause_for(Terms *terms, const Term *term)
{
	void **place = store_place(&terms->store, terms, term_key(terms, term));

	if (!*place)
	{
		Clause clause = {.term = term_keep(terms, term)};

		*place = arena_copy(&terms->store.arena, &clause, sizeof(clause));
	}
	return *place;
}

#endif
