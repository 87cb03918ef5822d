/* The command why: the cause, the clauses and the fixes that classad_why() gives. */
#include "cli/report.h"

#include "cli/terminal.h"

/* The function may run a cycle, so it is called once, and the sections are cut from its rows. */
#define ROWS " FROM unnest($1::classad_why_row[]) WITH ORDINALITY "

static const char why_query[] = "SELECT array_agg(why) FROM classad_why($1::text) why";

static const char cause_query[] =
	"SELECT reason, message, slots, matched, free" ROWS "WHERE part = 'cause'";

static const char clauses_query[] =
	"SELECT side, clause, slots, matched, only_obstacle, undefined, to_json(lacking) AS lacking,"
	"       errors, job_attributes::jsonb, source, variants" ROWS
	"WHERE part = 'clause' ORDER BY ordinality";

static const char fixes_query[] =
	"SELECT message, matched, change::text" ROWS "WHERE part = 'fix' ORDER BY ordinality";

/* Each clause has a line of counts, and perhaps some of notes. */
static const char lines_query[] =
	"SELECT slots, matched, only_obstacle,"
	"       CASE WHEN length(clause) > 160 AND NOT $3 THEN left(clause, 157) || '...'"
	"            ELSE clause END,"
	"       (SELECT 'the job has ' || string_agg(name || ' = ' || value, ', ')"
	"        FROM classad_each(job_attributes)),"
	"       'undefined on ' || nullif(undefined, 0)"
	"           || coalesce(', for lack of ' || array_to_string(lacking, ' or '), ''),"
	"       'an error on ' || nullif(errors, 0),"
	"       'one of ' || nullif(variants, 1) || ' that differ only in literals'" ROWS
	"WHERE side = $2 AND ($3 OR side = 'job' OR matched < slots) "
	"ORDER BY CASE side WHEN 'slot' THEN ARRAY[-only_obstacle, matched - slots] END, ordinality";

enum
{
	LINE_SLOTS,
	LINE_MATCHED,
	LINE_ONLY_OBSTACLE,
	LINE_CLAUSE,
	LINE_FIRST_NOTE
};

#define LINE_FORMAT "%7s %7s %9s  %s\n"

static const char *wants_all;

static void
print_cause(const PGresult *cause)
{
	printf("%s\n", printable(PQgetvalue(cause, 0, PQfnumber(cause, "message"))));
	if (!PQgetisnull(cause, 0, PQfnumber(cause, "slots")))
		printf("Slots: %s in all, %s matching, %s matching and free now.\n",
			   PQgetvalue(cause, 0, PQfnumber(cause, "slots")),
			   PQgetvalue(cause, 0, PQfnumber(cause, "matched")),
			   PQgetvalue(cause, 0, PQfnumber(cause, "free")));
}

static void
print_clauses(PGconn *connection, const char *rows, const char *side, const char *title)
{
	const char *values[] = {rows, side, wants_all ? "true" : "false"};
	PGresult *lines = query(connection, lines_query, lengthof(values), values);

	if (PQntuples(lines) > 0)
		printf("\n%s\n" LINE_FORMAT, title, "slots", "pass", "only this", "clause");
	for (int row = 0; row < PQntuples(lines); row++)
	{
		printf(LINE_FORMAT, PQgetvalue(lines, row, LINE_SLOTS),
			   PQgetvalue(lines, row, LINE_MATCHED), PQgetvalue(lines, row, LINE_ONLY_OBSTACLE),
			   printable(PQgetvalue(lines, row, LINE_CLAUSE)));
		for (int note = LINE_FIRST_NOTE; note < PQnfields(lines); note++)
			if (!PQgetisnull(lines, row, note))
				printf(LINE_FORMAT, "", "", "",
					   psprintf("    %s", printable(PQgetvalue(lines, row, note))));
	}
	PQclear(lines);
}

static void
print_for_people(PGconn *connection, const char *rows)
{
	PGresult *fixes = query(connection, fixes_query, 1, &rows);

	print_cause(query(connection, cause_query, 1, &rows));
	print_clauses(connection, rows, "job", "The job's Requirements");
	print_clauses(connection, rows, "slot",
				  wants_all ? "The slots' Requirements"
							: "The slots' Requirements, where they fail");
	for (int row = 0; row < PQntuples(fixes); row++)
		printf("%s  %s\n", row == 0 ? "\nWhat would help\n" : "",
			   printable(PQgetvalue(fixes, row, 0)));
}

static void
run_why(char **operands)
{
	const char *job = operands[0];
	PGconn *connection;
	const char *rows;

	if (!job || operands[1])
		usage_error("why needs one job: an id, a GlobalJobId or cluster.proc");
	connection = connect_or_exit();
	begin_report(connection);
	rows = PQgetvalue(query(connection, why_query, 1, &job), 0, 0);
	if (wants_json)
	{
		print_section("cause", NULL, query(connection, cause_query, 1, &rows));
		print_section("clauses", NULL, query(connection, clauses_query, 1, &rows));
		print_section("fixes", NULL, query(connection, fixes_query, 1, &rows));
	}
	else
		print_for_people(connection, rows);
	end_report(connection);
}

const Command why_command = {
	.name = "why",
	.operands = " JOB",
	.help = "Says why a job waits. JOB is an id, a GlobalJobId or cluster.proc.",
	.options = (const Option[]){{"all", NULL, "show every clause, in full", &wants_all, 0},
								JSON_OPTION,
								{0}},
	.run = run_why};
