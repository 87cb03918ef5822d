/* classad_write(), and the casts to and from jsonb, which go by way of its text. */
#include "dump/write.h"

#include "utils/builtins.h"
#include "utils/jsonb.h"

#include "pg/compat.h"
#include "pg/read.h"

typedef Refusal (*Writer)(StringInfo out, Code ad);

static Writer
writer_for(Datum format)
{
	Bytes name = datum_bytes(format);

	if (bytes_equal_folded(name, BYTES("long")))
		return write_long_ad;
	if (bytes_equal_folded(name, BYTES("new")))
		return write_new_ad;
	if (bytes_equal_folded(name, BYTES("json")))
		return write_json_ad;
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("cannot write ClassAds in format \"%s\"", TextDatumGetCString(format)),
			errhint("The formats are \"long\", \"new\" and \"json\"."));
}

static char *
written(Datum ad, Writer writer)
{
	StringInfoData out;
	Refusal refusal;

	initStringInfo(&out);
	refusal = writer(&out, ad_code(ad));
	if (refusal.reason)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				refusal.name ? errmsg("cannot write attribute %s in this format",
									  TextDatumGetCString(code_text_datum(refusal.name)))
							 : errmsg("cannot write the ad in this format"),
				errdetail("%s", refusal.reason), errhint("Format \"new\" holds every ad."));
	return out.data;
}

SQL_FUNCTION(classad_write)
{
	return CStringGetTextDatum(written(PG_GETARG_DATUM(0), writer_for(PG_GETARG_DATUM(1))));
}

SQL_FUNCTION(classad_to_jsonb)
{
	return DirectFunctionCall1(jsonb_in,
							   CStringGetDatum(written(PG_GETARG_DATUM(0), write_json_ad)));
}

SQL_FUNCTION(classad_from_jsonb)
{
	Jsonb *json = PG_GETARG_JSONB_P(0);

	if (!JB_ROOT_IS_OBJECT(json))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("cannot cast jsonb to classad unless it is an object"),
				errhint("classad_read(value::text) reads an array of ads."));
	return ad_from_text(bytes_of_string(JsonbToCString(NULL, &json->root, VARSIZE(json))), NULL);
}
