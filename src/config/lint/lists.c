/* Lists that lose their items, or name what is never set. */
#include "config/expand.h"
#include "config/lint/linter.h"

#define ADVERTISING_LISTS "STARTD_ATTRS STARTD_EXPRS SUBMIT_ATTRS SUBMIT_EXPRS SCHEDD_ATTRS"
#define GROWING_LISTS                                                                              \
	ADVERTISING_LISTS                                                                              \
	" STARTD_JOB_ATTRS STARTD_SLOT_ATTRS GROUP_NAMES DAEMON_LIST *_CRON_JOBLIST "                  \
	"JOB_TRANSFORM_NAMES SUBMIT_REQUIREMENT_NAMES SYSTEM_PERIODIC_*_NAMES"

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
