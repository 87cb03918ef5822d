/*
 * Evaluates code where it lies.
 *
 * Errors are values, and flow through operators as the language says. A failure is something
 * else: once eval->failure is set, every evaluate() returns at once, and the result is error.
 */
#include "lang/eval.h"

#include "lang/function.h"
#include "lang/operators.h"

#define STEPS_PER_POLL 4096
#define USUAL_ARGUMENT_COUNT 4

void
eval_begin(Eval *eval, const Scope *scope)
{
	arena_reset(&eval->arena);
	eval->scope = eval->home = scope;
	eval->references = eval->depth = eval->quick_searches = 0;
	eval->steps = 0;
	eval->next_check = STEPS_PER_POLL;
	eval->failure = FAILURE_NONE;
	eval->recovered = eval->used_random = false;
}

Value
eval_fail(Eval *eval, Failure failure)
{
	eval->failure = Max(eval->failure, failure);
	eval->next_check = 0;
	return ERROR_VALUE;
}

Value
eval_recover(Eval *eval, Value value)
{
	if (eval->failure != FAILURE_CYCLE)
		return value;
	eval->failure = FAILURE_NONE;
	eval->recovered = true;
	return ERROR_VALUE;
}

bool
eval_check(Eval *eval)
{
	host_poll();
	if (eval->steps >= EVAL_MAX_STEPS)
		eval_fail(eval, FAILURE_LIMIT);
	if (eval->failure != FAILURE_NONE)
		return false;
	eval->next_check = Min(eval->steps + STEPS_PER_POLL, EVAL_MAX_STEPS);
	return true;
}

Value
eval_make_string(Eval *eval, Bytes bytes)
{
	if (bytes.length >= CODE_MAX_SIZE)
		return eval_fail(eval, FAILURE_LIMIT);
	if (!eval_spend_bytes(eval, bytes.length))
		return ERROR_VALUE;
	return string_value(arena_bytes(&eval->arena, bytes));
}

bool
eval_add_element(Eval *eval, StringInfo elements, Value element)
{
	int start = elements->len;

	code_write_value(elements, element);
	if (elements->len >= CODE_MAX_SIZE)
		eval_fail(eval, FAILURE_LIMIT);
	return eval_spend_bytes(eval, elements->len - start);
}

static Value
list_at(Eval *eval, Code code, const Scope *home)
{
	AdList list = {code, home};

	return list_value(arena_copy(&eval->arena, &list, sizeof(list)));
}

Value
eval_make_list(Eval *eval, StringInfo elements)
{
	Value list = ERROR_VALUE;

	code_wrap(elements, 0, OP_LIST);
	if (!code_within_limits(code_at(elements, 0)))
		eval_fail(eval, FAILURE_LIMIT);
	if (eval->failure == FAILURE_NONE)
		list = list_at(eval, arena_copy(&eval->arena, elements->data, elements->len), NULL);
	pfree(elements->data);
	return list;
}

Value
evaluate_in(Eval *eval, const Scope *scope, const Scope *home, Code code)
{
	const Scope *callers_scope = eval->scope;
	const Scope *callers_home = eval->home;
	Value value;

	eval->scope = scope;
	eval->home = home;
	value = evaluate(eval, code);
	eval->scope = callers_scope;
	eval->home = callers_home;
	return value;
}

Value
evaluate_reference(Eval *eval, const Scope *scope, Code code)
{
	Value value;

	if (eval->references >= EVAL_MAX_REFERENCES)
		return eval_fail(eval, FAILURE_CYCLE);
	if (op_is_literal(code_op(code)))
		return literal_value(code);
	eval->references++;
	value = evaluate_in(eval, scope, scope, code);
	eval->references--;
	return value;
}

Value
evaluate_element(Eval *eval, const AdList *list, Code element)
{
	return evaluate_in(eval, eval->scope, list->home, element);
}

static Value
follow(Eval *eval, Binding binding)
{
	return binding.code ? evaluate_reference(eval, binding.scope, binding.code) : binding.value;
}

static Binding select_from(Eval *eval, Value operand, const AdName *name);

static Value
select_from_each(Eval *eval, const AdList *list, const AdName *name)
{
	StringInfoData selected;

	if (eval->depth >= EVAL_MAX_DEPTH)
		return eval_fail(eval, FAILURE_LIMIT);
	eval->depth++;
	initStringInfo(&selected);
	foreach_node_in (element, code_body(list->code))
	{
		Binding binding = select_from(eval, evaluate_element(eval, list, element), name);

		if (!eval_add_element(eval, &selected, follow(eval, binding)))
			break;
	}
	eval->depth--;
	return eval_make_list(eval, &selected);
}

static Binding
select_from(Eval *eval, Value operand, const AdName *name)
{
	if (operand.type == VALUE_AD)
		return scope_select(eval, operand.ad, name);
	if (operand.type == VALUE_LIST)
		return (Binding){.value = select_from_each(eval, operand.list, name)};
	return (Binding){.value = operand.type == VALUE_UNDEFINED ? operand : ERROR_VALUE};
}

