/* The job's Rank of a slot, and the slot's formulas for the job. */
#ifndef CLASSAD_NUMBERS_H
#define CLASSAD_NUMBERS_H

#include "match/probe.h"

/* The slow way, which also prepares the quick one. The job's Rank has no formula. */
extern double find_number(Probe *probe, Clause *clause, IndexedFormula *formula, int slot);

static inline double
clause_number(Probe *probe, Clause *clause, IndexedFormula *formula, int slot)
{
	const BoundNumber *bound = &clause->bound[formula ? formula->formula.use : AS_RANK];

	if (bound->job_number == probe->job_number)
	{
		if (bound->term->kind == TERM_CONSTANT)
			return bound->constant;
		if (bound->numbers && bound->numbers->changes_seen == probe->index.change_count &&
			!isnan(bound->numbers->values[slot]))
			return bound->numbers->values[slot];
	}
	return find_number(probe, clause, formula, slot);
}

static inline double
job_rank(Probe *probe, int slot)
{
	return clause_number(probe, &probe->job_rank, NULL, slot);
}

static inline double
formula_number(Probe *probe, int number, int slot)
{
	IndexedFormula *formula = &probe->index.formulas[number];

	return clause_number(probe, formula->clauses[slot], formula, slot);
}

#endif
