/*
 * Finds the slots that match the job, by the cheapest means first: what earlier jobs have learnt,
 * then sweeps down whole columns, then one slot at a time, and last what needs the pair itself.
 */
#include "match/fold.h"
#include "match/probe.h"

/* A sweep is not worth its while for fewer slots than this share of them. */
#define SMALLEST_SWEPT_SHARE 64

/* An "||" of this size is taken apart: its operands recur in other jobs even if it does not. */
#define SMALLEST_PARTED 16
#define LARGEST_PARTED 4096

#define USUAL_CLAUSE_SIZE 768

typedef struct Filter
{
	Probe *probe;
	int slot_count;
	int words;
	SlotSet *alive;
	SlotSet *open;     /* scratch */
	SlotSet *doubtful; /* left to the plain evaluator */
} Filter;

typedef struct Collector
{
	Probe *probe;
	SlotSet *slots; /* of the clause that is being split */
} Collector;

static Clause *
testable_clause(Probe *probe, const Term *term, bool is_operand)
{
	Clause *clause = find_clause(&probe->terms, term, is_operand);

	if (!clause->known)
	{
		clause->known = slot_set_new(&probe->terms.store.arena, probe_slot_count(probe));
		clause->passed = slot_set_new(&probe->terms.store.arena, probe_slot_count(probe));
	}
	return clause;
}

static void
add_test(void *context, const Term *term)
{
	Probe *probe = ((Collector *) context)->probe;
	SharedClause test = {.slots = ((Collector *) context)->slots};
	int slot_count = probe_slot_count(probe);

	if (term->kind == TERM_CONSTANT)
	{
		slot_set_subtract(probe->tests.possible, test.slots, slot_count);
		return;
	}
	test.clause = testable_clause(probe, term, false);
	arena_append(probe_scratch(probe), probe->tests.items, probe->tests.count, test);
}

static const Tests *
collect_tests(Probe *probe)
{
	const SlotIndex *index = &probe->index;
	Tests *tests = &probe->tests;

	if (tests->possible)
		return tests;
	tests->possible = slot_set_copy(probe_scratch(probe), index->possible, index->slots->count);
	if (job_is_odd(probe))
	{
		add_test(&(Collector){probe, index->all}, &unsure_term);
		return tests;
	}
	term_split(bind_job_id(probe, NAME_Requirements), add_test, &(Collector){probe, index->all});
	for (SharedClause *shared = index->shared; shared < index->shared + index->shared_count;
		 shared++)
	{
		host_poll();
		if (slot_sets_meet(tests->possible, shared->slots, index->slots->count))
			term_split(bind_term(probe, shared->clause->term), add_test,
					   &(Collector){probe, shared->slots});
	}
	return tests;
}