/* In a match HTCondor's root lies outside both ads, so nothing is found there. */
static Binding
select_from_root(Eval *eval, const AdName *name)
{
	const Scope *root = eval->scope ? scope_outermost(eval->scope) : NULL;

	if (root && root->target && name->id != NAME_CurrentTime)
		root = NULL;
	return scope_select(eval, root, name);
}

Binding
eval_bind(Eval *eval, Code reference)
{
	Code first = code_body(reference).next;
	AdName name;

	if (op_is_name(code_op(reference)))
	{
		name = code_name(reference);
		return scope_resolve(eval, eval->scope, &name);
	}
	if (code_op(reference) == OP_ROOT_SELECT)
	{
		name = code_name(first);
		return select_from_root(eval, &name);
	}
	name = code_name(code_end(first));
	return select_from(eval, evaluate(eval, first), &name);
}

static Value
evaluate_nested_ad(Eval *eval, Code code)
{
	Scope nested = {.code = code, .parent = eval->home};

	eval_spend_bytes(eval, sizeof(nested));
	return ad_value(arena_copy(&eval->arena, &nested, sizeof(nested)));
}

static Value
evaluate_conditional(Eval *eval, Code condition)
{
	Truth truth = value_truth(evaluate(eval, condition));
	Code then = code_end(condition);

	if (truth > TRUTH_TRUE)
		return truth_value(truth);
	return evaluate(eval, truth == TRUTH_TRUE ? then : code_end(then));
}

static pg_noinline Value
evaluate_call(Eval *eval, Nodes body)
{
	NameId name = code_name(nodes_take(&body)).id;
	int count = nodes_count(body);
	const Function *function;
	Value usual[USUAL_ARGUMENT_COUNT];
	Value *args = usual;

	if (name == NAME_ifThenElse && count == 3)
		return evaluate_conditional(eval, body.next);
	function = function_find(name, count);
	if (!eval_spend(eval, count) || !function)
		return ERROR_VALUE;
	if (function->kind == FUNCTION_FORM)
		return function->call(&(Call){.eval = eval, .name = name, .count = count, .written = body});

	if (count > USUAL_ARGUMENT_COUNT)
		args = arena_alloc(&eval->arena, count * sizeof(Value));
	for (int i = 0; i < count; i++)
		args[i] = evaluate(eval, nodes_take(&body));
	if (eval->failure != FAILURE_NONE)
		return ERROR_VALUE;
	return function_apply(eval, function, args, count);
}

static Value
evaluate_binary(Eval *eval, Op op, Nodes operands)
{
	Value left = evaluate(eval, nodes_take(&operands));

	while (nodes_left(&operands) && !short_circuits(op, &left) && eval->failure == FAILURE_NONE)
		left = apply_binary(eval, op, left, evaluate(eval, nodes_take(&operands)));
	return left;
}

static Value
evaluate_node(Eval *eval, Code code)
{
	Op op = code_op(code);

	if (op_is_binary(op))
		return evaluate_binary(eval, op, code_body(code));
	if (op_is_unary(op))
		return apply_unary(op, evaluate(eval, code_body(code).next));
	switch (op)
	{
		case OP_LIST:
			return list_at(eval, code, eval->home);
		case OP_AD:
			return evaluate_nested_ad(eval, code);
		case OP_CALL:
			return evaluate_call(eval, code_body(code));
		case OP_CONDITIONAL:
			return evaluate_conditional(eval, code_body(code).next);
		default:
			return follow(eval, eval_bind(eval, code));
	}
}

Value
evaluate(Eval *eval, Code code)
{
	Value value;

	if (!eval_spend(eval, 1))
		return ERROR_VALUE;
	if (op_is_literal(code_op(code)))
		return literal_value(code);
	if (eval->depth >= EVAL_MAX_DEPTH)
		return eval_fail(eval, FAILURE_LIMIT);
	eval->depth++;
	value = evaluate_node(eval, code);
	eval->depth--;
	return value;
}

Value
eval_expression(Eval *eval, const Scope *scope, Code code)
{
	Value value;

	eval_begin(eval, scope);
	value = evaluate(eval, code);
	return eval->failure == FAILURE_NONE ? value : ERROR_VALUE;
}

Value
eval_attribute(Eval *eval, const Scope *scope, NameId id)
{
	AdName name = name_from_id(id);
	Code code = scope_find(eval, scope, &name);

	return eval_expression(eval, scope, code ? code : undefined_code);
}

bool
eval_match(Eval *eval, const Scope pair[2])
{
	return value_truth(eval_attribute(eval, &pair[0], NAME_Requirements)) == TRUTH_TRUE &&
		   value_truth(eval_attribute(eval, &pair[1], NAME_Requirements)) == TRUTH_TRUE;
}
