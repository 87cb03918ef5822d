#include "pg/write.h"

#include "utils/builtins.h"

#include "pg/datum.h"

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

char *
ad_written(Code ad, Writer writer)
{
	StringInfoData out;
	Refusal refusal;

	initStringInfo(&out);
	refusal = writer(&out, ad);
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
	Writer writer = writer_for(PG_GETARG_DATUM(1));

	return CStringGetTextDatum(ad_written(ad_code(PG_GETARG_DATUM(0)), writer));
}
