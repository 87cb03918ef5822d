/*
 * HTCondor replaces the first macro with the knob's unexpanded text and starts again. Policies lean
 * on that, to build the name of one macro from another, so we do the same. But text that can no
 * longer change moves to the output, and the rest grows to the left, so a step costs only what it
 * inserts.
 *
 * An assignment is open until the last of its text has been passed. To meet it again in that time
 * is a cycle.
 */
#include "config/expand.h"

#include "config/functions.h"
#include "config/macro.h"

#define MAX_FUNCTION_DEPTH 100

typedef struct Expansion
{
	Config *config;
	const Assignment *outside; /* open before this expansion began */
	StringInfoData done;
	StringInfoData insert;
	char *buffer; /* which "rest" is the end of, once something has been inserted */
	Bytes rest;
} Expansion;

static bool
open_assignment(Config *config, Assignment *assignment, int bytes_after)
{
	if (assignment->is_open)
		return config_fail(config, psprintf("circular reference to $(%s)", assignment->name.data));
	if (!assignment->text.data)
		return config_fail_host(
			config, psprintf("$(%s) depends on the host, so the configuration has to set it",
							 assignment->name.data));
	assignment->is_open = true;
	assignment->outer = config->innermost;
	assignment->bytes_after = bytes_after;
	config->innermost = assignment;
	return true;
}

static void
close_innermost(Config *config)
{
	config->innermost->is_open = false;
	config->innermost = config->innermost->outer;
}

static void
close_passed(Expansion *expansion, int bytes_left)
{
	Config *config = expansion->config;

	while (config->innermost != expansion->outside && config->innermost->bytes_after > bytes_left)
		close_innermost(config);
}

static void
prepend(Expansion *expansion, Bytes text)
{
	Bytes rest = expansion->rest;

	if (!expansion->buffer || rest.data - expansion->buffer < text.length)
	{
		size_t room = (size_t) text.length + rest.length + 256;
		char *buffer = palloc(room + rest.length);

		rest.data = memcpy(buffer + room, rest.data, rest.length);
		if (expansion->buffer)
			pfree(expansion->buffer);
		expansion->buffer = buffer;
	}
	expansion->rest.data = memcpy((char *) rest.data - text.length, text.data, text.length);
	expansion->rest.length += text.length;
}

static void
append_replacement(Expansion *expansion, const Macro *macro)
{
	Config *config = expansion->config;
	Assignment *assignment;

	if (macro->function.length > 0)
	{
		if (++config->function_depth > MAX_FUNCTION_DEPTH)
			config_fail_limit(config, "macro functions are nested more than " CppAsString2(
										  MAX_FUNCTION_DEPTH) " deep");
		else
			macro_function_call(config, macro->function, macro->body, &expansion->insert);
		config->function_depth--;
	}
	else if (!assignment_is_defined(assignment = config_find(config, macro->name)))
		buffer_append(&expansion->insert, macro->fallback);
	else if (open_assignment(config, assignment, expansion->rest.length))
		buffer_append(&expansion->insert, assignment->text);
}

static void
replace(Expansion *expansion, const Macro *macro)
{
	ConfigWatcher *watcher = expansion->config->watcher;
	Bytes before = expansion->rest;

	expansion->rest = text_from(before, text_end(macro->whole));
	if (macro->function.length == 0 && text_is(macro->body, "DOLLAR"))
	{
		buffer_append(&expansion->done, bytes_between(before.data, macro->whole.data + 1));
		return;
	}
	close_passed(expansion, expansion->rest.length);
	buffer_append(&expansion->done, bytes_between(before.data, macro->unsettled));
	resetStringInfo(&expansion->insert);
	buffer_append(&expansion->insert, bytes_between(macro->unsettled, macro->whole.data));
	if (watcher)
		watcher->on_macro(watcher, macro, bytes_of(&expansion->done), expansion->rest);
	append_replacement(expansion, macro);
	if (config_spend(expansion->config, expansion->insert.len))
		prepend(expansion, bytes_of(&expansion->insert));
}

/* Moves what a buffer holds into the Config. */
static Bytes
keep(Config *config, StringInfo buffer)
{
	Bytes kept = config_failed(config) ? BYTES("") : arena_bytes(&config->arena, bytes_of(buffer));

	pfree(buffer->data);
	return kept;
}

Bytes
expand_text(Config *config, Bytes text)
{
	Expansion expansion = {.config = config, .outside = config->innermost, .rest = text};
	Macro macro;

	if (!config_spend(config, text.length))
		return BYTES("");
	if (!text_find(text, '$'))
		return text;

	initStringInfo(&expansion.done);
	initStringInfo(&expansion.insert);
	while (macro_find(config, expansion.rest, &macro))
		replace(&expansion, &macro);
	close_passed(&expansion, -1);
	buffer_append(&expansion.done, expansion.rest);
	pfree(expansion.insert.data);
	if (expansion.buffer)
		pfree(expansion.buffer);
	return keep(config, &expansion.done);
}

Bytes
expand_assignment(Config *config, Assignment *assignment)
{
	Bytes value = BYTES("");

	if (open_assignment(config, assignment, 0))
	{
		value = expand_text(config, assignment->text);
		close_innermost(config);
	}
	return value;
}

static bool
refers_to(const Config *config, const Macro *macro, Bytes name)
{
	return (macro->function.length == 0 || macro->function.data[0] == 'F') &&
		   (bytes_equal_folded(macro->name, name) ||
			bytes_equal_folded(macro->name, config_plain_name(config, name)));
}

/* Returns where to go on: a fallback may mention the knob too. */
static const char *
append_bound(Config *config, const Macro *macro, StringInfo out)
{
	const Assignment *earlier = config_find(config, macro->name);

	if (!assignment_is_defined(earlier) && macro->fallback.length == 0)
		return text_end(macro->whole);
	buffer_append(out, bytes_between(macro->whole.data, macro->name.data));
	appendStringInfoChar(out, ASSIGNMENT_MARK);
	if (earlier)
		appendStringInfo(out, "%d", earlier->number);
	return text_end(macro->name);
}

/* Pasting the earlier text in, as HTCondor does, would make a run of appends quadratic. */
Bytes
bind_self_references(Config *config, Bytes name, Bytes text)
{
	StringInfoData bound;
	Macro macro;

	if (!text_find(text, '$'))
		return text;
	initStringInfo(&bound);
	while (macro_find(config, text, &macro))
	{
		bool is_self = refers_to(config, &macro, name);
		const char *stop = is_self ? macro.whole.data : text_end(macro.whole);

		buffer_append(&bound, bytes_between(text.data, stop));
		text = text_from(text, is_self ? append_bound(config, &macro, &bound) : stop);
	}
	buffer_append(&bound, text);
	return keep(config, &bound);
}
