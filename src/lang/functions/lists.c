/* Sizes of lists, searches in them, and sums over them. */
#include "lang/functions/call.h"
#include "lang/functions/tables.h"
#include "lang/operators.h"

static int
count_children(Eval *eval, Code code)
{
	int count = nodes_count(code_body(code));

	eval_spend(eval, count);
	return count;
}

static Value
size(const Call *call)
{
	Value value = call->args[0];
	StringInfoData ad;

	if (value.type == VALUE_STRING)
		return integer_value(value.length);
	if (value.type == VALUE_LIST)
		return integer_value(count_children(call->eval, value.list->code));
	if (value.type != VALUE_AD)
		return refuse(value);
	initStringInfo(&ad);
	scope_to_code(value.ad, &ad);
	eval_spend(call->eval, ad.len / 4);
	return discard(&ad, integer_value(count_children(call->eval, code_at(&ad, 0)) / 2));
}

static bool
holds(Eval *eval, Op op, Value left, Value right)
{
	return value_truth(apply_binary(eval, op, left, right)) == TRUTH_TRUE;
}

static Value
member(const Call *call)
{
	Op op = call->name == NAME_member ? OP_EQUAL : OP_IS;
	Value sought = call->args[0];
	Value list = call->args[1];
	Value element;

	if (list.type == VALUE_UNDEFINED || (op == OP_EQUAL && sought.type == VALUE_UNDEFINED))
		return UNDEFINED_VALUE;
	if (list.type != VALUE_LIST || sought.type == VALUE_LIST || sought.type == VALUE_AD ||
		(op == OP_EQUAL && sought.type == VALUE_ERROR))
		return ERROR_VALUE;
	for (Elements elements = elements_of(call->eval, list); next_element(&elements, &element);)
		if (holds(call->eval, op, element, sought))
			return boolean_value(true);
	return boolean_value(false);
}

/* As with a sum, one real makes the least or the greatest a real. */
static Value
combine(const Call *call, Value so_far, Value number)
{
	Op beats = call->name == NAME_min ? OP_LESS : OP_GREATER;
	Value best;

	if (call->name == NAME_sum || call->name == NAME_avg)
		return apply_binary(call->eval, OP_ADD, so_far, number);
	best = holds(call->eval, beats, number, so_far) ? number : so_far;
	if (so_far.type == VALUE_REAL || number.type == VALUE_REAL)
		return real_value(value_number(best));
	return integer_value(best.integer);
}

/* Skips undefined elements. */
static Value
aggregate(const Call *call)
{
	Value list = call->args[0];
	Value result =
		call->name == NAME_sum || call->name == NAME_avg ? integer_value(0) : UNDEFINED_VALUE;
	Value element;
	int count = 0;

	if (list.type != VALUE_LIST)
		return refuse(list);
	for (Elements elements = elements_of(call->eval, list); next_element(&elements, &element);)
	{
		if (value_is_number(element))
			result = count++ == 0 ? element : combine(call, result, element);
		else if (element.type != VALUE_UNDEFINED)
			return ERROR_VALUE;
	}
	if (call->name == NAME_avg && count > 0)
		return apply_binary(call->eval, OP_DIVIDE, result, real_value(count));
	return result;
}

/* OP_ERROR if there is none. Identity goes by its words only. */
static Op
comparison_named(Bytes symbol)
{
	for (Op op = OP_IS; op <= OP_GREATER_OR_EQUAL; op++)
	{
		const char *known = op == OP_IS     ? "is"
							: op == OP_ISNT ? "isnt"
											: operator_syntax[op].symbol;

		if (bytes_equal(symbol, bytes_of_string(known)))
			return op;
	}
	return OP_ERROR;
}

/* A comparison that is undefined counts as false. */
static Value
compare_each(const Call *call)
{
	bool any = call->name == NAME_anyCompare;
	Value list = call->args[1];
	Value element;
	Op op;

	if (call->args[0].type != VALUE_STRING)
		return refuse(call->args[0]);
	op = comparison_named(value_string(call->args[0]));
	if (op == OP_ERROR)
		return ERROR_VALUE;
	if (list.type != VALUE_LIST)
		return refuse(list);
	for (Elements elements = elements_of(call->eval, list); next_element(&elements, &element);)
	{
		Truth truth = value_truth(apply_binary(call->eval, op, element, call->args[2]));

		if (truth == TRUTH_ERROR)
			return ERROR_VALUE;
		if ((truth == TRUTH_TRUE) == any)
			return boolean_value(any);
	}
	return boolean_value(!any);
}

static Value
make_list(const Call *call)
{
	StringInfoData elements;

	initStringInfo(&elements);
	for (int i = 0; i < call->count; i++)
		if (!eval_add_element(call->eval, &elements, call->args[i]))
			break;
	return eval_make_list(call->eval, &elements);
}

const Function list_of_values = {NOT_IN_DICTIONARY, 0, ANY_NUMBER, FUNCTION_PURE, make_list};

const Function list_functions[] = {
	{NAME_Size, 1, 1, FUNCTION_PURE, size},
	{NAME_member, 2, 2, FUNCTION_OF_ELEMENTS, member},
	{NAME_identicalMember, 2, 2, FUNCTION_OF_ELEMENTS, member},
	{NAME_sum, 1, 1, FUNCTION_OF_ELEMENTS, aggregate},
	{NAME_avg, 1, 1, FUNCTION_OF_ELEMENTS, aggregate},
	{NAME_min, 1, 1, FUNCTION_OF_ELEMENTS, aggregate},
	{NAME_max, 1, 1, FUNCTION_OF_ELEMENTS, aggregate},
	{NAME_anyCompare, 3, 3, FUNCTION_OF_ELEMENTS, compare_each},
	{NAME_allCompare, 3, 3, FUNCTION_OF_ELEMENTS, compare_each},
	END_OF_FUNCTIONS,
};
