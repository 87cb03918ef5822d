/* Knobs that nothing reads, lists that lose their items, and plain settings. */
#include "config/constant.h"
#include "config/expand.h"
#include "config/lint/linter.h"
#include "lang/parser.h"

#define ADVERTISING_LISTS "STARTD_ATTRS STARTD_EXPRS SUBMIT_ATTRS SUBMIT_EXPRS SCHEDD_ATTRS"
#define GROWING_LISTS                                                                              \
	ADVERTISING_LISTS                                                                              \
	" STARTD_JOB_ATTRS STARTD_SLOT_ATTRS GROUP_NAMES DAEMON_LIST *_CRON_JOBLIST "                  \
	"JOB_TRANSFORM_NAMES SUBMIT_REQUIREMENT_NAMES SYSTEM_PERIODIC_*_NAMES"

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

static bool
has_value(Linter *linter, Bytes name)
{
	return words_have(&linter->written, name) || words_have(&linter->knobs, name);
}

static void
check_items_are_set(Linter *linter, const Assignment *assignment, Bytes list, bool appends)
{
	for (Bytes item; (item = config_take_item(&list)).length > 0;)
	{
		Guess guess = guess_for(item);

		if (has_value(linter, item) || !is_knob_name(item) || !afford_search(linter))
			continue;
		guess_among(&guess, &linter->written);
		lint_report(
			linter, warning_if(!linter->has_include && (!appends || guess.best)),
			place_within(linter, assignment, item),
			appends ? "unset-attribute" : "overwritten-list",
			psprintf("%s is listed but never set, so it is not advertised", word_string(item)),
			guess.best ? did_you_mean(guess.best) : "give it a value");
	}
}

/* The first item of the earlier list that the later one lacks. */
static Bytes
lost_item(Linter *linter, const Assignment *earlier, Bytes list)
{
	Bytes items = expand_text(linter->config, earlier->text);
	Words kept = {0};
	Bytes item;

	words_add_list(&kept, list);
	while ((item = config_take_item(&items)).length > 0 && words_have(&kept, item))
		;
	words_clear(&kept);
	return item;
}

void
check_list(Linter *linter, const Assignment *assignment, const Assignment *earlier)
{
	Bytes base = knob_base(assignment->name);
	Place place = place_of(linter, assignment);
	bool appends;
	const char *fix;
	Bytes lost;

	if (!word_is_among(base, GROWING_LISTS) || assignment->text.length == 0)
		return;
	appends = place_within(linter, assignment, base).line > 0;
	fix = psprintf("start the value with $(%s)", assignment->name.data);
	if (word_is_among(base, ADVERTISING_LISTS))
		check_items_are_set(linter, assignment, assignment->text, appends);
	if (appends)
		return;
	lost = earlier ? lost_item(linter, earlier, expand_text(linter->config, assignment->text))
				   : BYTES("");
	if (lost.length > 0)
		lint_warning(linter, place, "overwritten-list",
					 psprintf("this discards %s, which line %d listed", config_quote(lost),
							  earlier->origin.line),
					 fix);
	else if (!earlier && word_is_among(base, "*_ATTRS"))
		lint_note(linter, place, "overwritten-list", "this discards what earlier files list", fix);
}

void
check_setting(Linter *linter)
{
	const Subject *subject = &linter->subject;
	Value number = constant_number(linter->config, subject->value);
	Place place = place_of(linter, subject->assignment);

	if (!value_is_number(number) && !config_failed(linter->config))
		lint_error(linter, place, "type-mismatch",
				   psprintf("%s takes a number or a boolean, not %s", word_string(subject->base),
							config_quote(subject->value)),
				   "write a number, true or false, without quotes or a unit");
	else if (word_is_among(subject->base, "GROUP_QUOTA_DYNAMIC_*") && value_number(number) > 1)
		lint_warning(linter, place, "units", "a dynamic quota is a fraction, from 0 to 1",
					 "write 0.25 for 25%, or use GROUP_QUOTA_ for a number of cores");
}
