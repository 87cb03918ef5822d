/* Parses a value, and says why if it is no expression. */
#include "config/lint/linter.h"
#include "lang/parser.h"

#define CLUE_LENGTH 24

static bool
is_unbalanced(Bytes text)
{
	int depth = 0;

	for (const char *at; depth >= 0 && (at = find_unquoted(text, "()"));)
	{
		depth += *at == '(' ? 1 : -1;
		text = text_from(text, at + 1);
	}
	return depth != 0;
}

static void
report_brackets(Linter *linter)
{
	const Subject *subject = &linter->subject;
	const Assignment *blamed = subject->assignment;

	for (int i = 0; i < subject->trail_length; i++)
		if (is_unbalanced(subject->trail[i]->text))
			blamed = subject->trail[i];
	lint_error(linter, place_of(linter, blamed), "syntax", "the round brackets do not pair up",
			   "add or remove a bracket");
}

/* The text around the spot may span lines or macros, so ever less of it is sought. */
static Place
place_of_spot(Linter *linter, const char *at)
{
	Bytes value = linter->subject.value;
	Place place = {0};

	for (int reach = CLUE_LENGTH; place.line == 0 && reach > 0; reach--)
	{
		if (reach <= text_end(value) - at)
			place = place_on_trail(linter, (Bytes){at, reach});
		if (place.line == 0 && reach <= at - value.data)
			place = place_on_trail(linter, (Bytes){at - reach, reach + (at < text_end(value))});
	}
	return place.line > 0 ? place : place_of(linter, linter->subject.assignment);
}

static const char *
likely_fix(Bytes rest)
{
	if (rest.length == 0)
		return "complete the expression, or end the line with a backslash if it goes on";
	if (word_is_among(text_take_while(&(Bytes){rest.data, rest.length}, is_name_part), "and or"))
		return "write && or ||";
	if (rest.data[0] == '$')
		return "write a macro as $(NAME)";
	return (uint8) rest.data[0] >= 0x80 ? "use plain ASCII quotes, dashes and blanks" : NULL;
}

static void
report_parse_error(Linter *linter, const SyntaxError *error)
{
	Bytes value = linter->subject.value;
	Bytes rest = text_from(value, error->at);
	Place place = place_of_spot(linter, error->at);

	if (word_is_among(rest, "=*") && !word_is_among(rest, "==* =?* =!* =<* =>*"))
		lint_error(linter, place, "assignment-for-comparison", "a single = does not compare",
				   "write == or =?=");
	else if (is_unbalanced(value))
		report_brackets(linter);
	else
		lint_error(
			linter, place, "syntax",
			psprintf("%s at %s", error->message, rest.length > 0 ? config_quote(rest) : "the end"),
			likely_fix(rest));
}

/* A value that is no expression may hold a "#", as in a URL, but hardly after a blank. */
static bool
check_trailing_comment(Linter *linter)
{
	const Subject *subject = &linter->subject;
	const char *hash = find_unquoted(subject->value, "#");

	if (!hash || (!subject->role && (hash == subject->value.data || !is_space(hash[-1]) ||
									 text_find(subject->value, '\n'))))
		return false;
	lint_report(linter, subject->role ? SEVERITY_ERROR : SEVERITY_WARNING,
				place_of_spot(linter, hash), "trailing-comment",
				"a # after a value starts no comment, but is part of the value",
				"put the comment on a line of its own");
	return true;
}

/* "TARGET.'odd name'" is what single quotes are for. */
static bool
check_single_quotes(Linter *linter)
{
	Bytes rest = linter->subject.value;
	const char *start = rest.data;
	bool found = false;

	for (const char *quote; (quote = find_unquoted(rest, "'")) && afford_search(linter);)
	{
		const char *word;

		rest = text_from(rest, quote + 1);
		word = config_quote(text_take_field(&rest, '\''));
		if (quote > start && quote[-1] == '.')
			continue;
		lint_warning(linter, place_of_spot(linter, quote), "single-quoted-string",
					 psprintf("in single quotes, %s names an attribute", word),
					 psprintf("write %s", word));
		found = true;
	}
	return found;
}

/* A mention of the knob itself leaves no trace when there is no earlier value. */
static bool
check_lost_self_reference(Linter *linter)
{
	const char *name = linter->subject.assignment->name.data;
	const Assignment *first = linter->subject.assignment;
	Place place;

	for (int i = 0; i < linter->subject.trail_length; i++)
		if (text_is(linter->subject.trail[i]->name, name))
			first = linter->subject.trail[i];
	place = place_within(linter, first, bytes_of_string(psprintf("$(%s)", name)));
	lint_report(linter, linter->has_include ? SEVERITY_NOTE : SEVERITY_ERROR, place,
				"undefined-macro",
				psprintf("$(%s) has no earlier value, so the rest does not parse", name),
				psprintf("give a fallback, as in $(%s:0)", name));
	return place.line > 0;
}

void
check_syntax(Linter *linter)
{
	Subject *subject = &linter->subject;
	Source source = source_of(subject->value, NULL);
	StringInfoData code;
	bool parses;

	if (check_malformed_macros(linter) || check_trailing_comment(linter) || !subject->role ||
		check_single_quotes(linter))
		return;
	initStringInfo(&code);
	parses = subject->value.length == 0 || parse_old_expression(&source, &code);
	check_gaps(linter, parses || subject->needs_host);
	if (parses && subject->value.length > 0)
		subject->code = code_at(&code, 0);
	if (!parses && !subject->needs_host && subject->gap_count == 0 &&
		!check_lost_self_reference(linter))
		report_parse_error(linter, &source.error);
}
