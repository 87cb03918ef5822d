/* Tries the clauses of a policy on a sample of the pool's ads. */
#include "config/lint/shape.h"

#define SAMPLE_SIZE 512

/* When the sample is full, every other ad goes, so it stays spread over all that have come. */
static void
sample_add(Sample *sample, Bytes stored)
{
	if (!sample->ads)
		*sample = (Sample){.ads = palloc(SAMPLE_SIZE * sizeof(Bytes)), .stride = 1};
	if (sample->seen++ % sample->stride != 0)
		return;
	if (sample->count == SAMPLE_SIZE)
	{
		for (int i = 0; i < SAMPLE_SIZE; i += 2)
		{
			pfree((char *) sample->ads[i + 1].data);
			sample->ads[i / 2] = sample->ads[i];
		}
		sample->count /= 2;
		sample->stride *= 2;
	}
	stored.data = memcpy(palloc(stored.length), stored.data, stored.length);
	sample->ads[sample->count++] = stored;
}

void
lint_add_ad(Linter *linter, Side side, Bytes stored)
{
	AdCursor cursor;
	Ad ad;

	ad_open(&ad, stored, &linter->buffers[0]);
	ad_cursor_begin(&cursor, &ad, true);
	for (Attribute attribute; ad_cursor_next(&cursor, &attribute);)
		words_add(&linter->pool_attributes, attribute.name.text);
	ad_cursor_end(&cursor);
	sample_add(side == SIDE_SLOT ? &linter->slots : &linter->jobs, stored);
}

/* One clause on one slot and one job. */
typedef struct Trial
{
	Linter *linter;
	Ad ads[2];
	Scope pair[2];
	Eval eval;
} Trial;

static const Sample *
sample_of(const Linter *linter, Side side)
{
	return side == SIDE_SLOT ? &linter->slots : side == SIDE_JOB ? &linter->jobs : NULL;
}

static Ad *
open_sampled(Trial *trial, int place, const Sample *sample, int number)
{
	if (!sample)
		return NULL;
	ad_open(&trial->ads[place], sample->ads[number % sample->count],
			&trial->linter->buffers[place]);
	return &trial->ads[place];
}

static bool
is_undefined(Trial *trial, Code code)
{
	return eval_expression(&trial->eval, trial->pair, code).type == VALUE_UNDEFINED;
}

/* Stored ads lack what this very text adds, and what comes with a match or a claim. */
static bool
is_added_later(const Linter *linter, Reference reference)
{
	Presence presence = reference.facts ? reference.facts->presence : PRESENT_MOSTLY;

	return words_have(&linter->advertised, reference.name) ||
		   word_is_among(reference.name, "slot#_* Submitter*") ||
		   presence == PRESENT_WHEN_NEGOTIATING ||
		   (linter->subject.role->occupancy != OCCUPANCY_ANY &&
			(presence == PRESENT_WHEN_RUNNING || words_have(&linter->from_job, reference.name)));
}

/* The attribute for want of which the code is undefined, or NULL. */
static Code
missing_attribute(Trial *trial, Code code)
{
	Reference reference = reference_of(trial->linter, code);
	Code missing = NULL;

	if (!is_undefined(trial, code))
		return NULL;
	if (reference.name.length > 0)
		return is_added_later(trial->linter, reference) ? NULL : code_without_parentheses(code);
	for (Nodes operands = operands_of(code); !missing && nodes_left(&operands);)
		missing = missing_attribute(trial, nodes_take(&operands));
	return missing;
}

static void
try_clause(Linter *linter, Code clause, const Sample *my, const Sample *target)
{
	Trial trial = {.linter = linter, .eval.environment = linter->environment};
	int trials = Max(my->count, target ? target->count : 0);
	int failures = 0;
	Code culprit = NULL;

	for (int i = 0; i < trials; i++)
	{
		Code missing;

		scope_pair(trial.pair, open_sampled(&trial, 0, my, i), open_sampled(&trial, 1, target, i));
		missing = missing_attribute(&trial, clause);
		failures += missing != NULL;
		culprit = culprit ? culprit : missing;
	}
	arena_free(&trial.eval.arena);
	if (culprit && 2 * failures > trials)
		lint_report(
			linter,
			warning_if(failures == trials && linter->subject.role->purpose != PURPOSE_TRIGGER),
			place_of_code(linter, clause), "undefined-on-pool",
			psprintf("%s is undefined on %d%% of the pool's ads, for want of %s", code_text(clause),
					 100 * failures / trials, code_text(culprit)),
			psprintf("use =?=, or give a fallback as in (%s ?: 0)", code_text(culprit)));
}

static void
try_clauses(Linter *linter, Code code, const Sample *my, const Sample *target)
{
	Op op = code_op(code = code_without_parentheses(code));

	if (op == OP_AND || op == OP_ADD || op == OP_SUBTRACT)
		foreach_node_in (operand, code_body(code))
			try_clauses(linter, operand, my, target);
	else if (afford_search(linter))
		try_clause(linter, code, my, target);
}

void
check_on_pool(Linter *linter)
{
	const Role *role = linter->subject.role;
	const Sample *my = sample_of(linter, role->my);
	const Sample *target = sample_of(linter, role->target);

	if (my && my->count > 0 && (!target || target->count > 0))
		try_clauses(linter, linter->subject.code, my, target);
}
