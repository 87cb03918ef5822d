#include "pg/datum.h"

#include "catalog/pg_type.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"

#include "lang/printer.h"
#include "pg/compat.h"

Bytes
datum_bytes(Datum datum)
{
	struct varlena *value = PG_DETOAST_DATUM_PACKED(datum);

	return (Bytes){VARDATA_ANY(value), (int) VARSIZE_ANY_EXHDR(value)};
}

Bytes
datum_stored(Datum datum)
{
	Bytes stored = datum_bytes(datum);

	if (unlikely(stored.data[0] != FORMAT_VERSION))
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("stored ClassAd has format version %d, which this release cannot read",
					   stored.data[0]));
	return stored;
}

Code
expr_code(Datum expr)
{
	return (Code) datum_stored(expr).data + 1;
}

Ad *
open_private_ad(PrivateAd *open, Datum datum)
{
	void *plain = PG_DETOAST_DATUM_PACKED(datum);

	open->buffer = (AdBuffer){0};
	open->detoasted = plain == DatumGetPointer(datum) ? NULL : plain;
	ad_open(&open->ad, datum_stored(PointerGetDatum(plain)), &open->buffer);
	return &open->ad;
}

void
close_private_ad(PrivateAd *open)
{
	if (open->buffer.data)
		pfree(open->buffer.data);
	if (open->detoasted)
		pfree(open->detoasted);
}

Code
ad_code(Datum datum)
{
	PrivateAd open;
	StringInfoData code;

	initStringInfo(&code);
	ad_to_code(open_private_ad(&open, datum), &code);
	close_private_ad(&open);
	return code_at(&code, 0);
}

void
raise_past_limits(void)
{
	ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
			errmsg("ClassAd is too large or too deeply nested"),
			errdetail("The limits are %d MB and %d levels.", CODE_MAX_SIZE >> 20, CODE_MAX_HEIGHT));
}

static void
check_limits(Code code)
{
	if (!code_within_limits(code))
		raise_past_limits();
}

Datum
expr_datum(Code code)
{
	Bytes bytes = code_bytes(code);
	char *expr;

	check_limits(code);
	expr = palloc(VARHDRSZ + 1 + bytes.length);
	SET_VARSIZE(expr, VARHDRSZ + 1 + bytes.length);
	expr[VARHDRSZ] = FORMAT_VERSION;
	memcpy(expr + VARHDRSZ + 1, bytes.data, bytes.length);
	return PointerGetDatum(expr);
}

Datum
value_datum(Value value)
{
	StringInfoData code;

	initStringInfo(&code);
	code_write_value(&code, value);
	return expr_datum(code_at(&code, 0));
}

static void
begin_varlena(StringInfo buffer)
{
	initStringInfo(buffer);
	buffer_extend(buffer, VARHDRSZ);
}

static Datum
end_varlena(StringInfo buffer)
{
	SET_VARSIZE(buffer->data, buffer->len);
	return PointerGetDatum(buffer->data);
}

Datum
ad_datum(Code code)
{
	check_limits(code);
	return parsed_ad_datum(code);
}

Datum
parsed_ad_datum(Code code)
{
	StringInfoData stored;

	begin_varlena(&stored);
	ad_store(code, &stored);
	return end_varlena(&stored);
}

Datum
stored_datum(Bytes stored)
{
	return PointerGetDatum(cstring_to_text_with_len(stored.data, stored.length));
}

Datum
ad_datum_with_cold(Code hot, const Ad *ad)
{
	StringInfoData stored;

	begin_varlena(&stored);
	ad_store_with_cold(hot, ad, &stored);
	return end_varlena(&stored);
}

Datum
text_datum(Bytes string)
{
	StringInfoData text;

	if (host_valid_prefix(string) == string.length)
		return PointerGetDatum(cstring_to_text_with_len(string.data, string.length));
	begin_varlena(&text);
	print_as_text(&text, string);
	return end_varlena(&text);
}

Datum
code_text_datum(Code code)
{
	StringInfoData text;

	if (code_op(code) == OP_STRING)
		return text_datum(value_string(literal_value(code)));
	begin_varlena(&text);
	print_code(&text, code, PRINT_EXACT);
	return end_varlena(&text);
}

Datum
name_datum(const AdName *name)
{
	StringInfoData spelling;

	if (name->flips == 0)
		return text_datum(name->text);
	begin_varlena(&spelling);
	name_spell(&spelling, name);
	return end_varlena(&spelling);
}

Names
names_of_array(Datum array)
{
	Datum *texts;
	bool *nulls;
	int count;
	Names names = {0};

	deconstruct_array(DatumGetArrayTypeP(array), TEXTOID, -1, false, TYPALIGN_INT, &texts, &nulls,
					  &count);
	names.items = palloc(count * sizeof(AdName));
	for (int i = 0; i < count; i++)
	{
		host_poll();
		if (!nulls[i])
			names.items[names.count++] = name_from_text(datum_bytes(texts[i]));
	}
	return names;
}

static Oid
type_beside(Oid function, const char *name)
{
	return GetSysCacheOid2(TYPENAMENSP, Anum_pg_type_oid, CStringGetDatum(name),
						   ObjectIdGetDatum(get_func_namespace(function)));
}

Oid
classad_type(Oid function)
{
	return type_beside(function, "classad");
}

Oid
classad_expr_type(Oid function)
{
	return type_beside(function, "classad_expr");
}
