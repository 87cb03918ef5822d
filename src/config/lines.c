#include "config/lines.h"

#include "config/text.h"

static bool
is_within_line(char c)
{
	return c != '\n' && c != '\r';
}

static void
skip_byte_order_mark(Bytes *line)
{
	Bytes mark = BYTES("\xEF\xBB\xBF");

	if (line->length >= mark.length && memcmp(line->data, mark.data, mark.length) == 0)
		*line = text_from(*line, line->data + mark.length);
}

Bytes
lines_take(Lines *lines)
{
	Bytes line;
	Bytes after;

	/* A continued line at the very end has none to follow it. */
	lines->passed += lines->rest.length > 0;
	line = text_take_while(&lines->rest, is_within_line);
	after = lines->rest;

	/* A file that was converted twice has two carriage returns before each line feed. */
	text_take_char(&after, '\r');
	text_take_char(&after, '\r');
	if (text_take_char(&after, '\n'))
		lines->rest = after;
	else
		text_take_char(&lines->rest, '\r');
	host_poll();

	/* Not only on the first line, since a text is often several files joined. */
	skip_byte_order_mark(&line);
	return text_trim(line);
}

/* Empty at the end. */
static Bytes
take_uncommented_line(Lines *lines)
{
	Bytes line;

	do
		line = lines_take(lines);
	while (text_take_char(&line, '#'));
	return line;
}

bool
lines_is_continued(Bytes line)
{
	return line.length > 0 && line.data[line.length - 1] == '\\';
}

static Bytes
join_continued(Lines *lines, Arena *arena, Bytes line)
{
	StringInfoData joined;

	initStringInfo(&joined);
	for (; lines_is_continued(line); line = take_uncommented_line(lines))
		buffer_append(&joined, (Bytes){line.data, line.length - 1});
	buffer_append(&joined, line);
	line = arena_bytes(arena, bytes_of(&joined));
	pfree(joined.data);
	return line;
}

bool
lines_next(Lines *lines, Arena *arena, Bytes *statement)
{
	while (lines->rest.length > 0)
	{
		*statement = take_uncommented_line(lines);
		lines->number = lines->passed;
		if (lines_is_continued(*statement))
			*statement = join_continued(lines, arena, *statement);
		if (statement->length > 0)
			return true;
	}
	return false;
}
