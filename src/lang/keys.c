#include "lang/keys.h"

#include "lang/hash.h"
#include "lang/host.h"
#include "lang/value.h"

/* In this order, "is there", "may be defined" and "may be true" each run from one code upward. */
typedef enum ValueCode
{
	CODE_UNDEFINED,
	CODE_ZERO,
	CODE_COMPUTED,
	FIRST_HASHED_CODE
} ValueCode;

static uint32
hashed_code(uint64 hash)
{
	return Max((uint32) hash, (uint32) FIRST_HASHED_CODE);
}

static uint32
number_code(double number)
{
	uint64 bits;

	memcpy(&bits, &number, sizeof(bits));
	return number == 0 ? CODE_ZERO : hashed_code(hash_word(0, bits));
}

static uint32
value_code(Code code)
{
	Value value;

	if (!op_is_literal(code_op(code)))
		return CODE_COMPUTED;
	value = literal_value(code);
	switch (value.type)
	{
		case VALUE_UNDEFINED:
			return CODE_UNDEFINED;
		case VALUE_STRING:
			return hashed_code(hash_folded(0, value_string(value)));
		case VALUE_RELTIME:
			return number_code(value.real);
		case VALUE_ERROR:
			return FIRST_HASHED_CODE;
		default:
			return number_code(value_number(value));
	}
}

static int64
make_key(const AdName *name, uint32 code)
{
	return (int64) (hash_folded(0, name->text) << 32 | code);
}

int64
attribute_key(const Attribute *attribute)
{
	return make_key(&attribute->name, value_code(attribute->value));
}

/* Each function that adds a test gives false, and adds nothing, if it has none to offer. */

static int
append_test(KeyCondition *condition, TestKind kind, int64 key)
{
	if (condition->count == condition->capacity)
	{
		condition->capacity *= 2;
		condition->tests = repalloc(condition->tests, condition->capacity * sizeof(KeyTest));
	}
	condition->tests[condition->count] = (KeyTest){kind, condition->count + 1, key};
	return condition->count++;
}

static bool
add_key(KeyCondition *condition, TestKind kind, const AdName *name, uint32 code)
{
	if (condition->key_count == MAX_CONDITION_KEYS)
		return false;
	append_test(condition, kind, make_key(name, code));
	condition->key_count++;
	return true;
}

typedef struct Group
{
	int start;
	int keys_before;
	bool has_gap; /* one of its parts had no test */
} Group;

static Group
begin_group(KeyCondition *condition, TestKind kind)
{
	host_poll();
	return (Group){append_test(condition, kind, 0), condition->key_count, false};
}

/* A gap only weakens TEST_ALL, but lets any ad through TEST_ANY. */
static bool
end_group(KeyCondition *condition, Group group)
{
	KeyTest *test = &condition->tests[group.start];

	test->end = condition->count;
	if (test->kind == TEST_ALL ? test->end > group.start + 1 : !group.has_gap)
		return true;
	condition->count = group.start;
	condition->key_count = group.keys_before;
	return false;
}

/* Whether it is "name" or "MY.name", and is undefined in an ad without that attribute. */
static bool
is_own_attribute(KeyCondition *condition, Code code, AdName *name)
{
	code = code_without_parentheses(code);
	if (code_op(code) == OP_SELECT)
	{
		Code scope = code_body(code).next;

		if (!op_is_name(code_op(scope)) || code_name(scope).id != NAME_MY)
			return false;
		condition->reads_my = true;
		code = code_end(scope);
	}
	if (!op_is_name(code_op(code)))
		return false;
	*name = code_name(code);
	return !name_is_scope(name->id) && name->id != NAME_CurrentTime;
}

static bool
add_from(KeyCondition *condition, Code reference, ValueCode lowest)
{
	AdName name;

	return is_own_attribute(condition, reference, &name) &&
		   add_key(condition, TEST_KEYS_FROM, &name, lowest);
}

static bool
add_one_of(KeyCondition *condition, Code reference, Nodes values)
{
	AdName name;
	Group group;

	if (!is_own_attribute(condition, reference, &name))
		return false;
	group = begin_group(condition, TEST_ANY);
	group.has_gap = !add_key(condition, TEST_KEY, &name, CODE_COMPUTED);
	while (nodes_left(&values) && !group.has_gap)
	{
		uint32 code = value_code(code_without_parentheses(nodes_take(&values)));

		group.has_gap = code == CODE_COMPUTED || code == CODE_UNDEFINED ||
						!add_key(condition, TEST_KEY, &name, code);
	}
	return end_group(condition, group);
}

