/* Groups, and knobs for groups, that the negotiator would ignore. */
#include "config/lint/linter.h"

static void
check_names(Linter *linter, const Assignment *assignment, Bytes list, const Words *groups)
{
	Words seen = {0};

	for (Bytes name; (name = config_take_item(&list)).length > 0 && afford_search(linter);)
	{
		Bytes parent = text_before_last_dot(name);
		Place place = place_within(linter, assignment, name);

		if (place.line == 0)
			place = place_of(linter, assignment);
		if (words_have(&seen, name))
			lint_note(linter, place, "ignored-group",
					  psprintf("the group %s is named twice", config_quote(name)), NULL);
		else if (parent.length > 0 && !words_have(groups, parent))
			lint_warning(linter, place, "ignored-group",
						 psprintf("the group %s is ignored, since its parent is not named",
								  config_quote(name)),
						 psprintf("add %s to GROUP_NAMES", config_quote(parent)));
		words_add(&seen, name);
	}
	words_clear(&seen);
}

/* Empty if the knob is not for one group. */
static Bytes
group_of_knob(Linter *linter, Bytes name)
{
	static const char *const prefixes[] = {"GROUP_QUOTA_DYNAMIC_", "GROUP_QUOTA_",
										   "GROUP_PRIO_FACTOR_", "GROUP_ACCEPT_SURPLUS_",
										   "GROUP_AUTOREGROUP_"};

	for (size_t i = 0; i < lengthof(prefixes) && !words_have(&linter->knobs, name); i++)
		if (word_take_prefix(&name, prefixes[i]))
			return name;
	return BYTES("");
}

static void
check_knob(Linter *linter, const char *knob, const Words *groups, bool groups_are_named)
{
	Config *config = linter->config;
	Bytes name = bytes_of_string(knob);
	Bytes group = group_of_knob(linter, name);
	Place place = place_of(linter, config_find(config, name));
	Guess guess = guess_for(group);

	if (group.length == 0 || !afford_search(linter))
		return;
	if (!words_have(groups, group))
	{
		guess_among(&guess, groups);
		lint_report(linter, warning_if(groups_are_named && !linter->has_include), place,
					"ignored-group",
					psprintf("%s is not in GROUP_NAMES, so this is ignored", config_quote(group)),
					guess.best ? did_you_mean(guess.best) : "add it to GROUP_NAMES");
	}
	else if (word_is_among(name, "GROUP_QUOTA_DYNAMIC_*") &&
			 config_knob(config, psprintf("GROUP_QUOTA_%s", word_string(group))).value.length > 0)
		lint_warning(linter, place, "ignored-group",
					 psprintf("%s has a static quota too, which wins", config_quote(group)),
					 "remove one of the two");
}

void
check_groups(Linter *linter)
{
	Config *config = linter->config;
	Knob names = config_knob(config, "GROUP_NAMES");
	Words groups = {0};
	int position = 0;

	words_add_list(&groups, names.value);
	if (names.written)
		check_names(linter, config_find(config, BYTES("GROUP_NAMES")), names.value, &groups);
	for (const char *knob; (knob = config_next_written(config, &position));)
		check_knob(linter, knob, &groups, names.written);
	words_clear(&groups);
}
