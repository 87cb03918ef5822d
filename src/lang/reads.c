#include "lang/reads.h"

#include "lang/ad_format.h"
#include "lang/host.h"
#include "lang/value.h"

typedef struct OwnAttribute
{
	Attribute attribute;
	bool reached;
} OwnAttribute;

typedef struct Search
{
	OnRead on_read;
	void *context;
	ReadSide unknown_side; /* of a bare name that is not among "own" */
	OwnAttribute *own;
	int own_count;
	Code *waiting; /* a queue rather than recursion, since references may nest without limit */
	int waiting_count;
} Search;

/* The nested ads around a node, from the innermost. */
typedef struct Nest
{
	Code ad;
	const struct Nest *outer;
} Nest;

static int
compare_with_own(const void *name, const void *own)
{
	return name_compare(name, &((const OwnAttribute *) own)->attribute.name);
}

static OwnAttribute *
find_own(const Search *search, const AdName *name)
{
	return bsearch(name, search->own, search->own_count, sizeof(OwnAttribute), compare_with_own);
}

static bool
nest_has(const Nest *nest, const AdName *name)
{
	for (; nest; nest = nest->outer)
		for (Nodes body = code_body(nest->ad); nodes_left(&body);)
		{
			Attribute attribute = nodes_take_attribute(&body);

			if (name_equal(&attribute.name, name))
				return true;
		}
	return false;
}

/* A name that is sought in the nested ads, then in the ad itself, and last on this side. */
static void
read_name(Search *search, const Nest *nest, const AdName *name, ReadSide last_side)
{
	OwnAttribute *own = find_own(search, name);

	if (nest_has(nest, name))
		return;
	if (!own && !name_is_scope(name->id) && name->id != NAME_CurrentTime)
		search->on_read(search->context, last_side, name);
	if (own && !own->reached)
	{
		own->reached = true;
		search->waiting[search->waiting_count++] = own->attribute.value;
		search->on_read(search->context, READ_MY, &own->attribute.name);
	}
}

/* For "scope.name" and "scope["name"]". False if it is not one of the built-in scopes. */
static bool
read_in_scope(Search *search, const Nest *nest, Code scope, const AdName *name)
{
	AdName scope_name;

	scope = code_without_parentheses(scope);
	if (!op_is_name(code_op(scope)))
		return false;
	scope_name = code_name(scope);
	if (!name_is_scope(scope_name.id) || nest_has(nest, &scope_name) ||
		find_own(search, &scope_name))
		return false;

	if (scope_name.id == NAME_TARGET || scope_name.id == NAME_other)
		search->on_read(search->context, READ_TARGET, name);
	else if (scope_name.id == NAME_MY || scope_name.id == NAME_self)
		read_name(search, nest, name, READ_MY);
	else
		read_name(search, scope_name.id == NAME_parent && nest ? nest->outer : NULL, name, READ_MY);
	return true;
}

static bool
read_subscript(Search *search, const Nest *nest, Nodes operands)
{
	Code scope = nodes_take(&operands);
	AdName name;

	if (code_op(operands.next) != OP_STRING)
		return false;
	name = name_from_text(value_string(literal_value(operands.next)));
	return read_in_scope(search, nest, scope, &name);
}

static void
walk(Search *search, const Nest *nest, Code code)
{
	Op op = code_op(code);
	Nodes body = code_body(code);
	AdName name;

	host_poll();
	if (op_is_name(op))
	{
		name = code_name(code);
		read_name(search, nest, &name, nest ? READ_MY : search->unknown_side);
	}
	else if (op == OP_ROOT_SELECT)
	{
		name = code_name(body.next);
		read_name(search, NULL, &name, READ_MY);
	}
	else if (op == OP_SELECT)
	{
		name = code_name(code_end(body.next));
		if (!read_in_scope(search, nest, body.next, &name))
			walk(search, nest, body.next);
	}
	else if (op == OP_AD)
		while (nodes_left(&body))
			walk(search, &(Nest){code, nest}, nodes_take_attribute(&body).value);
	else if (op_is_compound(op))
	{
		if (op == OP_CALL || (op == OP_SUBSCRIPT && read_subscript(search, nest, body)))
			nodes_take(&body);
		while (nodes_left(&body))
			walk(search, nest, nodes_take(&body));
	}
}

void
find_reads(Code code, Code my, OnRead on_read, void *context)
{
	Nodes body = my ? code_body(my) : (Nodes){0};
	int count = nodes_count(body) / 2;
	Search search = {.on_read = on_read,
					 .context = context,
					 .unknown_side = my ? READ_TARGET : READ_EITHER,
					 .own = palloc(count * sizeof(OwnAttribute)),
					 .own_count = count,
					 .waiting = palloc(count * sizeof(Code))};

	for (int i = 0; i < count; i++)
		search.own[i] = (OwnAttribute){nodes_take_attribute(&body), false};
	walk(&search, NULL, code);
	for (int i = 0; i < search.waiting_count; i++)
		walk(&search, NULL, search.waiting[i]);
}
