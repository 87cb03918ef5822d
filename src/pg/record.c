/* Fills a row from an ad: each column takes the value of the attribute of its name. */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "common/shortest_dec.h"
#include "funcapi.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"
#include "utils/typcache.h"

#include "pg/compat.h"
#include "pg/convert.h"
#include "pg/jsonb.h"
#include "pg/module.h"

typedef struct Filler
{
	Eval eval;
	Oid function;
} Filler;

typedef struct SqlType
{
	Oid oid;
	int32 modifier;
} SqlType;

static bool convert(Filler *filler, Value value, SqlType type, Datum *result);

/* Unlike eval_expression(), this keeps the values of the lists and ads that are being converted. */
static Value
evaluate_part(Filler *filler, const Scope *scope, Code code)
{
	Eval *eval = &filler->eval;
	Value value = eval_recover(eval, evaluate_reference(eval, scope, code));

	return eval->failure == FAILURE_NONE ? value : ERROR_VALUE;
}

/* A domain may forbid even a NULL that stands for nothing. */
static void
check_domain(Datum datum, bool is_null, Oid type)
{
	if (type >= FirstGenbkiObjectId && get_typtype(type) == TYPTYPE_DOMAIN)
		domain_check(datum, is_null, type, NULL, NULL);
}

/* Columns that the ad lacks are as in "base", or NULL if there is none. */
static Datum
fill_row(Filler *filler, const Scope *ad, TupleDesc columns, HeapTupleHeader base)
{
	Datum *values = palloc0(columns->natts * sizeof(Datum));
	bool *nulls = memset(palloc(columns->natts), true, columns->natts);

	if (base)
		heap_deform_tuple(
			&(HeapTupleData){.t_len = HeapTupleHeaderGetDatumLength(base), .t_data = base}, columns,
			values, nulls);
	for (int i = 0; i < columns->natts; i++)
	{
		Form_pg_attribute column = TupleDescAttr(columns, i);
		AdName name = name_from_text(bytes_of_string(NameStr(column->attname)));
		Code code;

		if (column->attisdropped)
			continue;
		/* Each of the outermost columns has the limits of one evaluation to itself. */
		if (filler->eval.depth == 0)
			eval_begin(&filler->eval, ad);
		code = scope_find(&filler->eval, ad, &name);
		if (code)
			nulls[i] = !convert(filler, evaluate_part(filler, ad, code),
								(SqlType){column->atttypid, column->atttypmod}, &values[i]);
		else if (!base)
			check_domain(0, true, column->atttypid);
	}
	return HeapTupleGetDatum(heap_form_tuple(columns, values, nulls));
}

static bool
to_row(Filler *filler, Value value, SqlType type, Datum *result)
{
	if (value.type != VALUE_AD)
		return false;
	filler->eval.depth++;
	*result =
		fill_row(filler, value.ad, lookup_rowtype_tupdesc_copy(type.oid, type.modifier), NULL);
	filler->eval.depth--;
	return true;
}

static bool
to_array(Filler *filler, Value value, SqlType element_type, Datum *result)
{
	ArrayBuildState *array;

	if (value.type != VALUE_LIST)
		return false;
	array = initArrayResult(element_type.oid, CurrentMemoryContext, false);
	foreach_node_in (element, code_body(value.list->code))
	{
		Datum datum = 0;
		bool is_null = !convert(filler, evaluate_part(filler, value.list->home, element),
								element_type, &datum);

		accumArrayResult(array, datum, is_null, element_type.oid, CurrentMemoryContext);
	}
	*result = makeArrayResult(array, CurrentMemoryContext);
	return true;
}

static bool
to_ad(Value value, Datum *result)
{
	if (value.type != VALUE_AD)
		return false;
	*result = ad_datum(expr_code(value_datum(value)));
	return true;
}

static bool
to_int_within(Value value, int32 max, Datum *result)
{
	int64 integer;

	if (!value_to_int(value, result))
		return false;
	integer = DatumGetInt64(*result);
	*result = Int32GetDatum((int32) integer);
	return integer <= max && integer >= -max - 1;
}

static bool
to_float4(Value value, Datum *result)
{
	double real;

	if (!value_to_real(value, result))
		return false;
	real = DatumGetFloat8(*result);
	*result = Float4GetDatum((float4) real);
	return isinf(real) || !isinf((float4) real);
}

static Datum
read_as(SqlType type, char *text)
{
	Oid input;
	Oid parameter;

	getTypeInputInfo(type.oid, &input, &parameter);
	return OidInputFunctionCall(input, text, parameter, type.modifier);
}

static bool
to_numeric(Value value, SqlType type, Datum *result)
{
	char digits[DOUBLE_SHORTEST_DECIMAL_LEN];

	if (!value_to_real(value, result))
		return false;
	if (value.type == VALUE_INTEGER)
		pg_lltoa(value.integer, digits);
	else
		double_to_shortest_decimal_buf(DatumGetFloat8(*result), digits);
	*result = read_as(type, digits);
	return true;
}

/* The server's casts raise errors at the very ends of the range, where no real time lies. */
static bool
to_time(Value value, SqlType type, Datum *result)
{
	if (!value_to_timestamp(value, result) ||
		!IS_VALID_TIMESTAMP(DatumGetTimestampTz(*result) + 8 * USECS_PER_DAY) ||
		!IS_VALID_TIMESTAMP(DatumGetTimestampTz(*result) - 8 * USECS_PER_DAY))
		return false;
	*result = DirectFunctionCall2(timestamptz_scale, *result, Int32GetDatum(type.modifier));
	if (type.oid != TIMESTAMPTZOID)
		*result = DirectFunctionCall1(
			type.oid == DATEOID ? timestamptz_date : timestamptz_timestamp, *result);
	return true;
}

