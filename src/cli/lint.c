/* The command lint. It prints findings as a compiler would, each with its file and line. */
#include "cli/report.h"

#include "cli/input.h"
#include "cli/terminal.h"

enum
{
	COLUMN_FILE,
	COLUMN_LINE,
	COLUMN_KNOB,
	COLUMN_SEVERITY,
	COLUMN_KIND,
	COLUMN_MESSAGE,
	COLUMN_FIX
};

static const char findings_query[] =
	"SELECT (string_to_array($2, E'\\n'))[place] AS file, line - starts[place] + 1 AS line,"
	"       knob, severity, kind, message, fix "
	"FROM classad_lint($1, $4, $5) WITH ORDINALITY, string_to_array($3, ' ') AS words,"
	"     CAST(words AS integer[]) AS starts, width_bucket(line, starts) AS place "
	"ORDER BY ordinality";

static const char *uses_pool;

/* The files as one text, as HTCondor reads those of a folder. */
typedef struct Files
{
	StringInfoData text;
	StringInfoData names;  /* a line for each */
	StringInfoData starts; /* the first line of each, between blanks */
	int lines;
} Files;

static void
add_file(Files *files, const char *path)
{
	/* The blank line ends one that was continued. */
	const char *text = psprintf("%s\n", read_policy(open_input(path)));

	appendStringInfo(&files->names, "%s\n", printable(path));
	appendStringInfo(&files->starts, "%s%d", files->lines > 0 ? " " : "", files->lines + 1);
	appendStringInfoString(&files->text, text);
	for (; *text; text++)
		files->lines += *text == '\n';
}

static void
print_finding(const PGresult *rows, int row)
{
	printf("%s:%s: %s: ", PQgetvalue(rows, row, COLUMN_FILE), PQgetvalue(rows, row, COLUMN_LINE),
		   PQgetvalue(rows, row, COLUMN_SEVERITY));
	printf("%s [%s]\n", printable(PQgetvalue(rows, row, COLUMN_MESSAGE)),
		   PQgetvalue(rows, row, COLUMN_KIND));
	if (!PQgetisnull(rows, row, COLUMN_FIX))
		printf("    %s\n", printable(PQgetvalue(rows, row, COLUMN_FIX)));
}

static PGresult *
find_mistakes(PGconn *connection, const Files *files)
{
	const char *values[] = {files->text.data, files->names.data, files->starts.data,
							uses_pool ? "classad_pool.current_slots" : NULL,
							uses_pool ? "classad_pool.current_jobs" : NULL};

	return query(connection, findings_query, lengthof(values), values);
}

static void
run_lint(char **paths)
{
	Files files = {0};
	PGconn *connection;
	PGresult *rows;
	bool alarmed = false;

	if (!paths[0])
		usage_error("lint needs a file");
	initStringInfo(&files.text);
	initStringInfo(&files.names);
	initStringInfo(&files.starts);
	for (; *paths; paths++)
		add_file(&files, *paths);

	needs_pool = uses_pool != NULL;
	connection = connect_or_exit();
	begin_report(connection);
	rows = find_mistakes(connection, &files);
	if (wants_json)
		print_section("findings", NULL, rows);
	for (int row = 0; row < PQntuples(rows); row++)
	{
		alarmed |= strcmp(PQgetvalue(rows, row, COLUMN_SEVERITY), "note") != 0;
		if (!wants_json)
			print_finding(rows, row);
	}
	end_report(connection);
	if (alarmed)
		exit(EXIT_FAILURE);
}

const Command lint_command = {
	.name = "lint",
	.operands = " FILE...",
	.help = "Finds the mistakes in condor_config files, which are read as one.",
	.options =
		(const Option[]){{"pool", NULL, "also try the policy on the pool's ads", &uses_pool, 0},
						 JSON_OPTION,
						 {0}},
	.run = run_lint};
