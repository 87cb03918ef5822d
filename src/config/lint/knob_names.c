/* Knobs that are misspelt, obsolete or read by nothing. */
#include "config/constant.h"
#include "config/expand.h"
#include "config/lint/linter.h"
#include "lang/parser.h"

static bool
is_expression(Bytes text)
{
	Source source = source_of(text, NULL);
	StringInfoData code;

	initStringInfo(&code);
	return parse_old_expression(&source, &code);
}

/* SYSTEM_PERIODIC_HOLD_RESON has the form of a named policy, but is none. */
static bool
is_slip_of_fixed_name(Linter *linter, Bytes base)
{
	Guess guess = {.word = base, .edits = 1};

	if (word_is_among(base, "SYSTEM_* GROUP_* CONSUMPTION_* MODIFY_* STARTD_CRON_JOB*") &&
		!word_is_among(base, "*GPUS"))
		guess_among(&guess, &linter->knobs);
	return guess.best != NULL;
}

/* Any name that ends in _LIMIT is a concurrency limit, if it holds a number. */
static bool
is_read(Linter *linter, Bytes base, Bytes value)
{
	return words_have(&linter->knobs, base) ||
		   (knob_is_of_family(base) && !is_slip_of_fixed_name(linter, base)) ||
		   (word_is_among(base, "*_LIMIT") &&
			value_is_number(constant_number(linter->config, value)));
}

/* A slip of the pen, or else a last word left out. */
static const char *
knob_meant(Linter *linter, Bytes base)
{
	static const char *const endings[] = {"POLICY", "EXPR", "LIST", "NAMES", "TIME", "FILE"};
	Guess guess = guess_for(base);

	guess_among(&guess, &linter->knobs);
	for (size_t i = 0; !guess.best && i < lengthof(endings); i++)
	{
		const char *longer = psprintf("%s_%s", word_string(base), endings[i]);

		if (words_have(&linter->knobs, bytes_of_string(longer)))
			return longer;
	}
	return guess.best;
}

static const char *
fix_for_unused(Bytes base, Bytes value)
{
	const char *name = word_string(base);

	for (Bytes rest = base; text_take_field(&rest, '_'), rest.length > 0;)
		if (knob_role(rest))
			return psprintf("add %s = $(%s)", word_string(rest), name);
	if (word_is_among(value, "\"*\" true false"))
		return psprintf("to advertise it, add STARTD_ATTRS = $(STARTD_ATTRS) %s", name);
	return psprintf("refer to it as $(%s), or remove it", name);
}

/* A path, a host's name or what a macro function makes is often there for a script to ask for. */
static bool
looks_like_policy(Linter *linter, Bytes text, Bytes value)
{
	Macro macro;

	return is_expression(value) && !word_is_among(value, "*.*.*") &&
		   !(macro_find(linter->config, text, &macro) && macro.function.length > 0);
}

static void
report_unused(Linter *linter, const Assignment *assignment, Bytes value)
{
	Place place = place_of(linter, assignment);
	Bytes base = knob_base(assignment->name);
	const char *meant = knob_meant(linter, base);
	const char *name = word_string(base);

	if (meant)
		lint_warning(linter, place, "misspelt-knob", psprintf("HTCondor has no knob %s", name),
					 did_you_mean(meant));
	else
		lint_report(
			linter,
			warning_if(!linter->has_include && looks_like_policy(linter, assignment->text, value)),
			place, "unused-knob",
			psprintf("no daemon reads %s, and nothing here refers to it", name),
			fix_for_unused(base, value));
}

static void
check_daemon_prefix(Linter *linter, Place place, Bytes name)
{
	Bytes rest = name;
	Bytes prefix = text_take_field(&rest, '.');
	const Role *role = knob_role(knob_base(name));
	Guess guess = guess_for(prefix);

	if (knob_without_daemon(name).length == name.length || words_have(&linter->mentioned, prefix))
		return;
	for (Bytes list = BYTES(DAEMONS); list.length > 0 && !word_is_among(prefix, DAEMONS);)
		guess_try(&guess, config_take_item(&list));
	if (guess.best && !word_is_among(prefix, "*#"))
		lint_warning(linter, place, "misspelt-knob",
					 psprintf("there is no daemon %s", word_string(prefix)),
					 did_you_mean(guess.best));
	else if (role && role->target == SIDE_JOB && !text_is(prefix, role->daemon) &&
			 word_is_among(prefix, DAEMONS))
		lint_warning(linter, place, "unused-knob",
					 psprintf("only the %s reads %s", role->daemon, word_string(rest)),
					 "drop the prefix");
}

void
check_knob_name(Linter *linter, const Assignment *assignment)
{
	Place place = place_of(linter, assignment);
	Bytes base = knob_base(assignment->name);
	Bytes attribute = base;
	const char *fate = knob_fate(base);
	Bytes value = text_trim(expand_text(linter->config, assignment->text));

	check_daemon_prefix(linter, place, assignment->name);
	if (word_is_among(base, OUR_KNOBS))
		lint_note(linter, place, "addition",
				  psprintf("stock HTCondor does not read %s", word_string(base)), NULL);
	else if (fate)
		lint_note(linter, place, "obsolete-knob", psprintf("%s %s", word_string(base), fate), NULL);
	else if (words_have(&linter->mentioned, knob_without_daemon(assignment->name)) ||
			 is_read(linter, base, value) || words_have(&linter->advertised, base))
		return;
	else if (!word_take_prefix(&attribute, "SLOT#_"))
		report_unused(linter, assignment, value);
	else if (!words_have(&linter->advertised, attribute))
		lint_report(linter, warning_if(!linter->has_include), place, "unused-knob",
					"a slot's prefix applies only to the names in STARTD_ATTRS",
					psprintf(knob_role(attribute) ? "test SlotID in %s" : "add %s to STARTD_ATTRS",
							 word_string(attribute)));
}
