/* Orders the matching slots. A slot's own Rank is evaluated only if the job's leaves it a chance.
 */
#include "match/numbers.h"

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

/* Collects twice as many as are wanted, then keeps the better half, whose worst is the bar. */
Candidate *
best_slots(Probe *probe, const SlotSet *slots, int count)
{
	const Slot *items = probe->index.slots->items;
	Candidate *best = arena_alloc(probe_scratch(probe), 2 * (size_t) count * sizeof(Candidate));
	Candidate bar = {.job_rank = -HUGE_VAL};
	bool has_bar = false;
	int found = 0;
	int slot;

	foreach_slot_in (slot, slots, probe_slot_count(probe))
	{
		Candidate candidate = {.job_rank = job_rank(probe, slot)};

		if (candidate.job_rank < bar.job_rank)
			continue;
		candidate.slot_rank = formula_number(probe, SLOT_RANK, slot);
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
