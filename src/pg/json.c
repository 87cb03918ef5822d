/* Callbacks rather than jsonb, which would reorder names and rewrite reals. */
#include "pg/json.h"

#include "common/jsonapi.h"
#include "mb/pg_wchar.h"

#include "dump/json_expr.h"
#include "pg/compat.h"

typedef struct JsonReader
{
	JsonLexContext *lexer;
	Builder builder;
} JsonReader;

/* The lexer is a token ahead, so errors are reported just after what caused them. */
static Builder *
builder_of(void *state)
{
	JsonReader *reader = state;

	if (reader->lexer->prev_token_terminator)
		reader->builder.source->at = reader->lexer->prev_token_terminator;
	return &reader->builder;
}

static JsonActionResult
on_open(void *state)
{
	builder_open(builder_of(state));
	END_JSON_ACTION;
}

static JsonActionResult
on_object_end(void *state)
{
	builder_close(builder_of(state), OP_AD);
	END_JSON_ACTION;
}

static JsonActionResult
on_array_end(void *state)
{
	builder_close(builder_of(state), OP_LIST);
	END_JSON_ACTION;
}

static JsonActionResult
on_name(void *state, char *name, bool is_null)
{
	builder_add_name(builder_of(state), bytes_of_string(name));
	END_JSON_ACTION;
}

void
add_json_string(Builder *builder, Bytes string)
{
	Bytes expression = json_expression_in(string);

	if (expression.data)
		builder_add_expression(builder, expression);
	else
		builder_add_value(builder, string_value(string));
}

/* JSON's numbers and booleans are expressions as they stand. */
static JsonActionResult
on_scalar(void *state, char *token, JsonTokenType type)
{
	Builder *builder = builder_of(state);

	if (type == JSON_TOKEN_NULL)
		builder_add_value(builder, UNDEFINED_VALUE);
	else if (type == JSON_TOKEN_STRING)
		add_json_string(builder, bytes_of_string(token));
	else
		builder_add_expression(builder, bytes_of_string(token));
	END_JSON_ACTION;
}

/* The server's own messages quote the whole token, however long. */
static const char *
describe(JsonParseErrorType error)
{
	switch (error)
	{
		case JSON_EXPECTED_COLON:
			return "expected \":\"";
		case JSON_EXPECTED_ARRAY_NEXT:
			return "expected \",\" or \"]\"";
		case JSON_EXPECTED_OBJECT_NEXT:
			return "expected \",\" or \"}\"";
		case JSON_EXPECTED_OBJECT_FIRST:
		case JSON_EXPECTED_STRING:
			return "expected an attribute name in double quotes";
		case JSON_EXPECTED_MORE:
			return "expected the rest of the JSON object";
		case JSON_EXPECTED_ARRAY_FIRST:
		case JSON_EXPECTED_JSON:
		case JSON_INVALID_TOKEN:
			return "expected a whole JSON string, a number, true, false, null, \"[\" or \"{\"";
		case JSON_ESCAPING_REQUIRED:
			return "expected a closing quote, or an escape for a control character";
		case JSON_UNICODE_CODE_POINT_ZERO:
			return ZERO_BYTE;
		default:
			return "expected escapes that JSON has, for characters that the database's encoding "
				   "has";
	}
}

bool
parse_json_ad(Source *source, StringInfo out)
{
	JsonReader reader = {.lexer =
							 make_json_lexer((char *) source->at, (int) (source->end - source->at),
											 GetDatabaseEncoding(), true),
						 .builder = {.source = source, .out = out}};
	JsonSemAction actions = {.semstate = &reader,
							 .object_start = on_open,
							 .object_end = on_object_end,
							 .array_start = on_open,
							 .array_end = on_array_end,
							 .object_field_start = on_name,
							 .scalar = on_scalar};
	JsonParseErrorType error = pg_parse_json(reader.lexer, &actions);

	if (error != JSON_SUCCESS)
	{
		source->at = reader.lexer->token_start ? reader.lexer->token_start : source->end;
		builder_fail(&reader.builder, describe(error));
	}
	return !builder_failed(&reader.builder);
}
