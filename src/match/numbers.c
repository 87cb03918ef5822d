#include "match/numbers.h"

#include "match/fold.h"

/* With more of the slots changed than this share, sweeping again beats evaluating them singly. */
#define SHARE_WORTH_A_SWEEP 32

static double
number_of(Value value, NumberUse use)
{
	if (use == AS_KEY && (!value_is_number(value) || isnan(value_number(value))))
		return -HUGE_VAL;
	return value_rank(value);
}

static Numbers *
numbers_for(Probe *probe, const Term *term, NumberUse use)
{
	size_t size = sizeof(Numbers) + padded_count(probe_slot_count(probe)) * sizeof(double);
	Numbers **kept = &clause_for(&probe->terms, term)->numbers[use];
	Numbers *numbers = *kept;

	if (numbers)
		return numbers;
	if (probe_has_room(probe))
		numbers = *kept = arena_alloc(&probe->terms.store.arena, size);
	else
		numbers = arena_alloc(probe_scratch(probe), size);
	numbers->changes_seen = probe->index.change_count;
	sweep_numbers(probe, term, use, numbers->values);
	return numbers;
}

static void
forget_changed(Probe *probe, const Term *term, NumberUse use, Numbers *numbers)
{
	const SlotIndex *index = &probe->index;
	int first = term->holds & HOLDS_VARIABLE ? numbers->changes_seen : index->change_count;

	if (index->change_count - first > 1 + probe_slot_count(probe) / SHARE_WORTH_A_SWEEP)
		sweep_numbers(probe, term, use, numbers->values);
	else
		for (int i = first; i < index->change_count; i++)
			numbers->values[index->changes[i]] = NAN;
	numbers->changes_seen = index->change_count;
}

static void
bind_number(Probe *probe, const Clause *clause, NumberUse use, BoundNumber *bound)
{
	bool is_job_rank = clause == &probe->job_rank;
	const Term *term = &unsure_term;

	if (!job_is_odd(probe))
		term = is_job_rank ? bind_job_id(probe, NAME_Rank) : bind_term(probe, clause->term);
	*bound = (BoundNumber){.job_number = probe->job_number, .term = term};
	if (term->kind == TERM_CONSTANT)
		bound->constant = number_of(term->value, use);
	else if (is_job_rank || clause->shared)
		bound->numbers = numbers_for(probe, term, use);
}

double
find_number(Probe *probe, Clause *clause, IndexedFormula *formula, int slot)
{
	NumberUse use = formula ? formula->formula.use : AS_RANK;
	BoundNumber *bound = &clause->bound[use];
	Value value;

	if (bound->job_number != probe->job_number)
		bind_number(probe, clause, use, bound);
	if (bound->numbers)
	{
		double *number = &bound->numbers->values[slot];

		forget_changed(probe, bound->term, use, bound->numbers);
		if (isnan(*number) && term_value_for_slot(probe, bound->term, slot, &value))
			*number = number_of(value, use);
		if (!isnan(*number))
			return *number;
	}
	if (!term_value_for_pair(probe, bound->term, slot, &value))
		value = formula ? plain_value(probe, SIDE_SLOT, slot, formula->formula, &formula->memo)
						: plain_value(probe, SIDE_JOB, slot, RANK_FORMULA, &probe->job_rank_memo);
	return number_of(value, use);
}