static void
forget_changed(Filter *filter, Clause *clause)
{
	const SlotIndex *index = &filter->probe->index;

	if (!(clause->term->holds & HOLDS_VARIABLE) || clause->changes_seen == index->change_count)
		return;
	if (index->change_count - clause->changes_seen > filter->slot_count / SMALLEST_SWEPT_SHARE + 1)
	{
		memset(clause->known, 0, filter->words * sizeof(SlotSet));
		memset(clause->passed, 0, filter->words * sizeof(SlotSet));
	}
	else
		for (int i = clause->changes_seen; i < index->change_count; i++)
		{
			slot_set_remove(clause->known, index->changes[i]);
			slot_set_remove(clause->passed, index->changes[i]);
		}
	clause->changes_seen = index->change_count;
	clause->swept = false;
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

static bool
is_worth_parting(const Term *term)
{
	return term_is_operator(term, OP_OR) && term->size >= SMALLEST_PARTED &&
		   term->size <= LARGEST_PARTED;
}

static void learn_from_operands(Filter *filter, Clause *clause);

static void
apply_sweep(Filter *filter, const SharedClause *test)
{
	forget_changed(filter, test->clause);
	if (apply_known(filter, test) && !test->clause->swept &&
		slot_set_count(filter->open, filter->slot_count) >
			filter->slot_count / SMALLEST_SWEPT_SHARE)
	{
		if (is_worth_parting(test->clause->term))
			learn_from_operands(filter, test->clause);
		else
		{
			sweep_clause(filter->probe, test->clause);
			test->clause->swept = true;
		}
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
		bool sure = term_value_for_slot(filter->probe, clause->term, slot, &value) &&
					!(clause->is_operand && value_truth(value) == TRUTH_ERROR);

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

/*
 * The open slots for which the term is true, with undefined taken for false. That is right but for
 * those that are added to "unsure".
 */
static SlotSet *
true_among_open(const Filter *outer, const Term *term, SlotSet *room, SlotSet *unsure)
{
	Probe *probe = outer->probe;
	int count = outer->slot_count;
	bool is_or = term_is_operator(term, OP_OR);
	SlotSet *result = is_or ? slot_set_new(probe_scratch(probe), count)
							: slot_set_copy(probe_scratch(probe), outer->open, count);

	if (is_or || term_is_operator(term, OP_AND))
		for (int i = 0; i < term->count; i++)
			(is_or ? slot_set_unite : slot_set_intersect)(
				result, true_among_open(outer, term->operands[i], room, unsure), count);
	else
	{
		Filter filter = {probe, count, outer->words, .alive = result, .open = room};
		SharedClause test = {testable_clause(probe, term, true), outer->open};

		apply_sweep(&filter, &test);
		apply_singly(&filter, &test);
		if (test.clause->unsure)
			slot_set_unite(unsure, test.clause->unsure, count);
	}
	return result;
}

static void
learn_from_operands(Filter *filter, Clause *clause)
{
	Arena *scratch = probe_scratch(filter->probe);
	SlotSet *unsure = slot_set_new(scratch, filter->slot_count);
	const SlotSet *passed =
		true_among_open(filter, clause->term, slot_set_new(scratch, filter->slot_count), unsure);

	for (int i = 0; i < filter->words; i++)
	{
		clause->known[i] |= filter->open[i] & ~unsure[i];
		clause->passed[i] |= passed[i] & ~unsure[i];
	}
}

/* A slot passes if the term is unsure, but is then doubtful. */
static bool
pair_passes(Probe *probe, const Term *term, int slot, bool *doubtful)
{
	Value value;

	if (term_value_for_pair(probe, term, slot, &value))
		return value_truth(value) == TRUTH_TRUE;
	*doubtful = true;
	return true;
}

static bool
passes_own_clauses(Probe *probe, int slot, bool *doubtful)
{
	for (OwnClause *own = job_is_odd(probe) ? NULL : probe->index.own[slot]; own; own = own->next)
		if (!pair_passes(probe, own->term, slot, doubtful))
			return false;
	return true;
}

/* To the living slots of both sets. Without a term, each slot's own clauses. */
static void
apply_to_pairs(Filter *filter, const Term *term, const SlotSet *slots, const SlotSet *unsure)
{
	SlotCursor ahead;
	int slot;

	for (int i = 0; i < filter->words; i++)
		filter->open[i] = filter->alive[i] & slots[i] & unsure[i];
	ahead = slot_cursor(filter->open, filter->slot_count);
	slot_cursor_next(&ahead);
	foreach_slot_in (slot, filter->open, filter->slot_count)
	{
		bool doubtful = false;
		int next = term ? -1 : slot_cursor_next(&ahead);

		if (next >= 0)
			prefetch(filter->probe->index.own[next], USUAL_CLAUSE_SIZE);
		if (term ? !pair_passes(filter->probe, term, slot, &doubtful)
				 : !passes_own_clauses(filter->probe, slot, &doubtful))
			slot_set_remove(filter->alive, slot);
		if (doubtful)
			slot_set_add(filter->doubtful, slot);
	}
}

/* Leaves out the tests whose terms hold any of "skipped". */
static Filter
apply_without_pairs(Probe *probe, const SlotSet *among, uint8 skipped)
{
	const Tests *tests = collect_tests(probe);
	int count = probe_slot_count(probe);
	Filter filter = {.probe = probe,
					 .slot_count = count,
					 .words = slot_set_words(count),
					 .alive = slot_set_copy(probe_scratch(probe), tests->possible, count),
					 .open = slot_set_new(probe_scratch(probe), count)};

	slot_set_intersect(filter.alive, among, count);
	for (int i = 0; i < tests->count; i++)
		if (!(tests->items[i].clause->term->holds & skipped))
			apply_sweep(&filter, &tests->items[i]);
	for (int i = 0; i < tests->count; i++)
		if (!(tests->items[i].clause->term->holds & skipped))
			apply_singly(&filter, &tests->items[i]);
	return filter;
}

SlotSet *
filter_by_fixed(Probe *probe, const SlotSet *among)
{
	return apply_without_pairs(probe, among, HOLDS_VARIABLE).alive;
}

SlotSet *
filter_slots(Probe *probe, const SlotSet *among)
{
	Filter filter = apply_without_pairs(probe, among, 0);
	const Tests *tests = &probe->tests;
	int slot;

	filter.doubtful = slot_set_new(probe_scratch(probe), filter.slot_count);
	apply_to_pairs(&filter, NULL, probe->index.all, probe->index.with_own);
	for (const SharedClause *test = tests->items; test < tests->items + tests->count; test++)
		if (test->clause->unsure)
			apply_to_pairs(&filter, test->clause->term, test->slots, test->clause->unsure);
	foreach_slot_in (slot, filter.doubtful, filter.slot_count)
		if (slot_set_has(filter.alive, slot) && !plain_match(probe, slot))
			slot_set_remove(filter.alive, slot);
	return filter.alive;
}

static bool
is_settled(const Clause *clause, int slot)
{
	return !(clause->term->holds & HOLDS_VARIABLE) && slot_set_has(clause->known, slot) &&
		   !(clause->unsure && slot_set_has(clause->unsure, slot));
}

bool
filter_one(Probe *probe, int slot)
{
	const Tests *tests = collect_tests(probe);
	bool doubtful = false;

	if (!slot_set_has(tests->possible, slot))
		return false;
	for (const SharedClause *test = tests->items; test < tests->items + tests->count; test++)
	{
		if (!slot_set_has(test->slots, slot))
			continue;
		if (is_settled(test->clause, slot)
				? !slot_set_has(test->clause->passed, slot)
				: !pair_passes(probe, test->clause->term, slot, &doubtful))
			return false;
	}
	return passes_own_clauses(probe, slot, &doubtful) && (!doubtful || plain_match(probe, slot));
}
