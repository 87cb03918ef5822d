/* The built-in functions. Each file in functions/ defines one table of them. */
#ifndef CLASSAD_FUNCTION_H
#define CLASSAD_FUNCTION_H

#include "lang/eval.h"

typedef struct Call
{
	Eval *eval;
	NameId name; /* so that one C function can serve a family */
	int count;
	const Value *args; /* evaluated and paid for, strings by their length; NULL for a form */
	Nodes written;     /* only for a form */
} Call;

typedef enum FunctionKind
{
	/*
	 * Depends only on its arguments, the elements of lists among them, and the Environment. The
	 * matcher may call it once for many pairs of ads, with no scope if no element needs one.
	 */
	FUNCTION_PURE,

	/* The same, and sees no more of a list than the values of its elements. */
	FUNCTION_OF_ELEMENTS,

	/* Looks names up by itself, or sets used_random. */
	FUNCTION_IMPURE,

	/* Takes its arguments as they were written. */
	FUNCTION_FORM
} FunctionKind;

#define ANY_NUMBER PG_INT32_MAX

typedef struct Function
{
	NameId name;
	int min_args;
	int max_args;
	FunctionKind kind;
	Value (*call)(const Call *call);
} Function;

#define END_OF_FUNCTIONS                                                                           \
	{                                                                                              \
		.call = NULL                                                                               \
	}

/* NULL if there is no such function, or it does not take that many arguments. */
extern const Function *function_find(NameId name, int count);

/* Makes a list of its arguments. It has no name: the matcher puts it in a written list's place. */
extern const Function list_of_values;

/* Calls a function that is not a form. */
extern Value function_apply(Eval *eval, const Function *function, const Value *args, int count);

#endif
