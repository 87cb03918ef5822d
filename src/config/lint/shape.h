/* What can be told of an expression without evaluating it. */
#ifndef CLASSAD_LINT_SHAPE_H
#define CLASSAD_LINT_SHAPE_H

#include "config/lint/linter.h"

/* "Name", "MY.Name" or "TARGET.Name" */
typedef struct Reference
{
	Bytes name;         /* empty if the code is something else */
	NameId scope;       /* NAME_MY, NAME_TARGET or NOT_IN_DICTIONARY */
	const Facts *facts; /* NULL if we know none */
} Reference;

/* Looks through brackets. */
extern Reference reference_of(const Linter *linter, Code code);

/* NULL if there is none. */
extern Code first_reference(Code code);

/* Whether the code refers, in any scope, to a name that matches one of the patterns. */
extern bool code_mentions(Code code, const char *patterns);

/* Whether HTCondor, the text or an ad of the pool has such an attribute. */
extern bool attribute_is_known(const Linter *linter, Bytes name);

extern Sort sort_of(const Linter *linter, Code code);

/* The value of arithmetic on numbers alone, or else NaN. */
extern double constant_of(Code code);

/* The children that are expressions: no function's name, and nothing within a nested ad. */
extern Nodes operands_of(Code code);

/* Calls back with each node, from the top. A reference is one node. */
extern void each_node(Linter *linter, Code code, void (*visit)(Linter *linter, Code node));

/* In the syntax of a knob. */
extern Bytes code_printed(Code code);

/* The same cut short, for a message. */
extern const char *code_text(Code code);

static inline bool
code_calls(Code code, NameId function)
{
	return code_op(code) == OP_CALL && code_name(code_body(code).next).id == function;
}

static inline bool
op_compares(Op op)
{
	return op >= OP_IS && op <= OP_GREATER_OR_EQUAL;
}

static inline bool
op_is_identity(Op op)
{
	return op == OP_IS || op == OP_ISNT;
}

static inline bool
op_orders(Op op)
{
	return op >= OP_LESS && op <= OP_GREATER_OR_EQUAL;
}

static inline bool
op_is_arithmetic(Op op)
{
	return op >= OP_ADD && op <= OP_MODULO;
}

static inline bool
op_is_logical(Op op)
{
	return op == OP_AND || op == OP_OR || op == OP_NOT;
}

static inline Code
left_of(Code code)
{
	return code_body(code).next;
}

static inline Code
right_of(Code code)
{
	return code_end(left_of(code));
}

#endif
