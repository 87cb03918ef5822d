#include "cli/input.h"

#include "common/logging.h"

#include "cli/terminal.h"

#define POLICY_READ_SIZE 8192

Input
open_input(const char *path)
{
	Input input = {"standard input", stdin};

	if (strcmp(path, "-") == 0)
		return input;
	input.name = pg_strdup(printable(path));
	input.stream = fopen(path, PG_BINARY_R);
	if (!input.stream)
		pg_fatal("could not open %s: %m", input.name);
	return input;
}

void
read_input(Input input, StringInfo buffer, int length)
{
	enlargeStringInfo(buffer, length);
	buffer->len += (int) fread(buffer->data + buffer->len, 1, length, input.stream);
	buffer->data[buffer->len] = '\0';
	if (ferror(input.stream))
		pg_fatal("could not read %s: %m", input.name);
}

void
close_input(Input input)
{
	if (input.stream != stdin)
		fclose(input.stream);
}

void
exit_for_lack_of_text(Input input, int64 line)
{
	pg_log_error("%s: line %lld: expected text, not a zero byte", input.name, (long long) line);
	pg_log_error_hint("Unpack a compressed file first, and convert UTF-16 with iconv.");
	exit(EXIT_FAILURE);
}

/* What is no text may have no end either. */
static void
read_until_zero_byte(Input input, StringInfo raw)
{
	int start;

	initStringInfo(raw);
	do
	{
		start = raw->len;
		read_input(input, raw, POLICY_READ_SIZE);
	} while (strlen(raw->data + start) == POLICY_READ_SIZE);
}

/* A comment in another encoding must not keep the server from taking the text. */
char *
read_policy(Input input)
{
	StringInfoData raw;
	StringInfoData text;
	int64 number = 1;

	read_until_zero_byte(input, &raw);
	close_input(input);
	initStringInfo(&text);
	for (char *line = raw.data, *next; line < raw.data + raw.len; line = next, number++)
	{
		char *end = line + strcspn(line, "\r\n");
		size_t returns = strspn(end, "\r");

		if (*end == '\0' && end < raw.data + raw.len)
			exit_for_lack_of_text(input, number);
		next = end[returns] == '\n' ? end + returns + 1 : end + (returns > 0);
		*end = '\0';
		for (char *tab = line; (tab = strchr(tab, '\t'));)
			*tab = ' ';
		appendStringInfo(&text, "%s\n", printable(line));
	}
	pg_free(raw.data);
	return text.data;
}
