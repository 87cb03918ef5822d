/* Macros that expand to nothing, are not taken for macros, or lose their brackets. */
#include "config/defaults.h"
#include "config/lint/linter.h"
#include "config/templates.h"

/* How tightly an operator binds. */
typedef enum Grip
{
	GRIP_NONE,
	GRIP_OR,
	GRIP_AND,
	GRIP_COMPARISON,
	GRIP_SUM,
	GRIP_PRODUCT,
	GRIP_NOT,
	GRIP_WHOLE
} Grip;

static Grip
grip_of(char c)
{
	static const Grip grips[256] = {
		['|'] = GRIP_OR,         ['&'] = GRIP_AND,        ['='] = GRIP_COMPARISON,
		['<'] = GRIP_COMPARISON, ['>'] = GRIP_COMPARISON, ['+'] = GRIP_SUM,
		['-'] = GRIP_SUM,        ['*'] = GRIP_PRODUCT,    ['/'] = GRIP_PRODUCT};

	return grips[(uint8) c];
}

/* Of the operators outside brackets and strings. A sign at the start or of an exponent is none. */
static Grip
loosest_grip(Bytes text)
{
	Grip loosest = GRIP_WHOLE;
	Bytes rest = text;
	int depth = 0;

	for (const char *at; (at = find_unquoted(rest, "()[]{}|&=<>+-*/"));)
	{
		Bytes before = text_trim(bytes_between(text.data, at));
		bool is_sign = before.length == 0 || grip_of(text_end(before)[-1]) != GRIP_NONE ||
					   (at - text.data > 1 && fold_case(at[-1]) == 'e' && is_digit(at[-2]));

		if (grip_of(*at) == GRIP_NONE)
			depth += strchr("([{", *at) ? 1 : -1;
		else if (depth == 0 && !is_sign)
			loosest = Min(loosest, grip_of(*at));
		rest = text_from(rest, at + 1);
	}
	return loosest;
}

/* What follows "-" or "/" must bind tighter than they do. */
static Grip
grip_before(Bytes before)
{
	char c;

	before = text_trim(before);
	c = before.length > 0 ? text_end(before)[-1] : ' ';
	return c == '!' ? GRIP_NOT : grip_of(c) + (c == '-' || c == '/');
}

static Grip
grip_after(Bytes after)
{
	text_skip_blanks(&after);
	return after.length == 0 ? GRIP_NONE : grip_of(after.data[0] == '!' ? '=' : after.data[0]);
}

static bool
ends_in_string(Linter *linter, Bytes text)
{
	bool quoted = false;

	if (config_spend(linter->config, text.length))
		for (int i = 0; i < text.length; i++)
			quoted ^= text.data[i] == '"' && (i == 0 || text.data[i - 1] != '\\');
	return quoted;
}

static Place
place_of_macro(Linter *linter, Bytes name)
{
	const Assignment *holder = linter->config->innermost;
	Place place = place_within(linter, holder, name);

	return place.line > 0 ? place : place_of(linter, holder);
}

/* "START = $(START) && ..." after an "||" is common, and often meant, so it gets only a note. */
static void
check_brackets(Linter *linter, const Assignment *pasted, Grip grip, Bytes before)
{
	const char *name = pasted->name.data;
	bool appends =
		bytes_equal_folded(knob_base(pasted->name), knob_base(linter->config->innermost->name));

	if (grip <= GRIP_OR || loosest_grip(pasted->text) >= grip || ends_in_string(linter, before))
		return;
	lint_report(linter, warning_if(!appends), place_of_macro(linter, pasted->name), "precedence",
				psprintf("$(%s) is pasted without brackets, so the operator beside it takes only "
						 "a part of it",
						 name),
				psprintf("write ($(%s))", name));
}

static void
add_gap(Linter *linter, Bytes name, bool is_operand)
{
	Subject *subject = &linter->subject;
	Gap gap = {place_of_macro(linter, name), arena_bytes(&subject->arena, name), is_operand};

	/* We hold only those of HTCondor's defaults that bear on policy. */
	if (words_have(&linter->knobs, name) && !knob_role(name) && !template_setting(name))
		subject->needs_host = true;
	else
		arena_append(&subject->arena, subject->gaps, subject->gap_count, gap);
}

/* Of the machine policy's knobs, these two have no default in HTCondor. */
void
macros_set_stand_ins(Config *config)
{
	config_set_default(config, "RANK", "(MY.Rank ?: 0)");
	config_set_default(config, "MAXJOBRETIREMENTTIME", "(MY.MaxJobRetirementTime ?: 0)");
}

