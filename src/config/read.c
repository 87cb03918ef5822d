/* Carries out the statements of a text: assignments, blocks, conditionals and "use". */
#include "config/condition.h"
#include "config/expand.h"
#include "config/lines.h"
#include "config/templates.h"

#define MAX_IF_DEPTH 64

/* An "if" whose "endif" is yet to come. */
typedef struct Conditional
{
	int line;
	bool in_force;
	bool decided; /* no later branch can be */
	bool in_else;
} Conditional;

typedef struct Reader
{
	Config *config;
	Lines lines;
	Conditional conditionals[MAX_IF_DEPTH];
	int depth;
} Reader;

/* word qualifier sign rest, as in "use POLICY : Desktop" */
typedef struct Statement
{
	Bytes word;
	Bytes qualifier;
	char sign; /* '=', ':', '@' for "@=", or zero */
	Bytes rest;
} Statement;

static void read_text(Config *config, Bytes text, bool in_template);

static bool
is_in_force(const Reader *reader)
{
	return reader->depth == 0 || reader->conditionals[reader->depth - 1].in_force;
}

static void
enter_branch(Config *config, Conditional *conditional, Bytes condition)
{
	conditional->in_force =
		!conditional->decided && (conditional->in_else || condition_holds(config, condition));
	conditional->decided |= conditional->in_force;
}

static void
read_if(Reader *reader, Bytes condition)
{
	Config *config = reader->config;
	Conditional conditional = {.line = config->reading.line, .decided = !is_in_force(reader)};

	enter_branch(config, &conditional, condition);
	if (reader->depth == MAX_IF_DEPTH)
		config_fail_limit(config, "\"if\" is nested more than " CppAsString2(MAX_IF_DEPTH) " deep");
	else
		reader->conditionals[reader->depth++] = conditional;
}

static void
read_branch_end(Reader *reader, Bytes word, Bytes condition)
{
	Config *config = reader->config;
	Conditional *conditional = &reader->conditionals[Max(reader->depth - 1, 0)];

	if (reader->depth == 0)
		config_fail(config, psprintf("%s has no \"if\"", config_quote(word)));
	else if (text_is(word, "endif"))
		reader->depth--;
	else if (conditional->in_else)
		config_fail(config, psprintf("%s cannot follow \"else\"", config_quote(word)));
	else
	{
		conditional->in_else = text_is(word, "else");
		enter_branch(config, conditional, condition);
	}
}

static bool
is_not_space(char c)
{
	return !is_space(c);
}

/* False if the line is of another kind. */
static bool
read_conditional(Reader *reader, Bytes line)
{
	Bytes word = text_take_while(&line, is_not_space);

	if (text_is(word, "if"))
		read_if(reader, text_trim(line));
	else if (text_is(word, "elif") || text_is(word, "else") || text_is(word, "endif"))
		read_branch_end(reader, word, text_trim(line));
	else
		return false;
	return true;
}

static bool
is_template_name_part(char c)
{
	return !is_list_separator(c) && c != '(';
}

static void
use_template(Config *config, Bytes category, Bytes name, Bytes arguments)
{
	const Template *template = template_find(category, name);
	StringInfoData text;

	initStringInfo(&text);
	if (!template)
		config_fail(config, psprintf("there is no template %s in the category %s",
									 config_quote(name), config_quote(category)));
	else if (!template_fill(template, arguments, &text))
		config_fail(config, psprintf("the template %s needs %d or more arguments",
									 config_quote(name), template->min_arguments));
	else
		read_text(config, arena_bytes(&config->arena, bytes_of(&text)), true);
	pfree(text.data);
}

static void
read_use(Config *config, Bytes category, Bytes list)
{
	if (!template_category_exists(category))
		config_fail(config,
					psprintf("expected FEATURE, POLICY, ROLE or SECURITY after \"use\", not %s",
							 config_quote(category)));
	while (list.length > 0 && config_spend(config, STEP_COST))
	{
		Bytes name = text_take_while(&list, is_template_name_part);
		Bytes arguments = BYTES("");

		text_skip_blanks(&list);
		if (text_take_char(&list, '(') && !text_take_bracketed(&list, &arguments))
			config_fail(config,
						psprintf("expected \")\" after the arguments of %s", config_quote(name)));
		else
			use_template(config, category, name, arguments);
		text_take_while(&list, is_list_separator);
	}
}

