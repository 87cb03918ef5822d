/* The text as it is written, line by line. */
#include "config/lines.h"
#include "config/lint/linter.h"

static bool
is_not_name_part(char c)
{
	return !is_name_part(c);
}

void
source_mention(Linter *linter, Bytes text, Bytes but)
{
	while (text.length > 0)
	{
		Bytes word = text_take_while(&text, is_name_part);

		if (word.length > 0 && !bytes_equal_folded(word, but))
			words_add(&linter->mentioned, word);
		text_take_while(&text, is_not_name_part);
	}
}

/* Branches that are not taken count too: another host takes them. */
static void
collect_mentions(Linter *linter, Bytes text)
{
	Lines lines = {.rest = text};

	for (Bytes statement; lines_next(&lines, &linter->arena, &statement);)
	{
		Bytes rest = statement;
		Bytes name = text_take_while(&rest, is_knob_name_part);

		if (word_is_among(text_trim(rest), "= =* @=*"))
			source_mention(linter, rest, knob_without_daemon(name));
		else
			source_mention(linter, statement, BYTES(""));
	}
}

static void
check_continuations(Linter *linter)
{
	bool continued = false;

	for (int number = 1; number < linter->line_count; number++)
	{
		Bytes line = linter->lines[number].text;
		bool is_comment = text_take_char(&line, '#');
		bool continues = lines_is_continued(line);

		if (continued && is_comment && !continues)
			lint_warning(linter, (Place){number, NULL}, "comment-in-continuation",
						 "HTCondor ends the continued value at this comment, and adds the "
						 "comment's last character to it",
						 "end the comment with a backslash, or move it above the knob");
		continued = continues && (continued || !is_comment);
	}
}

void
source_read(Linter *linter, Bytes text)
{
	arena_append(&linter->arena, linter->lines, linter->line_count, (Line){0});
	for (Lines lines = {.rest = text}; lines.rest.length > 0;)
	{
		Line line = {.text = lines_take(&lines)};

		arena_append(&linter->arena, linter->lines, linter->line_count, line);
	}
	collect_mentions(linter, text);
	check_continuations(linter);
}

void
source_on_statement(ConfigWatcher *watcher, Bytes statement, int last_line)
{
	Linter *linter = (Linter *) watcher;
	int number = linter->config->reading.line;
	const ConfigError *error = config_error(linter->config);
	Bytes keyword;

	text_take_char(&statement, '@');
	keyword = text_take_while(&statement, is_knob_name_part);
	if (word_is_among(text_trim(statement), "= =* @=*"))
		keyword = BYTES("");
	linter->lines[number].last = last_line;
	linter->lines[number].is_use = text_is(keyword, "use");
	if (error && !error->past_limit && text_is(keyword, "include"))
	{
		linter->has_include = true;
		lint_note(linter, (Place){number, NULL}, "not-checked", "what is included here is not read",
				  "put the included text here");
		config_clear_error(linter->config);
	}
	report_config_error(linter);
}

const char *
find_unquoted(Bytes text, const char *characters)
{
	bool quoted = false;

	for (const char *at = text.data; at < text_end(text); at++)
	{
		host_poll_at(at);
		if (*at == '"' && !(quoted && at[-1] == '\\'))
			quoted = !quoted;
		else if (!quoted && strchr(characters, *at))
			return at;
	}
	return NULL;
}
