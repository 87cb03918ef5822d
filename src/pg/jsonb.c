/*
 * The casts to and from jsonb. They give what going by way of JSON text would, and do go that way
 * for all that is not plain.
 */
#include "pg/jsonb.h"

#include "utils/builtins.h"
#include "utils/jsonb.h"

#include "dump/json_expr.h"
#include "pg/compat.h"
#include "pg/json.h"
#include "pg/read.h"
#include "pg/write.h"

static Jsonb *
by_way_of_text(StringInfo attributes)
{
	code_wrap(attributes, 0, OP_AD);
	return DatumGetJsonbP(DirectFunctionCall1(
		jsonb_in, CStringGetDatum(ad_written(code_at(attributes, 0), write_json_ad))));
}

Datum
code_jsonb_datum(Code code)
{
	StringInfoData attribute;

	initStringInfo(&attribute);
	code_write_attribute(&attribute, &(Attribute){name_from_text(BYTES("a")), code});
	return DirectFunctionCall2(jsonb_object_field, JsonbPGetDatum(by_way_of_text(&attribute)),
							   CStringGetTextDatum("a"));
}

static bool
to_json_string(Bytes text, JsonbValue *json)
{
	*json = (JsonbValue){.type = jbvString, .val.string = {text.length, (char *) text.data}};
	return host_valid_prefix(text) == text.length;
}

/* False for what is not plain. */
static bool
to_json_scalar(Value value, JsonbValue *json)
{
	if (value.type == VALUE_BOOLEAN)
		*json = (JsonbValue){.type = jbvBool, .val.boolean = value.integer};
	else if (value.type == VALUE_INTEGER)
		*json = (JsonbValue){.type = jbvNumeric, .val.numeric = int64_to_numeric(value.integer)};
	else
		return value.type == VALUE_STRING && !json_expression_in(value_string(value)).data &&
			   to_json_string(value_string(value), json);
	return true;
}

/* Each attribute goes into the open object if it is plain, and else is appended to "rest". */
static void
push_plain_attributes(JsonbParseState **object, Code ad, StringInfo rest)
{
	for (Nodes body = code_body(ad); nodes_left(&body);)
	{
		Attribute attribute = nodes_take_attribute(&body);
		Bytes name = attribute.name.flips == 0 ? attribute.name.text
											   : datum_bytes(name_datum(&attribute.name));
		JsonbValue key;
		JsonbValue value;

		host_poll();
		if (to_json_string(name, &key) && to_json_scalar(literal_value(attribute.value), &value))
		{
			pushJsonbValue(object, WJB_KEY, &key);
			pushJsonbValue(object, WJB_VALUE, &value);
		}
		else
			code_write_attribute(rest, &attribute);
	}
}

static void
push_members(JsonbParseState **object, Jsonb *other)
{
	JsonbIterator *members = JsonbIteratorInit(&other->root);
	JsonbValue value;

	for (JsonbIteratorToken token; (token = JsonbIteratorNext(&members, &value, true)) != WJB_DONE;)
		if (token == WJB_KEY || token == WJB_VALUE)
			pushJsonbValue(object, token, &value);
}

SQL_FUNCTION(classad_to_jsonb)
{
	JsonbParseState *object = NULL;
	StringInfoData rest;

	initStringInfo(&rest);
	pushJsonbValue(&object, WJB_BEGIN_OBJECT, NULL);
	push_plain_attributes(&object, ad_code(PG_GETARG_DATUM(0)), &rest);
	push_members(&object, by_way_of_text(&rest));
	PG_RETURN_JSONB_P(JsonbValueToJsonb(pushJsonbValue(&object, WJB_END_OBJECT, NULL)));
}

static Bytes
string_of(const JsonbValue *json)
{
	return (Bytes){json->val.string.val, json->val.string.len};
}

static void
add_scalar(Builder *builder, const JsonbValue *json)
{
	if (json->type == jbvString)
		add_json_string(builder, string_of(json));
	else if (json->type == jbvNumeric)
		builder_add_expression(builder, bytes_of_string(DatumGetCString(DirectFunctionCall1(
											numeric_out, NumericGetDatum(json->val.numeric)))));
	else
		builder_add_value(builder, json->type == jbvBool ? boolean_value(json->val.boolean)
														 : UNDEFINED_VALUE);
}

static bool
read_jsonb(Jsonb *json, StringInfo code)
{
	Source source = source_of(BYTES(""), session_zone());
	Builder builder = {.source = &source, .out = code};
	JsonbIterator *tokens = JsonbIteratorInit(&json->root);
	JsonbValue value;

	for (JsonbIteratorToken token; (token = JsonbIteratorNext(&tokens, &value, false)) != WJB_DONE;)
		if (token == WJB_BEGIN_OBJECT || token == WJB_BEGIN_ARRAY)
			builder_open(&builder);
		else if (token == WJB_END_OBJECT || token == WJB_END_ARRAY)
			builder_close(&builder, token == WJB_END_OBJECT ? OP_AD : OP_LIST);
		else if (token == WJB_KEY)
			builder_add_name(&builder, string_of(&value));
		else
			add_scalar(&builder, &value);
	return !builder_failed(&builder);
}

SQL_FUNCTION(classad_from_jsonb)
{
	Jsonb *json = PG_GETARG_JSONB_P(0);
	StringInfoData code;

	if (!JB_ROOT_IS_OBJECT(json))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("cannot cast jsonb to classad unless it is an object"),
				errhint("classad_read(value::text) reads an array of ads."));
	initStringInfo(&code);
	if (read_jsonb(json, &code))
		return ad_datum(code_at(&code, 0));
	/* This fails too, and can show where. */
	return ad_from_text(bytes_of_string(JsonbToCString(NULL, &json->root, VARSIZE(json))), NULL);
}
