/* What an ad stores, unevaluated. */
#include "postgres.h"

#include "funcapi.h"
#include "utils/builtins.h"
#include "utils/tuplestore.h"

#include "pg/compat.h"
#include "pg/open_ad.h"

static Code
find_argument(FunctionCallInfo fcinfo)
{
	AdName name = name_from_text(datum_bytes(PG_GETARG_DATUM(1)));
	OpenAd open;
	Code found;

	open_ad(&open, PG_GETARG_DATUM(0));
	found = ad_find(&open.ad, &name);
	close_ad(&open);
	return found;
}

SQL_FUNCTION(classad_attribute)
{
	Code found = find_argument(fcinfo);

	if (!found)
		PG_RETURN_NULL();
	return expr_datum(found);
}

SQL_FUNCTION(classad_attribute_text)
{
	Code found = find_argument(fcinfo);

	if (!found)
		PG_RETURN_NULL();
	return code_text_datum(found);
}

SQL_FUNCTION(classad_exists)
{
	PG_RETURN_BOOL(find_argument(fcinfo) != NULL);
}

/* Whether the ad has any of the names, or with "present" false, whether it lacks any. */
static bool
any_name_is(bool present, FunctionCallInfo fcinfo)
{
	Names names = names_of_array(PG_GETARG_DATUM(1));
	bool found = false;
	OpenAd open;

	open_ad(&open, PG_GETARG_DATUM(0));
	for (int i = 0; i < names.count && !found; i++)
	{
		host_poll();
		found = (ad_find(&open.ad, &names.items[i]) != NULL) == present;
	}
	close_ad(&open);
	return found;
}

SQL_FUNCTION(classad_exists_any)
{
	PG_RETURN_BOOL(any_name_is(true, fcinfo));
}

SQL_FUNCTION(classad_exists_all)
{
	PG_RETURN_BOOL(!any_name_is(false, fcinfo));
}

/* A row for each attribute: its name and, if there is a way to show it, its value. */
static Datum
list_attributes(FunctionCallInfo fcinfo, Datum (*show)(Code value))
{
	ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	PrivateAd open;
	AdCursor cursor;
	Attribute attribute;

	InitMaterializedSRF(fcinfo, MAT_SRF_USE_EXPECTED_DESC);
	ad_cursor_begin(&cursor, open_private_ad(&open, PG_GETARG_DATUM(0)), true);
	while (ad_cursor_next(&cursor, &attribute))
	{
		Datum row[] = {name_datum(&attribute.name), show ? show(attribute.value) : 0};

		tuplestore_putvalues(result->setResult, result->setDesc, row, (bool[]){false, false});
		pfree(DatumGetPointer(row[0]));
		if (show)
			pfree(DatumGetPointer(row[1]));
	}
	ad_cursor_end(&cursor);
	close_private_ad(&open);
	return (Datum) 0;
}

SQL_FUNCTION(classad_each)
{
	return list_attributes(fcinfo, expr_datum);
}

SQL_FUNCTION(classad_each_text)
{
	return list_attributes(fcinfo, code_text_datum);
}

SQL_FUNCTION(classad_object_keys)
{
	return list_attributes(fcinfo, NULL);
}

SQL_FUNCTION(classad_typeof)
{
	static const char *const types[OP_COUNT] = {
		[OP_UNDEFINED] = "undefined", [OP_ERROR] = "error",     [OP_FALSE] = "boolean",
		[OP_TRUE] = "boolean",        [OP_INTEGER] = "integer", [OP_REAL] = "real",
		[OP_STRING] = "string",       [OP_ABSTIME] = "abstime", [OP_RELTIME] = "reltime",
		[OP_LIST] = "list",           [OP_AD] = "classad"};
	const char *type = types[code_op(expr_code(PG_GETARG_DATUM(0)))];

	PG_RETURN_TEXT_P(cstring_to_text(type ? type : "expression"));
}
