#include "lang/functions/convert.h"

#include <errno.h>
#include <math.h>

#include "lang/functions/call.h"
#include "lang/time_text.h"

/* Digits take far longer to read and write than to copy. */
#define STEPS_PER_NUMBER 16
#define STEPS_PER_PRINTED_BYTE 4

Value
real_to_integer(double real)
{
	return FLOAT8_FITS_IN_INT64(real) ? integer_value((int64) real) : ERROR_VALUE;
}

/* The number that the text starts with. Wanted as an integer, plain digits are not rounded. */
static Value
read_number(Eval *eval, Bytes text, ValueType type)
{
	char *copy;
	char *real_end;
	char *integer_end;
	double real;
	int64 integer;

	if (!eval_spend(eval, STEPS_PER_NUMBER + text.length / 4))
		return ERROR_VALUE;
	copy = arena_alloc(&eval->arena, text.length + 1);
	memcpy(copy, text.data, text.length);
	copy[text.length] = '\0';

	real = strtod(copy, &real_end);
	if (real_end == copy)
		return ERROR_VALUE;
	if (type == VALUE_REAL)
		return real_value(real);
	errno = 0;
	integer = strtoll(copy, &integer_end, 10);
	return errno == 0 && integer_end == real_end ? integer_value(integer) : real_to_integer(real);
}

Value
to_integer(Eval *eval, Value value)
{
	switch (value.type)
	{
		case VALUE_BOOLEAN:
		case VALUE_INTEGER:
		case VALUE_ABSTIME:
			return integer_value(value.integer);
		case VALUE_REAL:
		case VALUE_RELTIME:
			return real_to_integer(value.real);
		case VALUE_STRING:
			return read_number(eval, value_string(value), VALUE_INTEGER);
		default:
			return refuse(value);
	}
}

Value
to_real(Eval *eval, Value value)
{
	if (value_is_number(value) || value.type == VALUE_ABSTIME)
		return real_value(value_number(value));
	if (value.type == VALUE_RELTIME)
		return real_value(trunc(value.real) + 0.0);
	if (value.type == VALUE_STRING)
		return read_number(eval, value_string(value), VALUE_REAL);
	return refuse(value);
}

Value
code_to_string(Eval *eval, Code code, PrintStyle style)
{
	StringInfoData text;

	if (!eval_spend(eval, (int64) code_bytes(code).length * STEPS_PER_PRINTED_BYTE))
		return ERROR_VALUE;
	initStringInfo(&text);
	print_code(&text, code, style);
	return finish_text(eval, &text);
}

static Value
integer_to_string(Eval *eval, int64 integer)
{
	char digits[sizeof("-9223372036854775808")];
	int length = snprintf(digits, sizeof(digits), INT64_FORMAT, integer);

	eval_spend(eval, STEPS_PER_NUMBER);
	return eval_make_string(eval, (Bytes){digits, length});
}

static Value
time_to_string(Eval *eval, Value time)
{
	StringInfoData text;

	if (time.type == VALUE_RELTIME)
		time.real = trunc(time.real);
	initStringInfo(&text);
	time_to_text(&text, time, false);
	eval_spend(eval, (int64) text.len * STEPS_PER_PRINTED_BYTE);
	return finish_text(eval, &text);
}

Value
to_string(Eval *eval, Value value)
{
	StringInfoData code;

	if (value.type == VALUE_STRING || value.type == VALUE_UNDEFINED || value.type == VALUE_ERROR)
		return value;
	if (value.type == VALUE_INTEGER)
		return integer_to_string(eval, value.integer);
	if (value.type == VALUE_ABSTIME || value.type == VALUE_RELTIME)
		return time_to_string(eval, value);
	initStringInfo(&code);
	code_write_value(&code, value);
	return discard(&code, code_to_string(eval, code_at(&code, 0), PRINT_HTCONDOR));
}
