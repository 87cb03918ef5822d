/* Functions that print an expression, examine it, or evaluate it somewhere else. */
#include "lang/functions/call.h"
#include "lang/functions/convert.h"
#include "lang/functions/tables.h"
#include "lang/functions/unresolved.h"
#include "lang/parser.h"
#include "lang/regex.h"

#define STEPS_PER_PARSED_BYTE 4
#define TARGET_PREFIX BYTES("target.")

static bool
is_reference(Code code)
{
	return op_is_name(code_op(code)) || code_op(code) == OP_SELECT ||
		   code_op(code) == OP_ROOT_SELECT;
}

static bool
is_bound(Binding binding)
{
	return binding.code ||
		   (binding.value.type != VALUE_UNDEFINED && binding.value.type != VALUE_ERROR);
}

/* A reference that leads into a cycle is bound to nothing. */
static Binding
bind_argument(Eval *eval, Code reference)
{
	Binding binding = eval_bind(eval, reference);

	return eval->failure == FAILURE_NONE ? binding
										 : (Binding){.value = eval_recover(eval, ERROR_VALUE)};
}

static Value
evaluate_text(const Call *call)
{
	Eval *eval = call->eval;
	Value text = to_string(eval, call->args[0]);
	StringInfoData parsed;
	Source source;
	Code code;

	if (text.type != VALUE_STRING || !eval_spend(eval, (int64) text.length * STEPS_PER_PARSED_BYTE))
		return ERROR_VALUE;
	source = source_of(value_string(text), eval->environment.zone);
	initStringInfo(&parsed);
	if (!parse_expression(&source, &parsed))
		return discard(&parsed,
					   source.error.past_limit ? eval_fail(eval, FAILURE_LIMIT) : ERROR_VALUE);
	code = arena_copy(&eval->arena, parsed.data, parsed.len);
	pfree(parsed.data);
	return evaluate_reference(eval, eval->scope, code);
}

/* The whole reference is taken for a name in this very ad, so unparse(MY.a) finds nothing. */
static Value
unparse(const Call *call)
{
	Eval *eval = call->eval;
	Code reference = call->written.next;
	Value text =
		is_reference(reference) ? code_to_string(eval, reference, PRINT_INDENTED) : ERROR_VALUE;
	AdName name;
	Code code;

	if (text.type != VALUE_STRING)
		return ERROR_VALUE;
	name = name_from_text(value_string(text));
	code = eval->scope ? scope_find(eval, eval->scope, &name) : NULL;
	return code ? code_to_string(eval, code, PRINT_INDENTED) : string_value(BYTES(""));
}

static Bytes
without_target(Bytes name)
{
	int prefix = TARGET_PREFIX.length;

	if (bytes_start_folded(name, TARGET_PREFIX))
		return (Bytes){name.data + prefix, name.length - prefix};
	return name;
}

static Value
join_names(const TextMap *names)
{
	StringInfoData text;

	initStringInfo(&text);
	for (int i = 0; i < names->count; i++)
	{
		add_text(names->eval, &text, text.len > 0 ? BYTES(",") : BYTES(""));
		add_text(names->eval, &text, without_target(names->entries[i].key));
	}
	return finish_text(names->eval, &text);
}

static Value
search_names(const TextMap *names, Bytes pattern)
{
	Regex *regex = regex_open(names->eval, pattern, BYTES("i"));

	if (!regex)
		return ERROR_VALUE;
	for (int i = 0; i < names->count; i++)
		if (regex_search(names->eval, regex, without_target(names->entries[i].key), 0,
						 EMPTY_NOWHERE, NULL) == TRUTH_TRUE)
			return boolean_value(true);
	return boolean_value(false);
}

static Value
unresolved(const Call *call)
{
	Eval *eval = call->eval;
	Code reference = call->written.next;
	TextMap names = {.eval = eval, .ignores_case = true};
	Binding binding;
	Value pattern;

	if (!is_reference(reference))
		return ERROR_VALUE;
	binding = bind_argument(eval, reference);
	if (!is_bound(binding))
		return UNDEFINED_VALUE;
	if (!find_unresolved(&names, binding))
		names.count = 0;
	text_map_sort(&names);
	if (call->count == 1)
		return join_names(&names);
	pattern = evaluate(eval, code_end(reference));
	return pattern.type == VALUE_STRING ? search_names(&names, value_string(pattern))
										: abandon(eval);
}

/* A reference to an attribute stands for that attribute's expression, not for its value. */
static Binding
expression_argument(Eval *eval, Code argument)
{
	Binding binding = is_reference(argument) ? bind_argument(eval, argument) : (Binding){0};

	return is_bound(binding) ? binding : (Binding){.code = argument, .scope = eval->home};
}

/*
 * Unlike other nested ads, a context sends the names that it lacks on to the target. The value may
 * point into "context".
 */
static Value
evaluate_in_context(Eval *eval, Binding expression, Value ad, Scope *context)
{
	if (ad.type != VALUE_AD)
		return refuse(ad);
	if (!expression.code)
		return expression.value;
	*context = *ad.ad;
	context->target = scope_outermost(ad.ad)->target;
	return eval_recover(eval, evaluate_in(eval, context, expression.scope, expression.code));
}

static Value
in_each_context(const Call *call)
{
	Eval *eval = call->eval;
	bool counts = call->name == NAME_countMatches;
	Binding expression = expression_argument(eval, call->written.next);
	Value ads = eval_recover(eval, evaluate(eval, code_end(call->written.next)));
	StringInfoData results;
	int matches = 0;
	Value ad;

	if (ads.type != VALUE_LIST)
		return counts && ads.type == VALUE_UNDEFINED ? integer_value(0) : refuse(ads);
	if (!counts)
		initStringInfo(&results);
	for (Elements elements = elements_of(eval, ads); next_element(&elements, &ad);)
	{
		Scope context;
		Value result = evaluate_in_context(eval, expression, eval_recover(eval, ad), &context);

		if (counts)
			matches += value_truth(result) == TRUTH_TRUE;
		else
			eval_add_element(eval, &results, result);
	}
	return counts ? integer_value(matches) : eval_make_list(eval, &results);
}

const Function expression_functions[] = {
	{NAME_eval, 1, 1, FUNCTION_IMPURE, evaluate_text},
	{NAME_unparse, 1, 1, FUNCTION_FORM, unparse},
	{NAME_unresolved, 1, 2, FUNCTION_FORM, unresolved},
	{NAME_evalInEachContext, 2, 2, FUNCTION_FORM, in_each_context},
	{NAME_countMatches, 2, 2, FUNCTION_FORM, in_each_context},
	END_OF_FUNCTIONS,
};
