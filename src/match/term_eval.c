/* Evaluates a term for one slot, and turns to the evaluator for what terms cannot express. */
#include "lang/operators.h"
#include "match/answers.h"
#include "match/budget.h"
#include "match/fold.h"

/* An answer is remembered only if looking it up, by what was read, beats evaluating again. */
#define STEPS_WORTH_REMEMBERING 30
#define BYTES_WORTH_A_STEP 6

/*
 * Where each slot has other things to read, as the ids of its GPUs, remembering only costs. It
 * then stops, but for a small share of the work, in case things change.
 */
#define STEPS_PER_RECORDING 100
#define MOST_MEMO_LOSS (1000 * STEPS_PER_RECORDING)
#define SHARE_FOR_RETRIES 128

typedef struct Pair
{
	Probe *probe;
	Eval *eval;
	int slot;
	bool with_job;
	int round_trips;
	Ad *ads[2]; /* these and the scopes are set when they are first needed */
	Scope *scopes;
} Pair;

static Value term_value(Pair *pair, const Term *term);

static Value
unsure(Pair *pair)
{
	return eval_fail(pair->eval, FAILURE_LIMIT);
}

static void
note_read(AdWatcher *watcher, const AdName *name, Code found)
{
	((StandIn *) watcher)->was_read |= !name || !name_is_scope(name->id);
}

void
stand_in_init(StandIn *stand_in, Bytes empty_ad)
{
	stand_in->watcher.on_read = note_read;
	ad_open(&stand_in->ad, empty_ad, NULL);
	stand_in->ad.watcher = &stand_in->watcher;
}

static void
open_ads(Pair *pair)
{
	pair->ads[SIDE_JOB] = pair->with_job ? pair->probe->job : &pair->probe->stand_in.ad;
	pair->ads[SIDE_SLOT] = slots_open(pair->probe->index.slots, pair->slot);
}

static bool
needs_a_job(const Pair *pair)
{
	return !pair->with_job && (pair->probe->stand_in.was_read || pair->eval->used_random);
}

static void
spoil_if_random(Pair *pair)
{
	if (pair->eval->used_random)
		recorder_spoil(&pair->probe->recorder, MEMO_JOB);
}

/* Ends the recording of an evaluation. "answer" is NULL for one that cannot be kept. */
static void
remember(Pair *pair, const Term *answer, int64 steps)
{
	Probe *probe = pair->probe;

	if (steps < STEPS_WORTH_REMEMBERING || needs_a_job(pair) || !probe_has_room(probe) ||
		!recorder_repeatable(&probe->recorder, MEMO_EVALUATION) ||
		recorder_bytes_read(&probe->recorder, MEMO_EVALUATION) > steps * BYTES_WORTH_A_STEP)
		answer = NULL;
	memo_keep(&probe->recorder, MEMO_EVALUATION, pair->ads,
			  answer ? term_keep(&probe->terms, answer) : NULL);
}

/* Gives the term for the value, or NULL if that has none because it needs its scope. */
static const Term *
evaluate_opaque(Pair *pair, Opaque *opaque, Value *value)
{
	Eval *eval = pair->eval;
	int64 steps_before = eval->steps;
	bool uses_memo = opaque->memo_loss < MOST_MEMO_LOSS;
	const Term *answer = NULL;

	open_ads(pair);
	if (uses_memo)
		answer = memo_find(&pair->probe->recorder, MEMO_EVALUATION, &opaque->memo, pair->ads);
	if (answer)
	{
		opaque->memo_loss -= opaque->last_steps;
		return answer;
	}

	if (!pair->scopes)
	{
		pair->scopes = arena_alloc(&eval->arena, 2 * sizeof(Scope));
		scope_pair(pair->scopes, pair->ads[SIDE_JOB], pair->ads[SIDE_SLOT]);
	}
	*value =
		evaluate_in(eval, &pair->scopes[opaque->side], &pair->scopes[opaque->side], opaque->code);
	if (eval->failure != FAILURE_NONE || eval->recovered)
		answer = &unsure_term;
	else if (value_is_constant(*value))
		answer = term_constant(&eval->arena, *value);
	opaque->last_steps = eval->steps - steps_before;
	opaque->memo_loss +=
		uses_memo ? STEPS_PER_RECORDING : -1 - opaque->last_steps / SHARE_FOR_RETRIES;
	spoil_if_random(pair);
	if (uses_memo)
		remember(pair, answer, opaque->last_steps);
	opaque->reads_job |= needs_a_job(pair);
	return answer;
}

static Value
opaque_value(Pair *pair, Opaque *opaque)
{
	Value value = ERROR_VALUE;
	const Term *answer;

	if (pair->slot == NO_SLOT || (opaque->reads_job && !pair->with_job))
		return unsure(pair);
	answer = pair->with_job ? answer_find(pair->probe, opaque, pair->slot) : NULL;
	if (!answer)
	{
		answer = evaluate_opaque(pair, opaque, &value);
		if (pair->with_job)
			answer_keep(pair->probe, opaque, pair->slot, answer);
	}
	return answer ? term_value(pair, answer) : value;
}

