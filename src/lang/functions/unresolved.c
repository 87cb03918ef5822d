#include "lang/functions/unresolved.h"

#include "lang/functions/call.h"
#include "lang/functions/convert.h"

static bool walk(TextMap *names, const Scope *scope, Code code);

static bool
add_name(TextMap *names, Value name)
{
	if (name.type == VALUE_STRING)
		text_map_add(names, value_string(name), value_string(name));
	return name.type == VALUE_STRING;
}

static Value
spelling(Eval *eval, const AdName *name)
{
	StringInfoData text;

	initStringInfo(&text);
	name_spell(&text, name);
	return finish_text(eval, &text);
}

/* A bare name is not sought in the target: that is what leaves it unresolved. */
static bool
walk_name(TextMap *names, const Scope *scope, Code name_node)
{
	AdName name = code_name(name_node);
	Binding binding = scope_select(names->eval, scope, &name);

	if (!binding.code && binding.value.type == VALUE_UNDEFINED)
		return add_name(names, spelling(names->eval, &name));
	return find_unresolved(names, binding);
}

static bool
walk_selection(TextMap *names, const Scope *scope, Code selection)
{
	Eval *eval = names->eval;
	Code operand = code_body(selection).next;
	Value ad = eval_recover(eval, evaluate_in(eval, scope, scope, operand));

	if (ad.type == VALUE_UNDEFINED)
		return add_name(names, code_to_string(eval, selection, PRINT_INDENTED));
	return ad.type == VALUE_AD && walk_name(names, ad.ad, code_end(operand));
}

/* Passes over the names of attributes and of functions. */
static bool
walk_children(TextMap *names, const Scope *scope, Code code)
{
	Nodes children = code_body(code);

	if (code_op(code) == OP_CALL)
		nodes_take(&children);
	while (nodes_left(&children))
	{
		if (code_op(code) == OP_AD)
			nodes_take(&children);
		if (!walk(names, scope, nodes_take(&children)))
			return false;
	}
	return true;
}

/* In a match the root lies outside both ads. */
static const Scope *
root_of(const Scope *scope)
{
	const Scope *root = scope ? scope_outermost(scope) : NULL;

	return root && !root->target ? root : NULL;
}

static bool
walk_node(TextMap *names, const Scope *scope, Code code)
{
	if (op_is_name(code_op(code)))
		return walk_name(names, scope, code);
	if (code_op(code) == OP_SELECT)
		return walk_selection(names, scope, code);
	if (code_op(code) == OP_ROOT_SELECT)
		return walk_name(names, root_of(scope), code_body(code).next);
	return op_is_literal(code_op(code)) || walk_children(names, scope, code);
}

static bool
walk(TextMap *names, const Scope *scope, Code code)
{
	Eval *eval = names->eval;
	bool ok;

	if (eval->depth >= EVAL_MAX_DEPTH)
		eval_fail(eval, FAILURE_LIMIT);
	if (!eval_spend(eval, 1))
		return false;
	eval->depth++;
	ok = walk_node(names, scope, code);
	eval->depth--;
	return ok;
}

/* A name such as MY stands for all that its ad needs. */
static bool
walk_ad(TextMap *names, const Scope *ad)
{
	StringInfoData code;
	bool ok;

	initStringInfo(&code);
	scope_to_code(ad, &code);
	ok = eval_spend(names->eval, code.len / 4) && walk(names, ad, code_at(&code, 0));
	pfree(code.data);
	return ok;
}

bool
find_unresolved(TextMap *names, Binding binding)
{
	Eval *eval = names->eval;
	bool ok = true;

	if (eval->references >= EVAL_MAX_REFERENCES)
	{
		eval->recovered = true;
		return false;
	}
	eval->references++;
	if (binding.code)
		ok = walk(names, binding.scope, binding.code);
	else if (binding.value.type == VALUE_AD)
		ok = walk_ad(names, binding.value.ad);
	eval->references--;
	return ok;
}
