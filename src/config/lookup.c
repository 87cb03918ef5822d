/* The knobs as their users want them: expanded, typed and listed. */
#include "config/constant.h"
#include "config/defaults.h"
#include "config/expand.h"
#include "lang/parser.h"

Knob
config_knob(Config *config, const char *name)
{
	Assignment *assignment = config_find(config, bytes_of_string(name));

	if (!assignment || config_failed(config))
		return (Knob){.value = BYTES("")};
	if (assignment->value_as_of != config->texts_read)
	{
		assignment->value = text_trim(expand_assignment(config, assignment));
		assignment->value_as_of = config_failed(config) ? -1 : config->texts_read;
	}
	return (Knob){assignment->value, assignment_is_written(assignment), assignment->origin};
}

/* For an error that arose outside any expansion. */
static void
blame(Config *config, const char *name)
{
	const Assignment *assignment = config_find(config, bytes_of_string(name));

	config->error.knob = assignment ? assignment->name.data : pnstrdup(name, strlen(name));
	config->error.origin = assignment ? assignment->origin : (Origin){0};
}

void
config_reject(Config *config, const char *name, const char *message)
{
	if (config_failed(config))
		return;
	config_fail(config, message);
	blame(config, name);
}

Code
config_expression(Config *config, const char *name)
{
	Bytes text = config_knob(config, name).value;
	Source source = source_of(text, NULL);
	StringInfoData code;
	const char *place;

	if (text.length == 0)
		return NULL;
	initStringInfo(&code);
	if (parse_old_expression(&source, &code))
		return code_at(&code, 0);

	place = source.error.at < text_end(text) ? config_quote(text_from(text, source.error.at))
											 : psprintf("the end of %s", config_quote(text));
	config_reject(config, name, psprintf("%s at %s", source.error.message, place));
	config->error.past_limit = source.error.past_limit;
	return NULL;
}

static double
look_up_number(Config *config, const char *name, const char *expected, double fallback)
{
	Bytes text = config_knob(config, name).value;
	Value number;

	if (text.length == 0)
		return fallback;
	number = constant_number(config, text);
	if (value_is_number(number))
		return value_number(number);
	config_fail(config, psprintf("expected %s, not %s", expected, config_quote(text)));
	blame(config, name);
	return fallback;
}

bool
config_boolean(Config *config, const char *name, bool fallback)
{
	return look_up_number(config, name, "true or false", fallback) != 0;
}

double
config_number(Config *config, const char *name, double fallback)
{
	return look_up_number(config, name, "a number", fallback);
}

static bool
is_item_part(char c)
{
	return !is_list_separator(c);
}

Bytes
config_take_item(Bytes *list)
{
	text_take_while(list, is_list_separator);
	return text_take_while(list, is_item_part);
}

static const char *
next_in_force(Config *config, int *position, bool with_defaults)
{
	while (*position < config->count)
	{
		const Assignment *assignment = config->assignments[(*position)++];
		Bytes name = config_plain_name(config, assignment->name);
		bool is_wanted = assignment_is_written(assignment) ||
						 (with_defaults && assignment->text.data && !text_find(name, '.'));

		host_poll();
		if (is_wanted && config_find(config, name) == assignment)
			return name.data;
	}
	return NULL;
}

const char *
config_next_written(Config *config, int *position)
{
	return next_in_force(config, position, false);
}

const char *
config_next_knob(Config *config, int *position)
{
	/* To seek a default makes it one of the assignments. */
	for (int i = 0; *position == 0 && i < default_count; i++)
		config_find(config, defaults[i].name);
	return next_in_force(config, position, true);
}
