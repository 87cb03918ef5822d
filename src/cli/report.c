#include "cli/report.h"

#include "lib/stringinfo.h"

#include "cli/rows.h"
#include "cli/terminal.h"

#define BRIEF_ROWS 6

const char *wants_json;

static int section_count;

void
begin_report(PGconn *connection)
{
	PQclear(
		checked(connection, PQexec(connection, "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY;"
											   "SET LOCAL DateStyle = ISO; SET LOCAL jit = off;"
											   "SET LOCAL IntervalStyle = postgres")));
}

void
end_report(PGconn *connection)
{
	if (wants_json)
		printf("%s\n}\n", section_count == 0 ? "{" : "");
	PQfinish(connection);
}

void
print_section(const char *key, const char *title, const PGresult *rows)
{
	if (wants_json)
	{
		printf("%s\n  \"%s\": ", section_count++ == 0 ? "{" : ",", key);
		print_json_rows(rows);
	}
	else if (PQntuples(rows) > 0)
	{
		if (section_count++ > 0)
			printf("\n");
		if (title)
			printf("%s\n", printable(title));
		print_table(rows);
	}
}

void
print_empty_section(const char *title)
{
	printf("%s%s: none.\n", section_count++ > 0 ? "\n" : "", title);
}

bool
is_blank(const PGresult *rows)
{
	for (int row = 0; row < PQntuples(rows); row++)
		for (int column = 0; column < PQnfields(rows); column++)
			if (!PQgetisnull(rows, row, column))
				return false;
	return true;
}

void
print_brief_section(const char *key, const char *title, const PGresult *rows)
{
	PGresult *first;

	if (wants_json || PQntuples(rows) <= BRIEF_ROWS)
	{
		print_section(key, title, rows);
		return;
	}
	first = PQcopyResult(rows, PG_COPYRES_ATTRS);
	for (int row = 0; row < BRIEF_ROWS - 1; row++)
		for (int column = 0; column < PQnfields(rows); column++)
			if (!PQsetvalue(first, row, column, PQgetvalue(rows, row, column),
							PQgetisnull(rows, row, column) ? -1 : PQgetlength(rows, row, column)))
				pg_fatal("out of memory");
	print_section(key, title, first);
	printf("  and %d more\n", PQntuples(rows) - PQntuples(first));
	PQclear(first);
}

static char *
read_text_file(const char *path)
{
	FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
	StringInfoData text;
	char block[8192];

	if (!stream)
		pg_fatal("could not open \"%s\": %m", printable(path));
	initStringInfo(&text);
	while (!feof(stream) && !ferror(stream))
	{
		size_t length = fread(block, 1, sizeof(block), stream);

		if (memchr(block, '\0', length))
			pg_fatal("\"%s\" is not text: it has a zero byte", printable(path));
		appendBinaryStringInfo(&text, block, (int) length);
	}
	if (ferror(stream))
		pg_fatal("could not read \"%s\": %m", printable(path));
	if (stream != stdin)
		fclose(stream);
	return text.data;
}

/* A comment in another encoding must not keep the server from taking the text. */
char *
read_policy_file(const char *path)
{
	StringInfoData text;

	initStringInfo(&text);
	for (char *line = read_text_file(path), *next; *line; line = next)
	{
		char *end = line + strcspn(line, "\r\n");
		size_t returns = strspn(end, "\r");

		next = end[returns] == '\n' ? end + returns + 1 : end + (returns > 0);
		*end = '\0';
		for (char *tab = line; (tab = strchr(tab, '\t'));)
			*tab = ' ';
		appendStringInfo(&text, "%s\n", printable(line));
	}
	return text.data;
}
