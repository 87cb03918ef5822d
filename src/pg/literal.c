#include "pg/literal.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "common/shortest_dec.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"
#include "utils/typcache.h"

#include "pg/compat.h"

static Bytes
text_of(SqlValue value)
{
	Oid output;
	bool is_varlena;

	if (value.type == TEXTOID || value.type == VARCHAROID)
		return datum_bytes(value.datum);
	getTypeOutputInfo(value.type, &output, &is_varlena);
	return bytes_of_string(OidOutputFunctionCall(output, value.datum));
}

void
write_attribute_name(StringInfo out, SqlValue name)
{
	AdName parsed;

	if (name.is_null)
		ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
				errmsg("the name of an attribute must not be NULL"));
	parsed = name_from_text(text_of(name));
	if (parsed.text.length == 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("the name of an attribute must not be empty"));
	code_write_name(out, &parsed);
}

/* By way of its digits, so that 0.1 does not become 0.10000000149. */
static Value
float4_value(float4 number)
{
	char digits[FLOAT_SHORTEST_DECIMAL_LEN];

	float_to_shortest_decimal_buf(number, digits);
	return real_value(strtod(digits, NULL));
}

/* As in the language, 2 is an integer and 2.0 is a real. */
static Value
numeric_value(Datum numeric)
{
	char *digits = DatumGetCString(DirectFunctionCall1(numeric_out, numeric));
	char *end;
	int64 integer;

	errno = 0;
	integer = strtoll(digits, &end, 10);
	return errno == 0 && *end == '\0' ? integer_value(integer) : real_value(strtod(digits, NULL));
}

static Value
seconds_value(double seconds)
{
	bool is_whole = FLOAT8_FITS_IN_INT64(seconds) && seconds == floor(seconds);

	return is_whole ? integer_value((int64) seconds) : real_value(seconds);
}

static double
epoch_of(PGFunction date_part, Datum time)
{
	return DatumGetFloat8(DirectFunctionCall2(date_part, CStringGetTextDatum("epoch"), time));
}

/* HTCondor's attributes hold times as whole seconds, which compare with time(); abstimes do not. */
static Value
timestamp_value(Datum timestamptz)
{
	return seconds_value(floor(epoch_of(timestamptz_part, timestamptz)));
}

/* An error value for a type that is not one of these. */
static Value
scalar_value(SqlValue value)
{
	switch (value.type)
	{
		case BOOLOID:
			return boolean_value(DatumGetBool(value.datum));
		case INT2OID:
			return integer_value(DatumGetInt16(value.datum));
		case INT4OID:
			return integer_value(DatumGetInt32(value.datum));
		case INT8OID:
			return integer_value(DatumGetInt64(value.datum));
		case FLOAT4OID:
			return float4_value(DatumGetFloat4(value.datum));
		case FLOAT8OID:
			return real_value(DatumGetFloat8(value.datum));
		case NUMERICOID:
			return numeric_value(value.datum);
		case TEXTOID:
		case VARCHAROID:
		case UNKNOWNOID:
			return string_value(text_of(value));
		case TIMESTAMPTZOID:
			return timestamp_value(value.datum);
		case TIMESTAMPOID:
			return timestamp_value(DirectFunctionCall1(timestamp_timestamptz, value.datum));
		case DATEOID:
			return timestamp_value(DirectFunctionCall1(date_timestamptz, value.datum));
		case INTERVALOID:
			return seconds_value(epoch_of(interval_part, value.datum));
		default:
			return ERROR_VALUE;
	}
}

/* A list for the first of these dimensions, with a list within for each of the others. */
static void
write_dimensions(StringInfo out, ArrayType *array, int first, ArrayIterator elements, Oid function)
{
	int start = out->len;
	int length = ARR_NDIM(array) > 0 ? ARR_DIMS(array)[first] : 0;
	SqlValue element = {.type = ARR_ELEMTYPE(array)};

	for (int i = 0; i < length; i++)
		if (first + 1 < ARR_NDIM(array))
			write_dimensions(out, array, first + 1, elements, function);
		else if (array_iterate(elements, &element.datum, &element.is_null))
			write_literal(out, element, function);
	code_wrap(out, start, OP_LIST);
}

static void
write_array(StringInfo out, ArrayType *array, Oid function)
{
	write_dimensions(out, array, 0, array_create_iterator(array, 0, NULL), function);
}

static void
write_row(StringInfo out, HeapTupleHeader row, Oid function)
{
	TupleDesc columns =
		lookup_rowtype_tupdesc(HeapTupleHeaderGetTypeId(row), HeapTupleHeaderGetTypMod(row));
	HeapTupleData tuple = {.t_len = HeapTupleHeaderGetDatumLength(row), .t_data = row};
	Datum *values = palloc(columns->natts * sizeof(Datum));
	bool *nulls = palloc(columns->natts * sizeof(bool));
	int start = out->len;

	heap_deform_tuple(&tuple, columns, values, nulls);
	for (int i = 0; i < columns->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(columns, i);
		AdName name = name_from_text(bytes_of_string(NameStr(column->attname)));

		if (column->attisdropped)
			continue;
		code_write_name(out, &name);
		write_literal(out, (SqlValue){column->atttypid, values[i], nulls[i]}, function);
	}
	code_wrap_ad(out, start);
	ReleaseTupleDesc(columns);
}

static void
write_other(StringInfo out, SqlValue value, Oid function)
{
	Oid base_type = getBaseType(value.type);

	check_stack_depth();
	if (base_type != value.type)
		write_literal(out, (SqlValue){base_type, value.datum, false}, function);
	else if (type_is_rowtype(value.type))
		write_row(out, DatumGetHeapTupleHeader(value.datum), function);
	else if (type_is_array(value.type))
		write_array(out, DatumGetArrayTypeP(value.datum), function);
	else if (value.type == classad_expr_type(function))
		buffer_append(out, code_bytes(expr_code(value.datum)));
	else if (value.type == classad_type(function))
		buffer_append(out, code_bytes(ad_code(value.datum)));
	else
		code_write_value(out, string_value(text_of(value)));
}

void
write_literal(StringInfo out, SqlValue value, Oid function)
{
	Value scalar = value.is_null ? UNDEFINED_VALUE : scalar_value(value);

	host_poll();
	if (scalar.type == VALUE_ERROR)
		write_other(out, value, function);
	else
		code_write_value(out, scalar);
	if (out->len > CODE_MAX_SIZE)
		raise_past_limits();
}
