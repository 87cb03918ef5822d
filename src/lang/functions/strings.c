/* Joining, cutting and comparing strings, which are bytes. */
#include "lang/functions/call.h"
#include "lang/functions/convert.h"
#include "lang/functions/items.h"
#include "lang/functions/tables.h"

static Value
concatenate(const Call *call)
{
	StringInfoData text;

	initStringInfo(&text);
	for (int i = 0; i < call->count; i++)
	{
		Value piece = to_string(call->eval, call->args[i]);

		if (piece.type != VALUE_STRING || !add_text(call->eval, &text, value_string(piece)))
			return discard(&text, refuse(piece));
	}
	return finish_text(call->eval, &text);
}

typedef struct Joiner
{
	Eval *eval;
	StringInfoData text;
	Bytes separator;
	bool any_defined;
	bool any_undefined;
} Joiner;

/* No separator comes before the first byte, even after an empty piece. */
static bool
join_piece(Joiner *joiner, Value value)
{
	Value piece = to_string(joiner->eval, value);

	joiner->any_undefined |= piece.type == VALUE_UNDEFINED;
	if (piece.type != VALUE_STRING)
		return piece.type == VALUE_UNDEFINED;
	joiner->any_defined = true;
	return (joiner->text.len == 0 || add_text(joiner->eval, &joiner->text, joiner->separator)) &&
		   add_text(joiner->eval, &joiner->text, value_string(piece));
}

/* join(list), join(separator, list) or join(separator, piece, ...) */
static Value
join(const Call *call)
{
	bool of_list =
		call->count > 0 && call->count <= 2 && call->args[call->count - 1].type == VALUE_LIST;
	Value separator =
		call->count > of_list ? to_string(call->eval, call->args[0]) : string_value(BYTES(""));
	Joiner joiner = {.eval = call->eval,
					 .separator =
						 separator.type == VALUE_STRING ? value_string(separator) : BYTES(""),
					 .any_undefined = separator.type == VALUE_UNDEFINED};
	bool ok = separator.type != VALUE_ERROR;
	Value element;

	initStringInfo(&joiner.text);
	if (of_list)
		for (Elements elements = elements_of(call->eval, call->args[call->count - 1]);
			 ok && next_element(&elements, &element);)
			ok = join_piece(&joiner, element);
	else
		for (int i = 1; ok && i < call->count; i++)
			ok = join_piece(&joiner, call->args[i]);

	if (!ok || (joiner.any_undefined && !joiner.any_defined))
		return discard(&joiner.text, ok ? UNDEFINED_VALUE : ERROR_VALUE);
	return finish_text(call->eval, &joiner.text);
}

static int
clamp(int64 number, int most)
{
	return (int) Max(0, Min(number, most));
}

/* A negative offset counts from the end, and a negative length leaves that many bytes off it. */
static Value
substring(const Call *call)
{
	Value text = call->args[0];
	Value offset = call->args[1];
	Value length = call->count > 2 ? call->args[2] : integer_value(PG_INT32_MAX);
	int start;
	int rest;

	if (text.type != VALUE_STRING || offset.type != VALUE_INTEGER || length.type != VALUE_INTEGER)
		return refuse_args_mildly(call);
	start = clamp(offset.integer + (offset.integer < 0 ? text.length : 0), text.length);
	rest = text.length - start;
	return string_value((Bytes){text.string + start,
								clamp(length.integer + (length.integer < 0 ? rest : 0), rest)});
}

static Value
change_case(const Call *call)
{
	Value text = to_string(call->eval, call->args[0]);
	char case_bit = call->name == NAME_toLower ? 'a' - 'A' : 0;
	char *changed;

	if (text.type != VALUE_STRING)
		return text;
	changed = arena_alloc(&call->eval->arena, text.length);
	for (int i = 0; i < text.length; i++)
	{
		char c = text.string[i];

		changed[i] = is_letter(c) ? (c & ~('a' - 'A')) | case_bit : c;
	}
	return string_value((Bytes){changed, text.length});
}

static Value
compare(const Call *call)
{
	Value left = to_string(call->eval, call->args[0]);
	Value right = to_string(call->eval, call->args[1]);
	int order;

	if (left.type != VALUE_STRING || right.type != VALUE_STRING)
		return refuse_args_mildly(call);
	order = call->name == NAME_strcmp
				? bytes_compare(value_string(left), value_string(right))
				: bytes_compare_folded(value_string(left), value_string(right));
	return integer_value((order > 0) - (order < 0));
}

/* An empty piece is kept only before a repeat of the last separator that was not white space. */
static Value
split(const Call *call)
{
	ByteSet separators = byte_set_of(string_arg_or(call, 1, BYTES(", \t")));
	const char *start;
	const char *end;
	char last_visible = '\0';
	StringInfoData pieces;

	if (!all_args_are(call, VALUE_STRING))
		return ERROR_VALUE;
	start = call->args[0].string;
	end = start + call->args[0].length;
	initStringInfo(&pieces);
	for (const char *at = start; at < end; at++)
	{
		if (!byte_set_has(&separators, *at))
			continue;
		if ((at > start || *at == last_visible) &&
			!eval_add_element(call->eval, &pieces, string_value(bytes_between(start, at))))
			return discard(&pieces, ERROR_VALUE);
		if (!is_space(*at))
			last_visible = *at;
		start = at + 1;
	}
	if (start < end)
		eval_add_element(call->eval, &pieces, string_value(bytes_between(start, end)));
	return eval_make_list(call->eval, &pieces);
}

/* Without an "@", a user's name is all user and a slot's name is all machine. */
static Value
split_name(const Call *call)
{
	Value name = call->args[0];
	Bytes parts[2] = {BYTES(""), BYTES("")};
	const char *at;
	StringInfoData pieces;

	if (name.type != VALUE_STRING)
		return ERROR_VALUE;
	at = memchr(name.string, '@', name.length);
	if (at)
	{
		parts[0] = bytes_between(name.string, at);
		parts[1] = bytes_between(at + 1, name.string + name.length);
	}
	else
		parts[call->name == NAME_splitSlotName] = value_string(name);

	initStringInfo(&pieces);
	eval_add_element(call->eval, &pieces, string_value(parts[0]));
	eval_add_element(call->eval, &pieces, string_value(parts[1]));
	return eval_make_list(call->eval, &pieces);
}

const Function string_functions[] = {
	{NAME_strcat, 0, ANY_NUMBER, FUNCTION_PURE, concatenate},
	{NAME_join, 0, ANY_NUMBER, FUNCTION_PURE, join},
	{NAME_substr, 2, 3, FUNCTION_PURE, substring},
	{NAME_toUpper, 1, 1, FUNCTION_PURE, change_case},
	{NAME_toLower, 1, 1, FUNCTION_PURE, change_case},
	{NAME_strcmp, 2, 2, FUNCTION_PURE, compare},
	{NAME_stricmp, 2, 2, FUNCTION_PURE, compare},
	{NAME_split, 1, 2, FUNCTION_PURE, split},
	{NAME_splitUserName, 1, 1, FUNCTION_PURE, split_name},
	{NAME_splitSlotName, 1, 1, FUNCTION_PURE, split_name},
	END_OF_FUNCTIONS,
};
