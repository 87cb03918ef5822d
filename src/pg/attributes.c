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

SQL_FUNCTION(classad_each)
{
	ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;

	InitMaterializedSRF(fcinfo, 0);
	for (Nodes body = code_body(ad_code(PG_GETARG_DATUM(0))); nodes_left(&body);)
	{
		Attribute attribute = nodes_take_attribute(&body);
		Datum row[] = {name_datum(&attribute.name), expr_datum(attribute.value)};

		host_poll();
		tuplestore_putvalues(result->setResult, result->setDesc, row, (bool[]){false, false});
		pfree(DatumGetPointer(row[0]));
		pfree(DatumGetPointer(row[1]));
	}
	return (Datum) 0;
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
