/* New ads and expressions from SQL's values. */
#include "postgres.h"

#include "funcapi.h"

#include "pg/literal.h"

static SqlValue
argument(FunctionCallInfo fcinfo, int index)
{
	return (SqlValue){get_fn_expr_argtype(fcinfo->flinfo, index), PG_GETARG_DATUM(index),
					  PG_ARGISNULL(index)};
}

static Code
first_argument_as_code(FunctionCallInfo fcinfo)
{
	StringInfoData code;

	initStringInfo(&code);
	write_literal(&code, argument(fcinfo, 0), fcinfo->flinfo->fn_oid);
	return code_at(&code, 0);
}

SQL_FUNCTION(to_classad_expr)
{
	return expr_datum(first_argument_as_code(fcinfo));
}

SQL_FUNCTION(to_classad)
{
	Code code = first_argument_as_code(fcinfo);

	if (code_op(code) != OP_AD)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("to_classad needs a row, or a classad_expr that is an ad"),
				errhint("Cast text or jsonb to classad. to_classad_expr takes any value."));
	return ad_datum(code);
}

static Datum
ad_of_pairs(StringInfo pairs)
{
	code_wrap_ad(pairs, 0);
	return ad_datum(code_at(pairs, 0));
}

SQL_FUNCTION(classad_build_object)
{
	Datum *values;
	Oid *types;
	bool *nulls;
	int count = extract_variadic_args(fcinfo, 0, true, &values, &types, &nulls);
	StringInfoData pairs;

	if (count < 0)
		PG_RETURN_NULL();
	if (count % 2 != 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("classad_build_object needs a value after each name"));
	initStringInfo(&pairs);
	for (int i = 0; i < count; i += 2)
	{
		write_attribute_name(&pairs, (SqlValue){types[i], values[i], nulls[i]});
		write_literal(&pairs, (SqlValue){types[i + 1], values[i + 1], nulls[i + 1]},
					  fcinfo->flinfo->fn_oid);
	}
	return ad_of_pairs(&pairs);
}

SQL_FUNCTION(classad_object_agg_transfn)
{
	MemoryContext group_memory;
	StringInfo pairs;

	if (!AggCheckCallContext(fcinfo, &group_memory))
		elog(ERROR, "classad_object_agg_transfn was called outside an aggregate");
	if (PG_ARGISNULL(0))
	{
		MemoryContext before = MemoryContextSwitchTo(group_memory);

		pairs = makeStringInfo();
		MemoryContextSwitchTo(before);
	}
	else
		pairs = (StringInfo) PG_GETARG_POINTER(0);
	write_attribute_name(pairs, argument(fcinfo, 1));
	write_literal(pairs, argument(fcinfo, 2), fcinfo->flinfo->fn_oid);
	PG_RETURN_POINTER(pairs);
}

/* It works on a copy, since a window may go on to add more rows. */
SQL_FUNCTION(classad_object_agg_finalfn)
{
	StringInfoData pairs;

	initStringInfo(&pairs);
	buffer_append(&pairs, bytes_of((StringInfo) PG_GETARG_POINTER(0)));
	return ad_of_pairs(&pairs);
}