static Bytes
read_block(Reader *reader, Bytes tag)
{
	Config *config = reader->config;
	StringInfoData block;
	Bytes line;

	initStringInfo(&block);
	while (lines_next(&reader->lines, &config->arena, &line))
	{
		if (line.data[0] == '@' && bytes_equal(text_from(line, line.data + 1), tag))
		{
			line = arena_bytes(&config->arena, bytes_of(&block));
			pfree(block.data);
			return line;
		}
		if (block.len > 0)
			appendStringInfoChar(&block, '\n');
		buffer_append(&block, line);
	}
	config_fail(config,
				psprintf("expected %s to close the block that starts here",
						 config_quote(bytes_of_string(psprintf("@%.*s", tag.length, tag.data)))));
	return BYTES("");
}

/* HTCondor keeps a default's spelling of true or false when a text only repeats it. */
static Bytes
respell_boolean(Config *config, Bytes name, Bytes text)
{
	const Assignment *earlier =
		text_is(text, "true") || text_is(text, "false") ? config_find(config, name) : NULL;

	return earlier && !assignment_is_written(earlier) && bytes_equal_folded(earlier->name, name) &&
				   bytes_equal_folded(earlier->text, text)
			   ? earlier->text
			   : text;
}

static void
read_assignment(Reader *reader, const Statement *statement)
{
	Config *config = reader->config;
	Bytes name = expand_text(config, statement->word);
	Bytes text = statement->rest;

	if (!is_knob_name(name))
	{
		config_fail(config, psprintf("%s is not a valid name for a knob", config_quote(name)));
		return;
	}
	if (statement->sign == 0 || statement->qualifier.length > 0)
		config_fail(config, "expected \"=\" after the name");
	else if (statement->sign == '@')
		text = read_block(reader, text);
	text = bind_self_references(config, name, text);
	if (!config_failed(config))
		config_assign(config, name, respell_boolean(config, name, text), config->reading);
	else if (!config->error.knob)
		config->error.knob = pnstrdup(name.data, name.length);
}

static bool
is_word_part(char c)
{
	return !is_space(c) && c != '=' && c != ':';
}

static bool
is_qualifier_part(char c)
{
	return c != '=' && c != ':' && c != '@';
}

static Statement
split_statement(Bytes line)
{
	Statement statement = {.word = text_take_while(&line, is_word_part)};

	statement.qualifier = text_trim(text_take_while(&line, is_qualifier_part));
	if (text_take_char(&line, '@'))
		statement.sign = text_take_char(&line, '=') ? '@' : 0;
	else if (text_take_char(&line, '='))
		statement.sign = '=';
	else if (text_take_char(&line, ':'))
		statement.sign = ':';
	text_skip_blanks(&line);
	statement.rest = line;
	return statement;
}

static bool
is_directive(const Statement *statement, const char *keyword)
{
	Bytes word = statement->word;

	text_take_char(&word, '@');
	return statement->sign == ':' && text_is(word, keyword);
}

/* As in an INI file. HTCondor passes over these. */
static bool
is_section_heading(const Statement *statement)
{
	return statement->sign == 0 && statement->word.data[0] == '[';
}

static void
read_statement(Reader *reader, Bytes line)
{
	Config *config = reader->config;
	Statement statement = split_statement(line);

	if (is_directive(&statement, "use"))
		read_use(config, expand_text(config, statement.qualifier), statement.rest);
	else if (is_directive(&statement, "include"))
		config_fail(config, "\"include\" is not supported, since no file is opened and no command "
							"is run; put the included text here");
	else if (is_directive(&statement, "error"))
		config_fail(config, psprintf("stopped by \"error\": %s",
									 config_quote(expand_text(config, statement.rest))));
	else if (!is_directive(&statement, "warning") && !is_section_heading(&statement))
		read_assignment(reader, &statement);
}

static void
read_text(Config *config, Bytes text, bool in_template)
{
	Reader reader = {.config = config, .lines.rest = text};
	Bytes line;

	config_spend(config, text.length);
	while (config_spend(config, STEP_COST) && lines_next(&reader.lines, &config->arena, &line))
	{
		if (!in_template)
			config->reading.line = reader.lines.number;
		if (!read_conditional(&reader, line) && is_in_force(&reader))
			read_statement(&reader, line);
		if (config->watcher && !in_template)
			config->watcher->on_statement(config->watcher, line, reader.lines.passed);
	}
	if (reader.depth > 0)
	{
		config->reading.line = reader.conditionals[reader.depth - 1].line;
		config_fail(config, "\"if\" has no \"endif\"");
	}
}

bool
config_read(Config *config, const char *source, Bytes text)
{
	config->reading = (Origin){source, 1};
	config->texts_read++;
	if (text_find(text, '\0'))
		config_fail(config, "expected text without a zero byte");
	else if (text.length > 0)
		read_text(config, text, false);
	config->reading = (Origin){0};
	return !config_failed(config);
}