static bool
is_stand_in(const Assignment *assignment)
{
	return assignment && !assignment_is_written(assignment) &&
		   word_is_among(assignment->name, MACHINE_POLICY_KNOBS) && !default_find(assignment->name);
}

static bool
is_machine_policy(const Linter *linter)
{
	Bytes base = linter->subject.base;

	word_take_prefix(&base, "SLOT#_");
	return word_is_among(base, MACHINE_POLICY_KNOBS) || words_have(&linter->advertised, base);
}

static void
note_stand_in(Linter *linter, Bytes name)
{
	lint_note(
		linter, place_of_macro(linter, name), "addition",
		psprintf("$(%s) is not set: here it is the slot's own value, but in stock HTCondor it "
				 "expands to nothing",
				 name.data),
		psprintf("for stock HTCondor, set %s first", name.data));
}

void
macros_on_macro(ConfigWatcher *watcher, const Macro *macro, Bytes before, Bytes after)
{
	Linter *linter = (Linter *) watcher;
	Subject *subject = &linter->subject;
	const Assignment *found = config_find(linter->config, macro->name);
	Grip grip = Max(grip_before(before), grip_after(after));

	if (!subject->assignment || !linter->config->innermost || macro->function.length > 0)
		return;
	if (!found || is_stand_in(found))
	{
		if (!subject->role || macro->body.length > macro->name.length)
			return;
		if (found && is_machine_policy(linter))
			note_stand_in(linter, found->name);
		else
			add_gap(linter, found ? found->name : macro->name,
					grip != GRIP_NONE || ends_in_string(linter, before));
		return;
	}
	arena_append(&subject->arena, subject->trail, subject->trail_length, found);
	if (!bytes_equal_folded(found->name, linter->config->innermost->name))
		words_add(&linter->mentioned, knob_without_daemon(found->name));
	if (subject->role)
		check_brackets(linter, found, grip, before);
}

/* NULL if we have no idea what the macro was meant to be. */
static const char *
fix_for_gap(Linter *linter, Bytes name)
{
	static const char *const expected[][2] = {{"SECOND", "1"},
											  {"DAY", "(24 * $(HOUR))"},
											  {"WEEK", "(7 * 24 * $(HOUR))"},
											  {"MONTH", "(30 * 24 * $(HOUR))"},
											  {"PARALLEL", "11"}};
	const Template *template = template_setting(name);
	Guess guess = guess_for(name);

	for (size_t i = 0; i < lengthof(expected); i++)
		if (text_is(name, expected[i][0]))
			return psprintf("add %s = %s", expected[i][0], expected[i][1]);
	if (template && !knob_role(name))
		return psprintf("set it, or add \"use %s : %s\"", template->category, template->name);
	for (int i = 0; i < default_count; i++)
		guess_try(&guess, defaults[i].name);
	guess_among(&guess, &linter->written);
	return guess.best ? did_you_mean(psprintf("$(%s)", guess.best)) : NULL;
}

void
check_gaps(Linter *linter, bool parses)
{
	for (int i = 0; i < linter->subject.gap_count && afford_search(linter); i++)
	{
		const Gap *gap = &linter->subject.gaps[i];
		const char *name = word_string(gap->name);
		const char *fix = fix_for_gap(linter, gap->name);
		Severity severity = parses ? warning_if(fix || gap->is_operand) : SEVERITY_ERROR;

		lint_report(linter, linter->has_include ? SEVERITY_NOTE : severity, gap->place,
					"undefined-macro",
					psprintf("$(%s) is not defined, so it expands to nothing%s", name,
							 parses ? "" : " and the value does not parse"),
					fix ? fix : psprintf("set it, or give a fallback as in $(%s:0)", name));
	}
}

/* Expansion leaves these as they are, even within a string. */
bool
check_malformed_macros(Linter *linter)
{
	Bytes rest = linter->subject.value;
	bool found = false;

	for (const char *dollar; !found && (dollar = text_find(rest, '$'));)
	{
		Bytes name;

		rest = text_from(rest, dollar + 1);
		if (text_take_char(&rest, '$'))
			continue;
		text_skip_blanks(&rest);
		if (!text_take_char(&rest, '('))
			continue;
		text_skip_blanks(&rest);
		name = text_take_while(&rest, is_knob_name_part);
		text_skip_blanks(&rest);
		found = name.length > 0 && text_take_char(&rest, ')') &&
				rest.data - dollar > name.length + (int) strlen("$()");
		if (found)
			lint_error(linter, place_of_text(linter, bytes_between(dollar, rest.data)),
					   "space-in-macro",
					   psprintf("%s has blanks in it, so it is not expanded",
								config_quote(bytes_between(dollar, rest.data))),
					   psprintf("write $(%s)", word_string(name)));
	}
	return found;
}
