#include "pg/syntax_error.h"

#include "mb/pg_wchar.h"

#include "lang/printer.h"
#include "pg/compat.h"

/* The most bytes that an excerpt shows on each side of the error. */
#define EXCERPT_REACH 40

typedef struct Position
{
	int line;
	int column;          /* in characters */
	const char *excerpt; /* where that starts: on the same line, and between characters */
} Position;

static Position
locate(const char *start, const char *error)
{
	Position position = {1, 1, start};
	int encoding = GetDatabaseEncoding();

	for (const char *at = start; at < error;)
	{
		bool ends_line = *at == '\n';
		bool out_of_reach = error - at > EXCERPT_REACH;

		host_poll();
		at += IS_HIGHBIT_SET(*at) ? pg_encoding_mblen(encoding, at) : 1;
		position.line += ends_line;
		position.column = ends_line ? 1 : position.column + 1;
		if (ends_line || out_of_reach)
			position.excerpt = at;
	}
	return position;
}

static int
errdetail_excerpt(const char *from, const char *error, const char *end)
{
	const char *to = error;
	StringInfoData excerpt;

	while (to < end && to - error < EXCERPT_REACH && *to != '\n' && *to != '\r')
		to++;
	if (to == from)
		return error == end ? errdetail("The text ends there.") : 0;
	initStringInfo(&excerpt);
	print_as_text(&excerpt,
				  (Bytes){from, pg_mbcliplen(from, (int) (end - from), (int) (to - from))});
	return errdetail("Near: %s", excerpt.data);
}

void
report_syntax_error(Node *context, const char *subject, Bytes text, SyntaxError error)
{
	Position position = locate(text.data, error.at);

	errsave(context,
			errcode(error.past_limit ? ERRCODE_PROGRAM_LIMIT_EXCEEDED
									 : ERRCODE_INVALID_TEXT_REPRESENTATION),
			errmsg("invalid %s at line %d, column %d: %s", subject, position.line, position.column,
				   error.message),
			errdetail_excerpt(position.excerpt, error.at, text.data + text.length));
}
