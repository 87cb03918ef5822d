/* Searching and replacing with regular expressions. */
#include "lang/functions/call.h"
#include "lang/functions/items.h"
#include "lang/functions/tables.h"
#include "lang/regex.h"

static Truth
search(const Call *call, Value subject)
{
	Regex *regex =
		regex_open(call->eval, value_string(call->args[0]), string_arg_or(call, 2, BYTES("")));

	return regex ? regex_search(call->eval, regex, value_string(subject), 0, EMPTY_ANYWHERE, NULL)
				 : TRUTH_ERROR;
}

static Value
search_string(const Call *call)
{
	return all_args_are(call, VALUE_STRING) ? truth_value(search(call, call->args[1]))
											: refuse_args(call);
}

/* Here a bad pattern merely matches nothing. */
static Value
search_list(const Call *call)
{
	Value result = boolean_value(false);
	Value element;

	if (call->args[0].type != VALUE_STRING || call->args[1].type != VALUE_LIST ||
		(call->count > 2 && call->args[2].type != VALUE_STRING))
		return refuse_args(call);
	for (Elements elements = elements_of(call->eval, call->args[1]);
		 next_element(&elements, &element);)
	{
		element = eval_recover(call->eval, element);
		if (element.type == VALUE_UNDEFINED)
			result = element;
		else if (element.type != VALUE_STRING)
			return ERROR_VALUE;
		else if (search(call, element) == TRUTH_TRUE)
			return boolean_value(true);
	}
	return result;
}

/* Undefined if there are no items. Only here may options be in upper case. */
static Value
search_items(const Call *call)
{
	Eval *eval = call->eval;
	Value result = UNDEFINED_VALUE;
	Regex *regex;
	Items items;
	Bytes item;

	if (!all_args_are(call, VALUE_STRING))
		return ERROR_VALUE;
	regex = regex_open(eval, value_string(call->args[0]),
					   arena_folded(&eval->arena, string_arg_or(call, 3, BYTES(""))));
	if (!regex)
		return ERROR_VALUE;
	items = items_of(eval, value_string(call->args[1]), string_arg_or(call, 2, USUAL_DELIMITERS));
	while (value_truth(result) != TRUTH_TRUE && next_item(&items, &item))
		result =
			boolean_value(regex_search(eval, regex, item, 0, EMPTY_ANYWHERE, NULL) == TRUTH_TRUE);
	return result;
}

/* Adds the replacement, with a group in the place of each \0 to \9. */
static bool
add_replacement(Eval *eval, StringInfo text, Bytes replacement, const RegexGroups *groups)
{
	const char *end = replacement.data + replacement.length;
	const char *plain = replacement.data;

	for (const char *at = plain; at + 1 < end; at++)
	{
		if (*at != '\\' || !is_digit(at[1]))
			continue;
		if (at[1] - '0' >= groups->count || !add_text(eval, text, bytes_between(plain, at)) ||
			!add_text(eval, text, groups->text[at[1] - '0']))
			return false;
		plain = at + 2;
	}
	return add_text(eval, text, bytes_between(plain, end));
}

/* The option f keeps the text around a match, and g goes on after the first. */
static Value
substitute(const Call *call)
{
	Eval *eval = call->eval;
	Bytes subject = string_arg_or(call, 1, BYTES(""));
	Bytes options = string_arg_or(call, 3, BYTES(""));
	bool keeps_rest = call->name != NAME_regexps || memchr(options.data, 'f', options.length);
	bool repeats = call->name == NAME_replaceAll || memchr(options.data, 'g', options.length);
	const char *at = subject.data;
	RegexEmpty empty = EMPTY_ANYWHERE;
	RegexGroups groups;
	Regex *regex;
	StringInfoData text;

	if (!all_args_are(call, VALUE_STRING))
		return refuse_args(call);
	regex = regex_open(eval, value_string(call->args[0]), options);
	if (!regex)
		return ERROR_VALUE;

	initStringInfo(&text);
	do
	{
		Truth found = regex_search(eval, regex, subject, (int) (at - subject.data), empty, &groups);

		if (found == TRUTH_FALSE)
			break;
		if (found == TRUTH_ERROR || groups.text[0].data < at ||
			(keeps_rest && !add_text(eval, &text, bytes_between(at, groups.text[0].data))) ||
			!add_replacement(eval, &text, value_string(call->args[2]), &groups))
			return discard(&text, ERROR_VALUE);
		at = groups.text[0].data + groups.text[0].length;
		empty = groups.text[0].length == 0 ? EMPTY_AFTER_START : EMPTY_ANYWHERE;
	} while (repeats);

	if (keeps_rest)
		add_text(eval, &text, bytes_between(at, subject.data + subject.length));
	return finish_text(eval, &text);
}

const Function pattern_functions[] = {
	{NAME_regexp, 2, 3, FUNCTION_PURE, search_string},
	{NAME_regexpMember, 2, 3, FUNCTION_PURE, search_list},
	{NAME_stringList_regexpMember, 2, 4, FUNCTION_PURE, search_items},
	{NAME_regexps, 3, 4, FUNCTION_PURE, substitute},
	{NAME_replace, 3, 4, FUNCTION_PURE, substitute},
	{NAME_replaceAll, 3, 4, FUNCTION_PURE, substitute},
	END_OF_FUNCTIONS,
};
