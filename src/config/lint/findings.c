/* Keeps the findings, and works out the line of each. */
#include "config/lint/shape.h"
#include "lang/printer.h"

#define MAX_FINDINGS 1000
#define MAX_CODE_TEXT 80
#define SEARCH_COST 512

static void
keep(Linter *linter, Finding finding)
{
	arena_append(&linter->arena, linter->findings.items, linter->findings.count, finding);
}

void
lint_report(Linter *linter, Severity severity, Place place, const char *kind, const char *message,
			const char *fix)
{
	Bytes key = bytes_of_string(psprintf("%d %s", place.line, message));

	if (place.line == 0 || linter->gave_up || words_have(&linter->reported, key))
		return;
	words_add(&linter->reported, key);
	keep(linter, (Finding){place.line, place.knob, severity, kind, message, fix});
	linter->gave_up = linter->findings.count == MAX_FINDINGS;
	if (linter->gave_up)
		keep(linter, (Finding){place.line, NULL, SEVERITY_ERROR, "too-large",
							   "stopped after " CppAsString2(MAX_FINDINGS) " findings", NULL});
}

const char *
did_you_mean(const char *name)
{
	return name ? psprintf("did you mean %s?", name) : NULL;
}

void
report_config_error(Linter *linter)
{
	const ConfigError *error = config_error(linter->config);
	Place place;

	if (!error)
		return;
	place = (Place){Max(error->origin.line, 1), error->knob};
	if (error->needs_host)
		lint_note(linter, place, "not-checked", error->message, NULL);
	else
		lint_error(linter, place, error->past_limit ? "too-large" : "syntax", error->message, NULL);
	linter->gave_up |= error->past_limit;
	if (!linter->gave_up)
		config_clear_error(linter->config);
}

bool
afford_search(Linter *linter)
{
	return config_spend(linter->config, SEARCH_COST);
}

Place
place_of(const Linter *linter, const Assignment *assignment)
{
	int line = assignment_is_written(assignment) ? assignment->origin.line : 0;

	return (Place){linter->lines[line].is_use ? 0 : line, assignment->name.data};
}

static bool
starts_with_clue(Bytes text, Bytes clue)
{
	for (int i = 0; i < clue.length; i++)
	{
		if (is_space(clue.data[i]))
			continue;
		text_skip_blanks(&text);
		if (text.length == 0 || fold_case(text.data[0]) != fold_case(clue.data[i]))
			return false;
		text = text_from(text, text.data + 1);
	}
	return text.length == 0 || !is_name_part(text.data[0]) || !is_name_part(text.data[-1]);
}

static bool
holds_clue(Bytes line, Bytes clue)
{
	for (const char *at = line.data; at < text_end(line); at++)
		if (!is_space(*at) && (at == line.data || !is_name_part(at[-1]) || !is_name_part(*at)) &&
			starts_with_clue(text_from(line, at), clue))
			return true;
	return false;
}

Place
place_within(Linter *linter, const Assignment *assignment, Bytes clue)
{
	Place place = place_of(linter, assignment);
	int first = place.line;

	clue = text_trim(clue);
	for (; first > 0 && clue.length > 0 && place.line <= linter->lines[first].last; place.line++)
	{
		Bytes line = linter->lines[place.line].text;

		if (place.line == first)
			text_take_field(&line, '=');
		else if (text_take_char(&line, '#'))
			continue;
		if (!config_spend(linter->config, line.length + 1))
			break;
		if (holds_clue(line, clue))
			return place;
	}
	return (Place){0};
}

Place
place_on_trail(Linter *linter, Bytes clue)
{
	Place place = {0};

	for (int i = 0; place.line == 0 && i < linter->subject.trail_length; i++)
		place = place_within(linter, linter->subject.trail[i], clue);
	return place;
}

Place
place_of_text(Linter *linter, Bytes clue)
{
	const Subject *subject = &linter->subject;
	Place place = place_on_trail(linter, clue);

	if (place.line > 0)
		return place;
	for (int i = 0; i < subject->trail_length; i++)
		if (linter->lines[subject->trail[i]->origin.line].is_use)
			return place;
	return place_of(linter, subject->assignment);
}

static Bytes
printed(Code code)
{
	StringInfoData text;

	initStringInfo(&text);
	print_code(&text, code, PRINT_OLD);
	return bytes_of(&text);
}

/* A macro within the code keeps it from being found whole, but not its first name. */
Place
place_of_code(Linter *linter, Code code)
{
	Place place = place_on_trail(linter, printed(code));
	Code name = first_reference(code);

	return place.line > 0 ? place : place_of_text(linter, printed(name ? name : code));
}

const char *
code_text(Code code)
{
	Bytes text = printed(code);

	if (text.length <= MAX_CODE_TEXT)
		return word_string(text);
	text.length = host_valid_prefix((Bytes){text.data, MAX_CODE_TEXT});
	return psprintf("%s...", word_string(text));
}
