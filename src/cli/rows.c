#include "cli/rows.h"

#include <math.h>

#include "catalog/pg_type_d.h"
#include "common/string.h"
#include "mb/pg_wchar.h"

#include "cli/terminal.h"

#define BAR_WIDTH 20

/* A longer cell pushes the rest of its own row aside, and no other row's. */
#define MAX_PADDED_WIDTH 80

#define FRACTION "_fraction"
#define SECONDS "_seconds"

static bool
is_number(Oid type)
{
	return type == INT2OID || type == INT4OID || type == INT8OID || type == FLOAT4OID ||
		   type == FLOAT8OID || type == NUMERICOID;
}

static char *
bar_text(double fraction)
{
	char bar[BAR_WIDTH + 1] = {0};

	for (int i = 0; i < BAR_WIDTH; i++)
		bar[i] = fraction * BAR_WIDTH > i + 0.5 ? '#' : '.';
	return psprintf("[%s] %3.0f%%", bar, fraction * 100);
}

static char *
duration_text(double seconds)
{
	double minutes = floor(seconds / 60);
	double hours = floor(minutes / 60);

	if (minutes < 1)
		return psprintf("%.0fs", floor(seconds));
	if (hours < 1)
		return psprintf("%.0fm", minutes);
	if (hours < 24)
		return psprintf("%.0fh %02.0fm", hours, fmod(minutes, 60));
	return psprintf("%.0fd %02.0fh", floor(hours / 24), fmod(hours, 24));
}

static char *
cell_text(const PGresult *rows, int row, int column)
{
	const char *text = PQgetvalue(rows, row, column);
	double number = strtod(text, NULL);

	if (PQgetisnull(rows, row, column) || !is_number(PQftype(rows, column)))
		return pg_strdup(printable(text));
	if (pg_str_endswith(PQfname(rows, column), FRACTION))
		return bar_text(number);
	if (pg_str_endswith(PQfname(rows, column), SECONDS))
		return duration_text(number);
	if (!strchr(text, '.'))
		return pg_strdup(text);
	return psprintf("%.*f", number == rint(number) ? 0 : 1, number);
}

static char *
heading_text(const char *name)
{
	char *heading = pg_strdup(printable(name));

	if (pg_str_endswith(heading, FRACTION) || pg_str_endswith(heading, SECONDS))
		*strrchr(heading, '_') = '\0';
	for (char *gap = heading; (gap = strchr(gap, '_'));)
		*gap = ' ';
	return heading;
}

/* Row -1 is the heading. */
static char *
table_text(const PGresult *rows, int row, int column)
{
	return row < 0 ? heading_text(PQfname(rows, column)) : cell_text(rows, row, column);
}

static int
display_width(const char *text)
{
	int width = 0;

	for (; *text; text += PQmblenBounded(text, PG_UTF8))
		width += PQdsplen(text, PG_UTF8);
	return width;
}

/* Zero if the column is left out. */
static int
column_width(const PGresult *rows, int column)
{
	int width = 1;
	bool has_values = false;

	for (int row = -1; row < PQntuples(rows); row++)
	{
		char *text = table_text(rows, row, column);
		int needed = display_width(text);

		width = Max(width, Min(needed, MAX_PADDED_WIDTH));
		has_values |= row >= 0 && !PQgetisnull(rows, row, column);
		pg_free(text);
	}
	return has_values ? width : 0;
}

/* Spaces are owed until there is text to follow them, so that no line ends in one. */
static void
print_line(const PGresult *rows, int row, const int *widths)
{
	int owed = 0;

	for (int column = 0; column < PQnfields(rows); column++)
	{
		bool is_flush_right =
			is_number(PQftype(rows, column)) && !pg_str_endswith(PQfname(rows, column), FRACTION);
		char *text;
		int padding;

		if (widths[column] == 0)
			continue;
		text = table_text(rows, row, column);
		padding = Max(0, widths[column] - display_width(text));
		owed += 2 + padding;
		if (*text)
		{
			int after = is_flush_right ? 0 : padding;

			printf("%*s%s", owed - after, "", text);
			owed = after;
		}
		pg_free(text);
	}
	printf("\n");
}

void
print_table(const PGresult *rows)
{
	int *widths = pg_malloc(PQnfields(rows) * sizeof(int));

	for (int column = 0; column < PQnfields(rows); column++)
		widths[column] = column_width(rows, column);
	for (int row = -1; row < PQntuples(rows); row++)
		print_line(rows, row, widths);
	pg_free(widths);
}

/* The server has checked that the text is UTF-8. */
static void
print_json_text(const char *text, bool is_string)
{
	for (int length; *text; text += length)
	{
		pg_wchar character = utf8_to_unicode((const unsigned char *) text);

		length = PQmblenBounded(text, PG_UTF8);
		if (!is_string && character < ' ')
			printf(" ");
		else if (is_control(character))
			printf("\\u%04x", character);
		else
			printf("%s%.*s", is_string && strchr("\"\\", *text) ? "\\" : "", length, text);
	}
}

static void
print_json_string(const char *text)
{
	printf("\"");
	print_json_text(text, true);
	printf("\"");
}

static void
print_json_value(const PGresult *rows, int row, int column)
{
	const char *text = PQgetvalue(rows, row, column);
	Oid type = PQftype(rows, column);

	if (PQgetisnull(rows, row, column))
		printf("null");
	else if (type == BOOLOID)
		printf("%s", *text == 't' ? "true" : "false");
	else if (type == JSONOID || type == JSONBOID ||
			 (is_number(type) && isfinite(strtod(text, NULL))))
		print_json_text(text, false);
	else
		print_json_string(text);
}

void
print_json_rows(const PGresult *rows)
{
	printf("[");
	for (int row = 0; row < PQntuples(rows); row++)
	{
		printf("%s\n    {", row > 0 ? "," : "");
		for (int column = 0; column < PQnfields(rows); column++)
		{
			printf("%s", column > 0 ? ", " : "");
			print_json_string(PQfname(rows, column));
			printf(": ");
			print_json_value(rows, row, column);
		}
		printf("}");
	}
	printf("%s]", PQntuples(rows) > 0 ? "\n  " : "");
}
