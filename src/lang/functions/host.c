/* In HTCondor these read the user database and map files, and write the log. Here none exists. */
#include "lang/functions/call.h"
#include "lang/functions/tables.h"

static Value
user_home(const Call *call)
{
	Bytes otherwise = string_arg_or(call, 1, BYTES(""));

	if (call->count < 1 || call->count > 2)
		return abandon(call->eval);
	if (otherwise.length > 0)
		return string_value(otherwise);
	return call->args[0].type == VALUE_STRING ? UNDEFINED_VALUE : refuse(call->args[0]);
}

static Value
user_map(const Call *call)
{
	if (call->args[0].type == VALUE_ERROR || call->args[1].type == VALUE_ERROR)
		return ERROR_VALUE;
	return call->count == 4 ? call->args[3] : UNDEFINED_VALUE;
}

static Value
debug(const Call *call)
{
	return call->args[0];
}

const Function host_functions[] = {
	{NAME_userHome, 0, ANY_NUMBER, FUNCTION_PURE, user_home},
	{NAME_userMap, 2, 4, FUNCTION_PURE, user_map},
	{NAME_debug, 1, 1, FUNCTION_PURE, debug},
	END_OF_FUNCTIONS,
};
