/* What the operators do to values, and how they are written. */
#ifndef CLASSAD_OPERATORS_H
#define CLASSAD_OPERATORS_H

#include "lang/eval.h"

typedef struct OperatorSyntax
{
	const char *symbol;
	int precedence; /* of an infix operator, from 1 for the loosest; else 0 */
} OperatorSyntax;

extern const OperatorSyntax operator_syntax[OP_COUNT];

extern Value apply_unary(Op op, Value operand);
extern Value apply_binary(Eval *eval, Op op, Value left, Value right);

/* Whether the left operand alone gives the result, which it then becomes. */
static inline bool
short_circuits(Op op, Value *left)
{
	if (op == OP_ELVIS || op == OP_LOOSE_ELVIS)
		return left->type != VALUE_UNDEFINED;
	if (op > OP_AND || value_truth(*left) != (op == OP_OR ? TRUTH_TRUE : TRUTH_FALSE))
		return false;
	*left = boolean_value(op == OP_OR);
	return true;
}

#endif
