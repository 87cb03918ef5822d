#include "match/fold.h"

#include "lang/operators.h"
#include "match/budget.h"

const Term unsure_term = {.kind = TERM_UNSURE, .size = 1};

static const Term *
computed(Fold *fold, Value value)
{
	if (fold->eval->failure != FAILURE_NONE)
		return &unsure_term;
	return term_constant(&fold->eval->arena, value);
}

/* Whether all operands so far have come to one constant. */
static bool
is_constant_so_far(const Term *term)
{
	return term->kind == TERM_OPERATOR && term->count == 1 &&
		   term->operands[0]->kind == TERM_CONSTANT;
}

static void
decide_by_left(Fold *fold, Value left)
{
	Truth truth = value_truth(left);

	if (fold->term->op != OP_CONDITIONAL)
		fold->result = short_circuits(fold->term->op, &left) ? computed(fold, left) : NULL;
	else if (truth > TRUTH_TRUE)
		fold->result = computed(fold, truth_value(truth));
	else
		fold->branch = truth == TRUTH_TRUE ? 1 : 2;
}

bool
fold_wants(Fold *fold)
{
	int position = fold->position++;

	if (!fold->result && !fold->branch && is_constant_so_far(fold->term))
		decide_by_left(fold, fold->term->operands[0]->value);
	return !fold->result && (!fold->branch || fold->branch == position);
}

void
fold_add(Fold *fold, const Term *operand)
{
	Term *term = fold->term;

	if (fold->branch)
	{
		fold->result = operand;
		return;
	}
	if (is_constant_so_far(term) && operand->kind == TERM_CONSTANT)
	{
		operand = computed(
			fold, apply_binary(fold->eval, term->op, term->operands[0]->value, operand->value));
		term->count = 0;
	}
	else if (is_constant_so_far(term) && (term->op == OP_ELVIS || term->op == OP_LOOSE_ELVIS))
		term->count = 0;
	term_add_operand(term, operand);
}

static const Term *
end_call(Fold *fold)
{
	const Term *call = fold->term;
	Value *args = arena_alloc(&fold->eval->arena, call->count * sizeof(Value));
	Value value;

	for (int i = 0; i < call->count; i++)
	{
		if (call->operands[i]->kind != TERM_CONSTANT)
			return call;
		args[i] = call->operands[i]->value;
	}
	value = function_apply(fold->eval, call->function, args, call->count);
	return value_is_constant(value) ? computed(fold, value) : call;
}

const Term *
fold_end(Fold *fold)
{
	const Term *term = fold->term;

	if (fold->result)
		return fold->result;
	if (term->size > PIECE_STEPS)
		return &unsure_term;
	if (term->kind == TERM_CALL)
		return end_call(fold);
	if (op_is_unary(term->op))
		return is_constant_so_far(term)
				   ? computed(fold, apply_unary(term->op, term->operands[0]->value))
				   : term;
	return term->count == 1 ? term->operands[0] : term;
}
