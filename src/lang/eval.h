/* The evaluator. It is the specification of the language: the matcher is held to it. */
#ifndef CLASSAD_EVAL_H
#define CLASSAD_EVAL_H

#include "lang/arena.h"
#include "lang/host.h"
#include "lang/scope.h"

/* HTCondor's limit on references that are followed within one another. */
#define EVAL_MAX_REFERENCES 400

/* Operators and references within one another. This bounds the C stack. */
#define EVAL_MAX_DEPTH 3000

/* A step is one node, or BYTES_PER_STEP bytes read or made, so this bounds memory too. */
#define EVAL_MAX_STEPS 4000000
#define BYTES_PER_STEP 16

/* All that an expression can learn beyond its two ads. */
typedef struct Environment
{
	int64 now; /* seconds since 1970 */
	const Zone *zone;
	bool repeatable; /* random() is error */
} Environment;

/* Why an evaluation has ended early. Its result is then error, whatever isError() would say. */
typedef enum Failure
{
	FAILURE_NONE,
	FAILURE_CYCLE, /* past HTCondor's limit: a few constructs recover from this one */
	FAILURE_LIMIT  /* past one of ours */
} Failure;

struct Eval
{
	Environment environment;
	Arena arena; /* holds values until the next eval_begin() */

	const Scope *scope; /* where names are sought */
	const Scope *home;  /* where the code was written, which surrounds its nested ads */

	int references;
	int depth;
	int64 steps;
	int64 next_check;   /* of the limit, and for a cancel */
	int quick_searches; /* by regular expressions, which are not paid for in full */
	Failure failure;
	bool recovered; /* from a cycle, so the result depends on where the limit was met */
	bool used_random;
};

/* Starts an evaluation in this scope. An Eval is zeros but for its environment at first. */
extern void eval_begin(Eval *eval, const Scope *scope);

/* One whole evaluation. */
extern Value eval_expression(Eval *eval, const Scope *scope, Code code);

/* One whole evaluation of the ad's own attribute; undefined if it has none. */
extern Value eval_attribute(Eval *eval, const Scope *scope, NameId id);

/* Whether both Requirements are true, for scopes from scope_pair(). */
extern bool eval_match(Eval *eval, const Scope pair[2]);

/* The rest is for use within an evaluation. */

extern Value evaluate(Eval *eval, Code code);
extern Value evaluate_in(Eval *eval, const Scope *scope, const Scope *home, Code code);

/* As evaluate_in(), but counts toward EVAL_MAX_REFERENCES. */
extern Value evaluate_reference(Eval *eval, const Scope *scope, Code code);

/* An element of a list as functions evaluate it: in the caller's ad. */
extern Value evaluate_element(Eval *eval, const AdList *list, Code element);

/* What a reference (a name, "a.b" or ".b") stands for, without evaluating that. */
extern Binding eval_bind(Eval *eval, Code reference);

/* Turns the failure that a cycle caused into a plain error value. */
extern Value eval_recover(Eval *eval, Value value);

extern Value eval_fail(Eval *eval, Failure failure);
extern bool eval_check(Eval *eval);

/* Accounts for work, and polls the host. Once this is false, give up and return any value. */
static inline bool
eval_spend(Eval *eval, int64 steps)
{
	eval->steps += steps;
	return likely(eval->steps < eval->next_check) || eval_check(eval);
}

static inline bool
eval_spend_bytes(Eval *eval, int64 bytes)
{
	return eval_spend(eval, 1 + bytes / BYTES_PER_STEP);
}

/* A string with a copy of these bytes, which are paid for here. */
extern Value eval_make_string(Eval *eval, Bytes bytes);

/* To make a list: initStringInfo(), eval_add_element() for each, and then eval_make_list(). */
extern bool eval_add_element(Eval *eval, StringInfo elements, Value element);
extern Value eval_make_list(Eval *eval, StringInfo elements);

#endif
