/*
 * Finds the slots that match the job, by the cheapest means first: what earlier jobs have learnt,
 * then sweeps down whole columns, then one slot at a time, and last what needs the pair itself.
 */
#include "match/probe.h"

/* A sweep is not worth its while for fewer slots than this share of them. */
#define SMALLEST_SWEPT_SHARE 64

typedef struct Filter
{
	Probe *probe;
	int slot_count;
	int words;
	SlotSet *alive;
	SlotSet *open; /* scratch */

	SharedClause *tests;
	int test_count;
	SlotSet *slots; /* of the clause that is being split */
} Filter;

static void
add_test(Filter *filter, Clause *clause)
{
	Arena *kept = &filter->probe->terms.store.arena;

	if (!clause->known)
	{
		clause->known = slot_set_new(kept, filter->slot_count);
		clause->passed = slot_set_new(kept, filter->slot_count);
	}
	arena_append(probe_scratch(filter->probe), filter->tests, filter->test_count,
				 ((SharedClause){clause, filter->slots}));
}

static void
add_bound_clause(void *context, const Term *term)
{
	Filter *filter = context;

	if (term->kind != TERM_CONSTANT)
		add_test(filter, clause_for(&filter->probe->terms, term));
	else
		for (int i = 0; i < filter->words; i++)
			filter->alive[i] &= ~filter->slots[i];
}

static bool
any_alive(const Filter *filter, const SlotSet *slots)
{
	for (int i = 0; i < filter->words; i++)
		if (filter->alive[i] & slots[i])
			return true;
	return false;
}

static void
collect_tests(Filter *filter)
{
	Probe *probe = filter->probe;
	const SlotIndex *index = &probe->index;

	filter->slots = index->all;
	term_split(bind_job_id(probe, NAME_Requirements), add_bound_clause, filter);
	for (int i = 0; i < index->shared_count; i++)
	{
		host_poll();
		filter->slots = index->shared[i].slots;
		if (any_alive(filter, filter->slots))
			term_split(bind_clause(probe, index->shared[i].clause), add_bound_clause, filter);
	}
}

/* Drops the slots that are known to fail, and says if any that are left are not known. */
static bool
apply_known(Filter *filter, const SharedClause *test)
{
	SlotSet *restrict alive = filter->alive;
	SlotSet *restrict open = filter->open;
	const SlotSet *slots = test->slots;
	const SlotSet *known = test->clause->known;
	const SlotSet *passed = test->clause->passed;
	uint64 any_open = 0;

	host_poll();
	for (int i = 0, words = filter->words; i < words; i++)
	{
		alive[i] &= ~(slots[i] & known[i] & ~passed[i]);
		open[i] = alive[i] & slots[i] & ~known[i];
		any_open |= open[i];
	}
	return any_open != 0;
}

static void
apply_sweep(Filter *filter, const SharedClause *test)
{
	if (apply_known(filter, test) && !test->clause->swept &&
		slot_set_count(filter->open, filter->slot_count) >
			filter->slot_count / SMALLEST_SWEPT_SHARE)
	{
		sweep_clause(filter->probe, test->clause);
		test->clause->swept = true;
		apply_known(filter, test);
	}
}

static void
apply_singly(Filter *filter, const SharedClause *test)
{
	Clause *clause = test->clause;
	int slot;

	if (!apply_known(filter, test))
		return;
	foreach_slot_in (slot, filter->open, filter->slot_count)
	{
		Value value;
		bool sure = term_value_for_slot(filter->probe, clause->term, slot, &value);

		slot_set_add(clause->known, slot);
		if (sure && value_truth(value) != TRUTH_TRUE)
			slot_set_remove(filter->alive, slot);
		else
			slot_set_add(clause->passed, slot);
		if (!sure && !clause->unsure)
			clause->unsure = slot_set_new(&filter->probe->terms.store.arena, filter->slot_count);
		if (!sure)
			slot_set_add(clause->unsure, slot);
	}
}

static void
apply_to_pair(Filter *filter, const Term *term, int slot, SlotSet *doubtful)
{
	Value value;

	if (!term_value_for_pair(filter->probe, term, slot, &value))
		slot_set_add(doubtful, slot);
	else if (value_truth(value) != TRUTH_TRUE)
		slot_set_remove(filter->alive, slot);
}

static void
apply_unsure(Filter *filter, const SharedClause *test, SlotSet *doubtful)
{
	int slot;

	for (int i = 0; i < filter->words; i++)
		filter->open[i] = filter->alive[i] & test->slots[i] & test->clause->unsure[i];
	foreach_slot_in (slot, filter->open, filter->slot_count)
		apply_to_pair(filter, test->clause->term, slot, doubtful);
}

static void
apply_own_clauses(Filter *filter, SlotSet *doubtful)
{
	const SlotIndex *index = &filter->probe->index;
	int slot;

	for (int i = 0; i < filter->words; i++)
		filter->open[i] = filter->alive[i] & index->with_own[i];
	foreach_slot_in (slot, filter->open, filter->slot_count)
		for (OwnClause *own = index->own[slot]; own && slot_set_has(filter->alive, slot);
			 own = own->next)
			apply_to_pair(filter, own->clause->term, slot, doubtful);
}

SlotSet *
filter_slots(Probe *probe)
{
	Arena *scratch = probe_scratch(probe);
	int count = probe_slot_count(probe);
	Filter filter = {.probe = probe,
					 .slot_count = count,
					 .words = slot_set_words(count),
					 .alive = slot_set_copy(scratch, probe->index.possible, count),
					 .open = slot_set_new(scratch, count)};
	SlotSet *doubtful = slot_set_new(scratch, count);
	int slot;

	collect_tests(&filter);
	for (int i = 0; i < filter.test_count; i++)
		apply_sweep(&filter, &filter.tests[i]);
	for (int i = 0; i < filter.test_count; i++)
		apply_singly(&filter, &filter.tests[i]);
	apply_own_clauses(&filter, doubtful);
	for (int i = 0; i < filter.test_count; i++)
		if (filter.tests[i].clause->unsure)
			apply_unsure(&filter, &filter.tests[i], doubtful);
	foreach_slot_in (slot, doubtful, count)
		if (slot_set_has(filter.alive, slot) && !plain_match(probe, slot))
			slot_set_remove(filter.alive, slot);
	return filter.alive;
}
