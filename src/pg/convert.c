#include "pg/convert.h"

#include <math.h>

#include "utils/timestamp.h"

bool
value_to_expr(Value value, Datum *result)
{
	*result = value_datum(value);
	return true;
}

bool
value_to_bool(Value value, Datum *result)
{
	*result = BoolGetDatum(value_truth(value) == TRUTH_TRUE);
	return value_is_number(value);
}

/* A time is its seconds. */
static Value
as_number(Value value)
{
	if (value.type == VALUE_ABSTIME)
		return integer_value(value.integer);
	return value.type == VALUE_RELTIME ? real_value(value.real) : value;
}

bool
value_to_int(Value value, Datum *result)
{
	value = as_number(value);
	if (value.type == VALUE_REAL && FLOAT8_FITS_IN_INT64(value.real))
		value = integer_value((int64) value.real);
	*result = Int64GetDatum(value.integer);
	return value.type == VALUE_INTEGER || value.type == VALUE_BOOLEAN;
}

bool
value_to_real(Value value, Datum *result)
{
	value = as_number(value);
	*result = Float8GetDatum(value_number(value));
	return value_is_number(value);
}

bool
value_to_text(Value value, Datum *result)
{
	if (value.type == VALUE_UNDEFINED || value.type == VALUE_ERROR)
		return false;
	*result = value.type == VALUE_STRING ? text_datum(value_string(value))
										 : code_text_datum(expr_code(value_datum(value)));
	return true;
}

bool
value_to_timestamp(Value value, Datum *result)
{
	double microseconds;

	if (value.type != VALUE_INTEGER && value.type != VALUE_REAL && value.type != VALUE_ABSTIME)
		return false;
	microseconds = rint((value_number(as_number(value)) - (double) timestamptz_to_time_t(0)) * 1e6);
	if (!FLOAT8_FITS_IN_INT64(microseconds) || !IS_VALID_TIMESTAMP((int64) microseconds))
		return false;
	*result = TimestampTzGetDatum((int64) microseconds);
	return true;
}
