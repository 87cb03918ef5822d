#include "lang/scope.h"

#include "lang/eval.h"

Code
scope_find(Eval *eval, const Scope *scope, const AdName *name)
{
	if (scope->stored)
	{
		/* Spares each "TARGET." a search. A watcher has to hear of it all the same. */
		if (name_is_scope(name->id) && !(scope->stored->header.flags & AD_HIDES_SCOPE_NAME) &&
			!scope->stored->watcher)
			return NULL;
		if (name->id == NOT_IN_DICTIONARY)
			eval->steps += name->text.length / BYTES_PER_STEP;
		return ad_find(scope->stored, name);
	}
	for (Nodes nodes = code_body(scope->code); nodes_left(&nodes);)
	{
		Attribute attribute = nodes_take_attribute(&nodes);

		if (!eval_spend_bytes(eval, Min(name->text.length, attribute.name.text.length)))
			break;
		if (name_equal(&attribute.name, name))
			return attribute.value;
	}
	return NULL;
}

const Scope *
scope_outermost(const Scope *scope)
{
	while (scope->parent)
		scope = scope->parent;
	return scope;
}

static Binding
bound_to_ad(const Scope *ad)
{
	return (Binding){.value = ad ? ad_value(ad) : UNDEFINED_VALUE};
}

static bool
is_ad_or_list(Code code)
{
	return code_op(code) == OP_AD || code_op(code) == OP_LIST;
}

static const Scope *
fence_around(Eval *eval, const Scope *scope)
{
	static const uint8 empty[] = {OP_AD, 0};
	Scope fence = {.code = empty, .parent = scope, .is_fence = true};

	eval_spend_bytes(eval, sizeof(fence));
	return arena_copy(&eval->arena, &fence, sizeof(fence));
}

Binding
scope_select(Eval *eval, const Scope *scope, const AdName *name)
{
	for (; scope; scope = scope->parent)
	{
		Code code = scope_find(eval, scope, name);

		if (code && unlikely(name_holds_closed_ads(name->id)) && is_ad_or_list(code))
			return (Binding){.code = code, .scope = fence_around(eval, scope)};
		if (code)
			return (Binding){.code = code, .scope = scope};
		if (scope->is_fence && !name_is_scope(name->id))
			break;

		switch (name->id)
		{
			case NAME_MY:
			case NAME_self:
				return bound_to_ad(scope);
			case NAME_parent:
				return bound_to_ad(scope->parent);
			case NAME_root:
			case NAME_toplevel:
				return bound_to_ad(scope_outermost(scope));
			case NAME_CurrentTime:
				return (Binding){.value = integer_value(eval->environment.now)};
			case NAME_TARGET:
			case NAME_other:
				if (!scope->parent)
					return bound_to_ad(scope->target);
				break;
			default:
				break;
		}
		eval->steps++;
	}
	return bound_to_ad(NULL);
}

Binding
scope_resolve(Eval *eval, const Scope *scope, const AdName *name)
{
	Binding binding = scope_select(eval, scope, name);

	if (binding.code || binding.value.type != VALUE_UNDEFINED || !scope)
		return binding;
	for (const Scope *around = scope->parent; around && scope->target; around = around->parent)
		if (around->is_fence)
			return binding;
	return scope_select(eval, scope->target, name);
}

void
scope_to_code(const Scope *scope, StringInfo out)
{
	if (scope->stored)
		ad_to_code(scope->stored, out);
	else
		buffer_append(out, code_bytes(scope->code));
}
