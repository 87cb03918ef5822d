/* Comparing strings in which runs of digits are numbers, so that "8.9" comes before "8.10". */
#include "lang/functions/call.h"
#include "lang/functions/convert.h"
#include "lang/functions/tables.h"

/* Signed, as in HTCondor on x86; zero past the end. */
static int
byte_at(Value text, int index)
{
	return index < text.length ? (int8) text.string[index] : 0;
}

static int
count_digits(Value text, int start)
{
	int end = start;

	while (is_digit(byte_at(text, end)))
		end++;
	return end - start;
}

static int
count_leading_zeros(Value text, int start)
{
	int end = start;

	while (byte_at(text, end) == '0' && is_digit(byte_at(text, end + 1)))
		end++;
	return end - start;
}

/* versioncmp() shows the very number, not only its sign. Leading zeros make a fraction. */
static int
version_order(Value a, Value b)
{
	int same = 0;
	int number;
	int by_byte;
	int a_zeros;
	int b_zeros;
	int by_length;

	while (same < Min(a.length, b.length) && a.string[same] == b.string[same])
		same++;
	by_byte = byte_at(a, same) - byte_at(b, same);
	for (number = same; number > 0 && is_digit(a.string[number - 1]);)
		number--;
	if (!is_digit(byte_at(a, number)) || !is_digit(byte_at(b, number)))
		return by_byte;

	a_zeros = count_leading_zeros(a, number);
	b_zeros = count_leading_zeros(b, number);
	if (a_zeros != b_zeros)
		return b_zeros - a_zeros;
	by_length = count_digits(a, number) - count_digits(b, number);
	return a_zeros == 0 && by_length != 0 ? by_length : by_byte;
}

static Value
compare_versions(const Call *call)
{
	Value left = to_string(call->eval, call->args[0]);
	Value right = to_string(call->eval, call->args[1]);
	int order;

	if (left.type != VALUE_STRING || right.type != VALUE_STRING)
		return refuse_args_mildly(call);
	order = version_order(left, right);
	switch (call->name)
	{
		case NAME_versionLT:
			return boolean_value(order < 0);
		case NAME_versionLE:
			return boolean_value(order <= 0);
		case NAME_versionGT:
			return boolean_value(order > 0);
		case NAME_versionGE:
			return boolean_value(order >= 0);
		case NAME_versionEQ:
			return boolean_value(order == 0);
		default:
			return integer_value(order);
	}
}

/* Only an undefined bound is passed on. */
static Value
in_range(const Call *call)
{
	Value version = to_string(call->eval, call->args[0]);
	Value least = to_string(call->eval, call->args[1]);
	Value most = to_string(call->eval, call->args[2]);

	if (least.type == VALUE_UNDEFINED || most.type == VALUE_UNDEFINED)
		return UNDEFINED_VALUE;
	if (version.type != VALUE_STRING || least.type != VALUE_STRING || most.type != VALUE_STRING)
		return ERROR_VALUE;
	return boolean_value(version_order(least, version) <= 0 && version_order(version, most) <= 0);
}

const Function version_functions[] = {
	{NAME_versioncmp, 2, 2, FUNCTION_PURE, compare_versions},
	{NAME_versionLT, 2, 2, FUNCTION_PURE, compare_versions},
	{NAME_versionLE, 2, 2, FUNCTION_PURE, compare_versions},
	{NAME_versionGT, 2, 2, FUNCTION_PURE, compare_versions},
	{NAME_versionGE, 2, 2, FUNCTION_PURE, compare_versions},
	{NAME_versionEQ, 2, 2, FUNCTION_PURE, compare_versions},
	{NAME_version_in_range, 3, 3, FUNCTION_PURE, in_range},
	END_OF_FUNCTIONS,
};