static Nodes
only(Code code)
{
	return (Nodes){code, code_end(code)};
}

/* For a comparison that has found the reference equal to the other operand, or else unequal. */
static bool
add_comparison(KeyCondition *condition, Code reference, Code other, bool equal)
{
	if (equal)
		return add_one_of(condition, reference, only(other));
	return code_op(code_without_parentheses(other)) == OP_UNDEFINED &&
		   add_from(condition, reference, CODE_ZERO);
}

static bool
add_either_way(KeyCondition *condition, Nodes operands, bool equal)
{
	Code left = nodes_take(&operands);
	Code right = nodes_take(&operands);

	return !nodes_left(&operands) && (add_comparison(condition, left, right, equal) ||
									  add_comparison(condition, right, left, equal));
}

static bool
add_call(KeyCondition *condition, Nodes body, bool outcome)
{
	NameId function = code_name(nodes_take(&body)).id;
	int count = nodes_count(body);
	Code list;

	if (function == NAME_isUndefined && count == 1)
		return !outcome && add_from(condition, body.next, CODE_ZERO);
	if (function != NAME_member || count != 2 || !outcome)
		return false;
	list = code_without_parentheses(code_end(body.next));
	return code_op(list) == OP_LIST && add_one_of(condition, body.next, code_body(list));
}

static bool add_outcome(KeyCondition *condition, Code code, bool outcome);

static bool
add_each(KeyCondition *condition, TestKind kind, Nodes operands, bool outcome)
{
	Group group = begin_group(condition, kind);

	foreach_node_in (operand, operands)
		group.has_gap |= !add_outcome(condition, operand, outcome);
	return end_group(condition, group);
}

/* What must hold for the code to come out true, or false; undefined and error are neither. */
static bool
add_outcome(KeyCondition *condition, Code code, bool outcome)
{
	static const uint8 zero[] = {OP_FALSE, 0};
	Nodes body = code_body(code);

	switch (code_op(code))
	{
		case OP_PARENTHESES:
			return add_outcome(condition, body.next, outcome);
		case OP_NOT:
			return add_outcome(condition, body.next, !outcome);
		case OP_AND:
			return add_each(condition, outcome ? TEST_ALL : TEST_ANY, body, outcome);
		case OP_OR:
			return add_each(condition, outcome ? TEST_ANY : TEST_ALL, body, outcome);
		case OP_EQUAL:
		case OP_IS:
			return add_either_way(condition, body, outcome);
		case OP_NOT_EQUAL:
		case OP_ISNT:
			return add_either_way(condition, body, !outcome);
		case OP_CALL:
			return add_call(condition, body, outcome);
		default:
			return outcome ? add_from(condition, code, CODE_COMPUTED)
						   : add_one_of(condition, code, only(zero));
	}
}

static KeyCondition
empty_condition(void)
{
	const int capacity = 16;

	return (KeyCondition){.tests = palloc(capacity * sizeof(KeyTest)), .capacity = capacity};
}

KeyCondition
condition_for_constraint(Code constraint)
{
	KeyCondition condition = empty_condition();
	Group group = begin_group(&condition, TEST_ANY);
	AdName my = name_from_id(NAME_MY);

	group.has_gap = !add_outcome(&condition, constraint, true);
	/* In an ad with an attribute called MY, "MY.name" means something else. */
	if (condition.reads_my)
	{
		append_test(&condition, TEST_KEYS_FROM, make_key(&my, CODE_UNDEFINED));
		condition.key_count++;
	}
	end_group(&condition, group);
	return condition;
}

KeyCondition
condition_for_names(TestKind kind, const AdName *names, int count)
{
	KeyCondition condition = empty_condition();
	Group group = begin_group(&condition, kind);

	for (int i = 0; i < count && !group.has_gap; i++)
		group.has_gap = !add_key(&condition, TEST_KEYS_FROM, &names[i], CODE_UNDEFINED);
	end_group(&condition, group);
	return condition;
}

/* It visits every test, so that "found" keeps in step. */
static bool
passes(const KeyTest *tests, int index, const char **found)
{
	const KeyTest *test = &tests[index];
	bool all = true;
	bool any = false;

	if (test->kind >= TEST_KEY)
		return *(*found)++ != 0;
	for (int part = index + 1; part < test->end; part = tests[part].end)
	{
		bool passed = passes(tests, part, found);

		all &= passed;
		any |= passed;
	}
	return test->kind == TEST_ALL ? all : any;
}

bool
condition_admits(const KeyCondition *condition, const char *found)
{
	return condition->count == 0 || passes(condition->tests, 0, &found);
}
