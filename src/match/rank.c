/* Orders the matching slots. A slot's own Rank is evaluated only if the job's leaves it a chance.
 */
#include "match/probe.h"

static inline int
compare_candidates(const Candidate *a, const Candidate *b)
{
	if (a->job_rank != b->job_rank)
		return a->job_rank > b->job_rank ? -1 : 1;
	if (a->slot_rank != b->slot_rank)
		return a->slot_rank > b->slot_rank ? -1 : 1;
	return (a->slot_id > b->slot_id) - (a->slot_id < b->slot_id);
}

#define ST_SORT sort_candidates
#define ST_ELEMENT_TYPE Candidate
#define ST_COMPARE(a, b) compare_candidates(a, b)
#define ST_SCOPE static
#define ST_DEFINE
#include "lib/sort_template.h"

static double
pair_rank(Probe *probe, Side side, const Term *term, int slot)
{
	Value value;

	return term_value_for_pair(probe, term, slot, &value) ? value_rank(value)
														  : plain_rank(probe, side, slot);
}

/* For each slot, or NaN where it is yet to be found. */
static double *
job_ranks(Probe *probe, const Term *term)
{
	size_t size = padded_count(probe_slot_count(probe)) * sizeof(double);
	Clause *clause = clause_for(&probe->terms, term);
	double *ranks = clause->ranks;

	if (ranks)
		return ranks;
	if (probe_has_room(probe))
		ranks = clause->ranks = arena_alloc(&probe->terms.store.arena, size);
	else
		ranks = arena_alloc(probe_scratch(probe), size);
	sweep_ranks(probe, term, ranks);
	return ranks;
}

static double
find_job_rank(Probe *probe, const Term *term, int slot, double *ranks)
{
	Value value;

	if (term_value_for_slot(probe, term, slot, &value))
		return ranks[slot] = value_rank(value);
	return pair_rank(probe, SIDE_JOB, term, slot);
}

static inline double
slot_rank(Probe *probe, int slot)
{
	Clause *clause = probe->index.ranks[slot];
	const Term *term =
		clause->job_number == probe->job_number ? clause->bound : bind_clause(probe, clause);

	if (term->kind == TERM_CONSTANT)
		return value_rank(term->value);
	return pair_rank(probe, SIDE_SLOT, term, slot);
}

/* Collects twice as many as are wanted, then keeps the better half, whose worst is the bar. */
Candidate *
best_slots(Probe *probe, const SlotSet *slots, int count)
{
	const Term *term = bind_job_id(probe, NAME_Rank);
	double *ranks = job_ranks(probe, term);
	const Slot *items = probe->index.slots->items;
	Candidate *best = arena_alloc(probe_scratch(probe), 2 * (size_t) count * sizeof(Candidate));
	Candidate bar = {.job_rank = -HUGE_VAL};
	bool has_bar = false;
	int found = 0;
	int slot;

	foreach_slot_in (slot, slots, probe_slot_count(probe))
	{
		Candidate candidate = {.job_rank = ranks[slot]};

		if (candidate.job_rank < bar.job_rank)
			continue;
		if (isnan(candidate.job_rank))
			candidate.job_rank = find_job_rank(probe, term, slot, ranks);
		if (candidate.job_rank < bar.job_rank)
			continue;
		candidate.slot_rank = slot_rank(probe, slot);
		candidate.slot_id = items[slot].id;
		if (has_bar && compare_candidates(&candidate, &bar) >= 0)
			continue;

		best[found++] = candidate;
		if (found == 2 * count)
		{
			host_poll();
			sort_candidates(best, found);
			found = count;
			bar = best[count - 1];
			has_bar = true;
		}
	}
	sort_candidates(best, found);
	return best;
}
