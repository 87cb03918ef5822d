/* What functions share for taking arguments apart and for building results. */
#ifndef CLASSAD_FUNCTIONS_CALL_H
#define CLASSAD_FUNCTIONS_CALL_H

#include "lang/function.h"

static inline bool
any_arg_is(const Call *call, ValueType type)
{
	for (int i = 0; i < call->count; i++)
		if (call->args[i].type == type)
			return true;
	return false;
}

static inline bool
all_args_are(const Call *call, ValueType type)
{
	for (int i = 0; i < call->count; i++)
		if (call->args[i].type != type)
			return false;
	return true;
}

/* For a string that may be left out or undefined. */
static inline Bytes
string_arg_or(const Call *call, int index, Bytes otherwise)
{
	return index < call->count && call->args[index].type == VALUE_STRING
			   ? value_string(call->args[index])
			   : otherwise;
}

/* The result for an argument of the wrong type, where undefined is passed on. */
static inline Value
refuse(Value arg)
{
	return arg.type == VALUE_UNDEFINED ? arg : ERROR_VALUE;
}

/* The same for all the arguments, where an error among them outweighs undefined. */
static inline Value
refuse_args(const Call *call)
{
	return any_arg_is(call, VALUE_UNDEFINED) && !any_arg_is(call, VALUE_ERROR) ? UNDEFINED_VALUE
																			   : ERROR_VALUE;
}

/* The same, where undefined outweighs an error. */
static inline Value
refuse_args_mildly(const Call *call)
{
	return any_arg_is(call, VALUE_UNDEFINED) ? UNDEFINED_VALUE : ERROR_VALUE;
}

/* For the few bad arguments that end HTCondor's whole evaluation, as a cycle does. */
static inline Value
abandon(Eval *eval)
{
	return eval_fail(eval, FAILURE_CYCLE);
}

typedef struct Elements
{
	Eval *eval;
	const AdList *list;
	Nodes rest;
} Elements;

static inline Elements
elements_of(Eval *eval, Value list)
{
	return (Elements){eval, list.list, code_body(list.list->code)};
}

/* Evaluates the next element. False after the last, or once the evaluation has failed. */
static inline bool
next_element(Elements *elements, Value *value)
{
	Code code;

	if (!nodes_left(&elements->rest) || !eval_spend(elements->eval, 1))
		return false;
	code = nodes_take(&elements->rest);
	*value = op_is_literal(code_op(code)) ? literal_value(code)
										  : evaluate_element(elements->eval, elements->list, code);
	return true;
}

/* To make a string: initStringInfo(), add_text() for each piece, and then finish_text(). */
static inline bool
add_text(Eval *eval, StringInfo text, Bytes piece)
{
	if (text->len + piece.length >= CODE_MAX_SIZE)
		eval_fail(eval, FAILURE_LIMIT);
	if (!eval_spend_bytes(eval, piece.length))
		return false;
	buffer_append(text, piece);
	return true;
}

static inline Value
finish_text(Eval *eval, StringInfo text)
{
	Value string = eval_make_string(eval, bytes_of(text));

	pfree(text->data);
	return string;
}

/* Frees a string or list that will not be finished, and gives the result that takes its place. */
static inline Value
discard(StringInfo unfinished, Value result)
{
	pfree(unfinished->data);
	return result;
}

#endif