static Value
column_value(Pair *pair, const Column *column)
{
	const Term *entry =
		column->entries[pair->slot == NO_SLOT ? column->chosen : column->codes[pair->slot]];
	Value value;

	if (entry->kind == TERM_CONSTANT)
		return entry->value;
	if (pair->round_trips == MAX_ROUND_TRIPS)
		return unsure(pair);
	pair->round_trips++;
	value = term_value(pair, entry);
	pair->round_trips--;
	return value;
}

static Value
operator_value(Pair *pair, const Term *term)
{
	Value left = term_value(pair, term->operands[0]);

	if (op_is_unary(term->op))
		return apply_unary(term->op, left);
	if (term->op == OP_CONDITIONAL)
	{
		Truth truth = value_truth(left);

		return truth > TRUTH_TRUE ? truth_value(truth)
								  : term_value(pair, term->operands[truth == TRUTH_TRUE ? 1 : 2]);
	}
	for (int i = 1; i < term->count && !short_circuits(term->op, &left); i++)
		left = apply_binary(pair->eval, term->op, left, term_value(pair, term->operands[i]));
	return left;
}

static Value
call_value(Pair *pair, const Term *term)
{
	Eval *eval = pair->eval;
	Value *args = arena_alloc(&eval->arena, term->count * sizeof(Value));

	for (int i = 0; i < term->count; i++)
		args[i] = term_value(pair, term->operands[i]);
	if (eval->failure != FAILURE_NONE)
		return ERROR_VALUE;
	/* Only opaque code makes lists whose elements need a scope. */
	eval->scope = pair->scopes ? &pair->scopes[term->side] : NULL;
	return function_apply(eval, term->function, args, term->count);
}

static Value
term_value(Pair *pair, const Term *term)
{
	if (term->kind == TERM_CONSTANT)
		return term->value;
	if (!eval_spend(pair->eval, 1))
		return ERROR_VALUE;
	switch (term->kind)
	{
		case TERM_COLUMN:
			return column_value(pair, term->column);
		case TERM_OPERATOR:
			return operator_value(pair, term);
		case TERM_CALL:
			return call_value(pair, term);
		case TERM_ATTRIBUTE:
			return pair->with_job ? term_value(pair, bind_term(pair->probe, term)) : unsure(pair);
		case TERM_OPAQUE:
			return opaque_value(pair, term->opaque);
		default:
			return unsure(pair);
	}
}

static bool
run(Probe *probe, const Term *term, int slot, bool with_job, Value *value)
{
	Pair pair = {.probe = probe, .eval = &probe->eval, .slot = slot, .with_job = with_job};

	eval_begin(pair.eval, NULL);
	budget_beneath_pieces(pair.eval);
	probe->stand_in.was_read = false;
	*value = term_value(&pair, term);
	spoil_if_random(&pair);
	return pair.eval->failure == FAILURE_NONE && !pair.eval->recovered && !needs_a_job(&pair);
}

bool
term_value_for_slot(Probe *probe, const Term *term, int slot, Value *value)
{
	return run(probe, term, slot, false, value);
}

bool
term_value_for_pair(Probe *probe, const Term *term, int slot, Value *value)
{
	return run(probe, term, slot, true, value);
}

/* The memo keeps an ad that runs into a limit from doing so for every ad that it meets. */
Value
plain_value(Probe *probe, Side side, int slot, Formula formula, MemoNode **memo)
{
	Pair pair = {.probe = probe, .eval = &probe->eval, .slot = slot, .with_job = true};
	const Term *answer;
	Scope scopes[2];
	Value value;

	host_poll();
	open_ads(&pair);
	answer = memo_find(&probe->recorder, MEMO_EVALUATION, memo, pair.ads);
	if (answer)
		return answer->value;
	scope_pair(scopes, pair.ads[SIDE_JOB], pair.ads[SIDE_SLOT]);
	value = formula.code ? eval_expression(pair.eval, &scopes[side], formula.code)
						 : eval_attribute(pair.eval, &scopes[side], formula.attribute);
	if (!value_is_number(value))
		value = ERROR_VALUE;
	spoil_if_random(&pair);
	remember(&pair, term_constant(&pair.eval->arena, value), pair.eval->steps);
	return value;
}

bool
plain_match(Probe *probe, int slot)
{
	for (Side side = SIDE_JOB; side <= SIDE_SLOT; side++)
		if (value_truth(plain_value(probe, side, slot, (Formula){.attribute = NAME_Requirements},
									&probe->requirements_memos[side])) != TRUTH_TRUE)
			return false;
	return true;
}
