/* Tests of a value's type, and conversions. */
#include <math.h>

#include "lang/functions/call.h"
#include "lang/functions/convert.h"
#include "lang/functions/tables.h"

static Value
is_type(const Call *call)
{
	static const NameId test_for[] = {
		[VALUE_UNDEFINED] = NAME_isUndefined, [VALUE_ERROR] = NAME_isError,
		[VALUE_BOOLEAN] = NAME_isBoolean,     [VALUE_INTEGER] = NAME_isInteger,
		[VALUE_REAL] = NAME_isReal,           [VALUE_STRING] = NAME_isString,
		[VALUE_ABSTIME] = NAME_isAbstime,     [VALUE_RELTIME] = NAME_isReltime,
		[VALUE_LIST] = NAME_isList,           [VALUE_AD] = NAME_isClassAd,
	};

	return boolean_value(test_for[call->args[0].type] == call->name);
}

static Value
as_integer(const Call *call)
{
	return to_integer(call->eval, call->args[0]);
}

static Value
as_real(const Call *call)
{
	return to_real(call->eval, call->args[0]);
}

static Value
as_string(const Call *call)
{
	return to_string(call->eval, call->args[0]);
}

static Value
as_boolean(const Call *call)
{
	Value value = call->args[0];

	if (value.type == VALUE_RELTIME)
		return boolean_value(trunc(value.real) != 0);
	if (value.type != VALUE_STRING)
		return truth_value(value_truth(value));
	if (bytes_equal_folded(value_string(value), BYTES("true")))
		return boolean_value(true);
	if (bytes_equal_folded(value_string(value), BYTES("false")))
		return boolean_value(false);
	return UNDEFINED_VALUE;
}

const Function type_functions[] = {
	{NAME_isUndefined, 1, 1, FUNCTION_PURE, is_type},
	{NAME_isError, 1, 1, FUNCTION_PURE, is_type},
	{NAME_isBoolean, 1, 1, FUNCTION_PURE, is_type},
	{NAME_isInteger, 1, 1, FUNCTION_PURE, is_type},
	{NAME_isReal, 1, 1, FUNCTION_PURE, is_type},
	{NAME_isString, 1, 1, FUNCTION_PURE, is_type},
	{NAME_isAbstime, 1, 1, FUNCTION_PURE, is_type},
	{NAME_isReltime, 1, 1, FUNCTION_PURE, is_type},
	{NAME_isList, 1, 1, FUNCTION_PURE, is_type},
	{NAME_isClassAd, 1, 1, FUNCTION_PURE, is_type},
	{NAME_int, 1, 1, FUNCTION_PURE, as_integer},
	{NAME_real, 1, 1, FUNCTION_PURE, as_real},
	{NAME_string, 1, 1, FUNCTION_PURE, as_string},
	{NAME_bool, 1, 1, FUNCTION_PURE, as_boolean},
	END_OF_FUNCTIONS,
};
