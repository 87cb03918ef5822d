/*
 * A job's arguments and environment. In version 1 of their syntax nothing can be quoted. In version
 * 2, words are parted by white space, single quotes protect it, and '' within them is one quote.
 */
#include "lang/functions/call.h"
#include "lang/functions/tables.h"
#include "lang/functions/text_map.h"

/* One of these at the start of a version 1 environment is its delimiter. */
#define ENVIRONMENT_DELIMITERS "!#$%&*+,-/:;<>?@^`|~\x1F"

static bool
is_blank(char c)
{
	return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static const char *
skip_blanks(const char *at, const char *end)
{
	while (at < end && is_blank(*at))
		at++;
	return at;
}

typedef struct Words
{
	Eval *eval;
	const char *at;
	const char *end;
	char *room; /* for the words without their quotes */
	bool knows_quotes;
	bool in_quotes; /* at the end, this is an error */
} Words;

static Words
words_of(Eval *eval, Value text, bool knows_quotes)
{
	return (Words){.eval = eval,
				   .at = text.string,
				   .end = text.string + text.length,
				   .room = arena_alloc(&eval->arena, text.length),
				   .knows_quotes = knows_quotes};
}

static bool
next_word(Words *words, Bytes *word)
{
	const char *at = skip_blanks(words->at, words->end);
	const char *start = words->room;

	if (at == words->end)
		return false;
	for (; at < words->end && (words->in_quotes || !is_blank(*at)); at++)
	{
		if (*at != '\'' || !words->knows_quotes)
			*words->room++ = *at;
		else if (words->in_quotes && at + 1 < words->end && at[1] == '\'')
			*words->room++ = *at++;
		else
			words->in_quotes = !words->in_quotes;
	}
	words->at = at;
	*word = bytes_between(start, words->room);
	return eval_spend(words->eval, 1);
}

/* HTCondor quotes only the runs of bytes that need it. */
static void
write_quoted(StringInfo out, Bytes word)
{
	bool in_quotes = false;

	if (word.length == 0)
		appendStringInfoString(out, "''");
	for (int i = 0; i < word.length; i++)
	{
		char c = word.data[i];

		if (in_quotes != (is_blank(c) || c == '\''))
		{
			appendStringInfoCharMacro(out, '\'');
			in_quotes = !in_quotes;
		}
		if (c == '\'')
			appendStringInfoCharMacro(out, '\'');
		appendStringInfoCharMacro(out, c);
	}
	if (in_quotes)
		appendStringInfoChar(out, '\'');
}

/* False if version 1 cannot hold the word. */
static bool
add_word(Eval *eval, StringInfo out, Bytes word, int version)
{
	if (!eval_spend(eval, word.length / 2) ||
		!add_text(eval, out, out->len > 0 ? BYTES(" ") : BYTES("")))
		return false;
	if (version == 2)
	{
		write_quoted(out, word);
		return true;
	}
	for (int i = 0; i < word.length; i++)
		if (is_blank(word.data[i]))
			return false;
	return add_text(eval, out, word);
}

/* Zero for a bad one. */
static int
syntax_version(const Call *call)
{
	Value version = call->count > 1 ? call->args[1] : integer_value(2);

	return version.type == VALUE_INTEGER && (version.integer == 1 || version.integer == 2)
			   ? (int) version.integer
			   : 0;
}

static Value
arguments_to_list(const Call *call)
{
	int version = syntax_version(call);
	StringInfoData list;
	Words words;
	Bytes word;

	if (version == 0 || call->args[0].type != VALUE_STRING)
		return ERROR_VALUE;
	words = words_of(call->eval, call->args[0], version == 2);
	initStringInfo(&list);
	while (next_word(&words, &word))
		eval_add_element(call->eval, &list, string_value(word));
	return words.in_quotes ? discard(&list, ERROR_VALUE) : eval_make_list(call->eval, &list);
}

static Value
list_to_arguments(const Call *call)
{
	int version = syntax_version(call);
	StringInfoData text;
	Value word;

	if (version == 0 || call->args[0].type != VALUE_LIST)
		return ERROR_VALUE;
	initStringInfo(&text);
	for (Elements words = elements_of(call->eval, call->args[0]); next_element(&words, &word);)
		if (word.type != VALUE_STRING || !add_word(call->eval, &text, value_string(word), version))
			return discard(&text, ERROR_VALUE);
	return finish_text(call->eval, &text);
}

/* A setting is "name=value", or a $$() macro that has yet to be expanded. */
static bool
add_setting(TextMap *environment, Bytes setting)
{
	const char *equals = memchr(setting.data, '=', setting.length);

	if (equals ? equals == setting.data : !memmem(setting.data, setting.length, "$$", 2))
		return false;
	text_map_add(environment, equals ? bytes_between(setting.data, equals) : setting, setting);
	return eval_spend(environment->eval, 1);
}

static Value
environment_to_string(TextMap *environment)
{
	StringInfoData text;

	text_map_sort(environment);
	initStringInfo(&text);
	for (int i = 0; i < environment->count; i++)
		add_word(environment->eval, &text, environment->entries[i].value, 2);
	return finish_text(environment->eval, &text);
}

static Value
upgrade_environment(const Call *call)
{
	Value text = call->args[0];
	TextMap environment = {.eval = call->eval};
	char delimiter = ';';
	const char *at;
	const char *end;

	if (text.type != VALUE_STRING)
		return refuse(text);
	at = text.string;
	end = at + text.length;
	if (at < end && strchr(ENVIRONMENT_DELIMITERS, *at))
		delimiter = *at;
	while (at < end)
	{
		const char *start = at = skip_blanks(at, end);

		while (at < end && *at != delimiter && *at != '\n')
			at++;
		if (at > start && !add_setting(&environment, bytes_between(start, at)))
			return ERROR_VALUE;
		at += at < end;
	}
	return environment_to_string(&environment);
}

static bool
add_settings(TextMap *environment, Value text)
{
	Words settings = words_of(environment->eval, text, true);
	Bytes setting;

	while (next_word(&settings, &setting))
		if (!add_setting(environment, setting))
			return false;
	return !settings.in_quotes;
}

static Value
merge_environments(const Call *call)
{
	TextMap environment = {.eval = call->eval};

	for (int i = 0; i < call->count; i++)
	{
		Value text = call->args[i];

		if (text.type == VALUE_STRING ? !add_settings(&environment, text)
									  : text.type != VALUE_UNDEFINED)
			return ERROR_VALUE;
	}
	return environment_to_string(&environment);
}

const Function argument_functions[] = {
	{NAME_argsToList, 1, 2, FUNCTION_PURE, arguments_to_list},
	{NAME_listToArgs, 1, 2, FUNCTION_PURE, list_to_arguments},
	{NAME_envV1ToV2, 1, 1, FUNCTION_PURE, upgrade_environment},
	{NAME_mergeEnvironment, 0, ANY_NUMBER, FUNCTION_PURE, merge_environments},
	END_OF_FUNCTIONS,
};
