/* Lists that are written as one delimited string. Each function has its own default delimiters. */
#include <math.h>

#include "lang/functions/call.h"
#include "lang/functions/convert.h"
#include "lang/functions/items.h"
#include "lang/functions/tables.h"
#include "lang/functions/text_map.h"

static Items
only_list(const Call *call)
{
	return items_of(call->eval, value_string(call->args[0]),
					string_arg_or(call, 1, USUAL_DELIMITERS));
}

static Value
count_items(const Call *call)
{
	int count = 0;
	Bytes item;

	if (!all_args_are(call, VALUE_STRING))
		return ERROR_VALUE;
	for (Items items = only_list(call); next_item(&items, &item);)
		count++;
	return integer_value(count);
}

static bool
looks_whole(Bytes item)
{
	for (int i = 0; i < item.length; i++)
		if (!is_digit(item.data[i]) && item.data[i] != '+' && item.data[i] != '-')
			return false;
	return true;
}

/* Kept in both types, since any item can make the result a real. */
typedef struct Summary
{
	int count;
	double real;
	int64 integer;
	bool all_whole;
} Summary;

static void
add_to_summary(Summary *summary, NameId function, double real, int64 integer)
{
	bool first = summary->count++ == 0;

	if (function == NAME_stringListMin)
	{
		summary->real = first ? real : fmin(summary->real, real);
		summary->integer = first ? integer : Min(summary->integer, integer);
	}
	else if (function == NAME_stringListMax)
	{
		summary->real = first ? real : fmax(summary->real, real);
		summary->integer = first ? integer : Max(summary->integer, integer);
	}
	else
	{
		summary->real += real;
		summary->integer = (int64) ((uint64) summary->integer + integer);
	}
}

static Value
summarize(const Call *call)
{
	bool adds = call->name == NAME_stringListSum || call->name == NAME_stringListAvg;
	Summary summary = {.all_whole = true};
	int divisor;
	Bytes item;

	if (!all_args_are(call, VALUE_STRING))
		return ERROR_VALUE;
	for (Items items = only_list(call); next_item(&items, &item);)
	{
		Value real = to_real(call->eval, string_value(item));
		Value integer =
			looks_whole(item) ? to_integer(call->eval, string_value(item)) : ERROR_VALUE;

		if (real.type != VALUE_REAL)
			return ERROR_VALUE;
		summary.all_whole &= integer.type == VALUE_INTEGER;
		add_to_summary(&summary, call->name, real.real, integer.integer);
	}
	if (summary.count == 0)
		return adds ? real_value(0) : UNDEFINED_VALUE;
	divisor = call->name == NAME_stringListAvg ? summary.count : 1;
	return summary.all_whole ? integer_value(summary.integer / divisor)
							 : real_value(summary.real / divisor);
}

static bool
has_item(Items items, Bytes sought, bool ignores_case)
{
	Bytes item;

	/* Mostly it is not there at all, and that is quicker to see than the items are. */
	if (!ignores_case && !memmem(items.at, items.end - items.at, sought.data, sought.length))
		return false;
	while (next_item(&items, &item))
		if (ignores_case ? bytes_equal_folded(item, sought) : bytes_equal(item, sought))
			return true;
	return false;
}

/* Whether some item of "sought" is among the items of "list", or else whether some is not. */
static bool
any_item_is(bool present, Items sought, Items list, bool ignores_case)
{
	TextMap set = {.eval = list.eval, .ignores_case = ignores_case};
	Bytes item;

	while (next_item(&list, &item))
		text_map_add(&set, item, item);
	while (next_item(&sought, &item))
		if (text_map_has(&set, item) == present)
			return true;
	return false;
}

/* One undefined string counts as empty. */
static Value
contains(const Call *call)
{
	bool ignores_case =
		call->name == NAME_stringListIMember || call->name == NAME_stringListISubsetMatch;
	Bytes sought = string_arg_or(call, 0, BYTES(""));
	Bytes delimiters = string_arg_or(call, 2, BYTES(", \t\r\n"));
	Items list = items_of(call->eval, string_arg_or(call, 1, BYTES("")), delimiters);

	for (int i = 0; i < call->count; i++)
		if (call->args[i].type != VALUE_STRING && call->args[i].type != VALUE_UNDEFINED)
			return ERROR_VALUE;
	if (call->args[0].type == VALUE_UNDEFINED && call->args[1].type == VALUE_UNDEFINED)
		return UNDEFINED_VALUE;
	if (call->name == NAME_stringListMember || call->name == NAME_stringListIMember)
		return boolean_value(has_item(list, sought, ignores_case));
	return boolean_value(
		!any_item_is(false, items_of(call->eval, sought, delimiters), list, ignores_case));
}

/* Unlike the others, this keeps white space that is no delimiter. */
static Value
intersect(const Call *call)
{
	Bytes delimiters = string_arg_or(call, 2, BYTES(""));
	Items lists[2];

	if (!all_args_are(call, VALUE_STRING))
		return refuse_args(call);
	for (int i = 0; i < 2; i++)
	{
		lists[i] = items_of(call->eval, value_string(call->args[i]),
							delimiters.length > 0 ? delimiters : USUAL_DELIMITERS);
		lists[i].trims = false;
	}
	return boolean_value(any_item_is(true, lists[0], lists[1], false));
}

const Function string_list_functions[] = {
	{NAME_stringListSize, 1, 2, FUNCTION_PURE, count_items},
	{NAME_stringListSum, 1, 2, FUNCTION_PURE, summarize},
	{NAME_stringListAvg, 1, 2, FUNCTION_PURE, summarize},
	{NAME_stringListMin, 1, 2, FUNCTION_PURE, summarize},
	{NAME_stringListMax, 1, 2, FUNCTION_PURE, summarize},
	{NAME_stringListMember, 2, 3, FUNCTION_PURE, contains},
	{NAME_stringListIMember, 2, 3, FUNCTION_PURE, contains},
	{NAME_stringListSubsetMatch, 2, 3, FUNCTION_PURE, contains},
	{NAME_stringListISubsetMatch, 2, 3, FUNCTION_PURE, contains},
	{NAME_stringListsIntersect, 2, 3, FUNCTION_PURE, intersect},
	END_OF_FUNCTIONS,
};