static bool
to_interval(Value value, SqlType type, Datum *result)
{
	double microseconds;

	if (value.type != VALUE_INTEGER && value.type != VALUE_REAL && value.type != VALUE_RELTIME)
		return false;
	microseconds = rint((value.type == VALUE_INTEGER ? value_number(value) : value.real) * 1e6);
	if (!FLOAT8_FITS_IN_INT64(microseconds))
		return false;
	*result = DirectFunctionCall2(interval_scale,
								  IntervalPGetDatum(&(Interval){.time = (int64) microseconds}),
								  Int32GetDatum(type.modifier));
	return true;
}

static bool
to_json_column(Value value, SqlType type, Datum *result)
{
	if (value.type == VALUE_UNDEFINED || value.type == VALUE_ERROR)
		return false;
	*result = code_jsonb_datum(expr_code(value_datum(value)));
	if (type.oid == JSONOID)
		*result = CStringGetTextDatum(DatumGetCString(DirectFunctionCall1(jsonb_out, *result)));
	return true;
}

static bool
to_other(Filler *filler, Value value, SqlType type, Datum *result)
{
	SqlType base = type;

	check_stack_depth();
	base.oid = getBaseTypeAndTypmod(type.oid, &base.modifier);
	if (base.oid != type.oid)
	{
		bool has_value = convert(filler, value, base, result);

		check_domain(*result, !has_value, type.oid);
		return has_value;
	}
	if (type_is_rowtype(type.oid))
		return to_row(filler, value, type, result);
	if (type_is_array(type.oid))
		return to_array(filler, value, (SqlType){get_element_type(type.oid), type.modifier},
						result);
	if (type.oid == classad_expr_type(filler->function))
		return value_to_expr(value, result);
	if (type.oid == classad_type(filler->function))
		return to_ad(value, result);
	if (!value_to_text(value, result))
		return false;
	*result = read_as(type, TextDatumGetCString(*result));
	return true;
}

static bool
convert(Filler *filler, Value value, SqlType type, Datum *result)
{
	host_poll();
	switch (type.oid)
	{
		case BOOLOID:
			return value_to_bool(value, result);
		case INT2OID:
			return to_int_within(value, PG_INT16_MAX, result);
		case INT4OID:
			return to_int_within(value, PG_INT32_MAX, result);
		case INT8OID:
			return value_to_int(value, result);
		case FLOAT4OID:
			return to_float4(value, result);
		case FLOAT8OID:
			return value_to_real(value, result);
		case NUMERICOID:
			return to_numeric(value, type, result);
		case TEXTOID:
			return value_to_text(value, result);
		case DATEOID:
		case TIMESTAMPOID:
		case TIMESTAMPTZOID:
			return to_time(value, type, result);
		case INTERVALOID:
			return to_interval(value, type, result);
		case JSONOID:
		case JSONBOID:
			return to_json_column(value, type, result);
		default:
			return to_other(filler, value, type, result);
	}
}

/* A base of type record knows its columns only when it is there. */
static TupleDesc
result_columns(FunctionCallInfo fcinfo, HeapTupleHeader base)
{
	TupleDesc columns;
	TypeFuncClass class;

	if (base)
		return lookup_rowtype_tupdesc_copy(HeapTupleHeaderGetTypeId(base),
										   HeapTupleHeaderGetTypMod(base));
	class = get_call_result_type(fcinfo, NULL, &columns);
	if (class != TYPEFUNC_COMPOSITE && class != TYPEFUNC_COMPOSITE_DOMAIN)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("cannot tell which columns to fill from the ad"),
				errhint("Call the function in FROM, with a column definition list."));
	return BlessTupleDesc(columns);
}

/* The ad is not a shared one, since a domain's constraint may open others. */
static Datum
row_from_ad(FunctionCallInfo fcinfo, Datum ad, HeapTupleHeader base)
{
	Filler filler = {{.environment = session_environment()}, fcinfo->flinfo->fn_oid};
	PrivateAd open;
	Scope scope = {.stored = open_private_ad(&open, ad)};
	Datum row;

	scope.stored->many_reads = true;
	row = fill_row(&filler, &scope, result_columns(fcinfo, base), base);
	arena_free(&filler.eval.arena);
	close_private_ad(&open);
	return row;
}

SQL_FUNCTION(classad_to_record)
{
	return row_from_ad(fcinfo, PG_GETARG_DATUM(0), NULL);
}

SQL_FUNCTION(classad_populate_record)
{
	Oid type = get_fn_expr_argtype(fcinfo->flinfo, 0);
	Datum row;

	if (!type_is_rowtype(type))
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("the first argument of classad_populate_record must be of a row type"));
	if (PG_ARGISNULL(1))
	{
		fcinfo->isnull = PG_ARGISNULL(0);
		return PG_GETARG_DATUM(0);
	}
	row = row_from_ad(fcinfo, PG_GETARG_DATUM(1),
					  PG_ARGISNULL(0) ? NULL : PG_GETARG_HEAPTUPLEHEADER(0));
	check_domain(row, false, type);
	return row;
}
