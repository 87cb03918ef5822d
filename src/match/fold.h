/*
 * Builds an operator or a call from its operands, computing what is constant with the evaluator's
 * own operators and functions. For each operand in turn: if fold_wants() it, fold_add() it.
 *
 * Terms are made in the Eval's arena.
 */
#ifndef CLASSAD_FOLD_H
#define CLASSAD_FOLD_H

#include "match/term.h"

typedef struct Fold
{
	Eval *eval;
	Term *term;
	const Term *result; /* once the remaining operands cannot matter */
	int position;       /* of the next operand */
	int branch;         /* the position that a constant condition has chosen, or 0 */
} Fold;

extern const Term unsure_term;

static inline Fold
fold_operator(Eval *eval, Op op, int count)
{
	Term *term = term_new(&eval->arena, TERM_OPERATOR, count);

	term->op = op;
	return (Fold){.eval = eval, .term = term};
}

static inline Fold
fold_call(Eval *eval, const Function *function, Side side, int count)
{
	Term *term = term_new(&eval->arena, TERM_CALL, count);

	term->function = function;
	term->side = side;
	return (Fold){.eval = eval, .term = term};
}

extern bool fold_wants(Fold *fold);
extern void fold_add(Fold *fold, const Term *operand);
extern const Term *fold_end(Fold *fold);

#endif
