#include "cli/report.h"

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
