#include "config/state.h"

#include "config/defaults.h"
#include "lang/printer.h"

#define QUOTE_LENGTH 60

Config *
config_create(const char *daemon)
{
	Config *config = palloc0(sizeof(Config));

	/* This is what condor_config_val goes by. */
	daemon = daemon ? pnstrdup(daemon, strlen(daemon)) : "TOOL";
	initStringInfo(&config->prefixed);
	appendStringInfo(&config->prefixed, "%s.", daemon);
	config->prefix_length = config->prefixed.len;
	config_set_default(config, "SUBSYSTEM", daemon);
	return config;
}

void
config_assign(Config *config, Bytes name, Bytes text, Origin origin)
{
	Assignment *assignment = arena_alloc(&config->arena, sizeof(Assignment));
	char *copy = memcpy(arena_zeros(&config->arena, name.length + 1), name.data, name.length);

	*assignment = (Assignment){.name = {copy, name.length},
							   .text = text,
							   .origin = origin,
							   .number = config->count,
							   .value_as_of = -1};
	arena_append(&config->arena, config->assignments, config->count, assignment);
	words_define(&config->latest, name, assignment);
}

void
config_set_default(Config *config, const char *name, const char *value)
{
	config_assign(config, bytes_of_string(name), bytes_of_string(value), (Origin){0});
}

static Assignment *
find_exact(Config *config, Bytes name)
{
	const Assignment *latest = words_meaning(&config->latest, name);
	const Default *built_in;

	if (latest)
		return config->assignments[latest->number];
	if (!(built_in = default_find(name)))
		return NULL;
	config_assign(config, built_in->name, built_in->text, (Origin){0});
	return config->assignments[config->count - 1];
}

Assignment *
config_find(Config *config, Bytes name)
{
	Assignment *prefixed;

	if (text_take_char(&name, ASSIGNMENT_MARK))
	{
		int number = name.length > 0 ? text_take_number(&name) : config->count;

		return number < config->count ? config->assignments[number] : NULL;
	}
	config->prefixed.len = config->prefix_length;
	buffer_append(&config->prefixed, name);
	prefixed = find_exact(config, bytes_of(&config->prefixed));
	return prefixed ? prefixed : find_exact(config, name);
}

Bytes
config_plain_name(const Config *config, Bytes name)
{
	Bytes prefix = {config->prefixed.data, config->prefix_length};

	if (name.length > prefix.length && bytes_start_folded(name, prefix))
		return text_from(name, name.data + prefix.length);
	return name;
}

static bool
record(Config *config, ConfigError error)
{
	const Assignment *blamed = config->innermost;

	if (config_failed(config))
		return false;
	while (blamed && !assignment_is_written(blamed) && (blamed->outer || config->reading.source))
		blamed = blamed->outer;
	error.origin = blamed ? blamed->origin : config->reading;
	error.knob = blamed ? blamed->name.data : NULL;
	config->error = error;
	return false;
}

bool
config_fail(Config *config, const char *message)
{
	return record(config, (ConfigError){.message = message});
}

bool
config_fail_limit(Config *config, const char *message)
{
	return record(config, (ConfigError){.message = message, .past_limit = true});
}

bool
config_fail_host(Config *config, const char *message)
{
	return record(config, (ConfigError){.message = message, .needs_host = true});
}

const ConfigError *
config_error(const Config *config)
{
	return config_failed(config) ? &config->error : NULL;
}

void
config_clear_error(Config *config)
{
	config->error = (ConfigError){0};
}

const char *
config_quote(Bytes text)
{
	StringInfoData quoted;

	initStringInfo(&quoted);
	appendStringInfoChar(&quoted, '"');
	print_as_text(&quoted, (Bytes){text.data, Min(text.length, QUOTE_LENGTH)});
	appendStringInfoString(&quoted, text.length > QUOTE_LENGTH ? "...\"" : "\"");
	/* Text from a web page has these, and they look like blanks. */
	if (strstr(quoted.data, "\xC2\xA0"))
		appendStringInfoString(&quoted, " (with a no-break space)");
	return quoted.data;
}

bool
config_spend(Config *config, int64 bytes)
{
	host_poll();
	config->work += bytes;
	if (config->work > (int64) WORK_LIMIT_MB * 1024 * 1024)
		config_fail_limit(config, "reading and expanding take more than the limit of " CppAsString2(
									  WORK_LIMIT_MB) " MB");
	return !config_failed(config);
}
