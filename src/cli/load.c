/* The commands load and sync. Their logic is that of classad_load() and classad_sync(). */
#include "cli/stage.h"
#include "cli/terminal.h"

#define KINDS "slots|jobs|history|submitters"

static const char *source;
static const char *allows_empty;
static const char *is_quiet;

static bool
is_kind(const char *word)
{
	static const char *const kinds[] = {"slots", "jobs", "history", "submitters"};

	for (size_t i = 0; i < lengthof(kinds); i++)
		if (strcmp(word, kinds[i]) == 0)
			return true;
	return false;
}

static void
check_operands(char **operands)
{
	if (!operands[0] || !is_kind(operands[0]))
		usage_error("expected one of %s after the command", KINDS);
	if (!operands[1])
		usage_error("no file given; \"-\" is standard input");
}

/* The columns are counts, named for what happened to the rows. */
static void
print_counts(const char *kind, const PGresult *counts)
{
	printf("%s:", kind);
	for (int i = 0; i < PQnfields(counts); i++)
		printf("%s %s %s", i > 0 ? "," : "", PQgetvalue(counts, 0, i), PQfname(counts, i));
	printf("\n");
}

/* The first of the statement's parameters is the kind. */
static void
store(char **paths, bool may_be_by_hand, const char *sql, int count, const char *const *values)
{
	PGconn *connection = connect_or_exit();
	PGresult *counts;

	stage_dumps(connection, values[0], paths, may_be_by_hand);
	counts = query(connection, sql, count, values);
	PQclear(query(connection, "COMMIT", 0, NULL));
	clear_progress();
	if (!is_quiet)
		print_counts(values[0], counts);
	PQclear(counts);
	PQfinish(connection);
}

static void
run_load(char **operands)
{
	const char *values[] = {operands[0]};

	check_operands(operands);
	store(operands + 1, true, "SELECT * FROM classad_load($1)", lengthof(values), values);
}

static void
run_sync(char **operands)
{
	const char *values[] = {operands[0], source, allows_empty ? "true" : "false"};

	check_operands(operands);
	store(operands + 1, false, "SELECT * FROM classad_sync($1, source => $2, allow_empty => $3)",
		  lengthof(values), values);
}

const Command load_command = {
	.name = "load",
	.operands = " " KINDS " FILE...",
	.help = "Adds the ads of dumps in any format. The FILE \"-\" is standard input.",
	.options = (const Option[]){QUIET_OPTION(&is_quiet), {0}},
	.run = run_load};

const Command sync_command = {
	.name = "sync",
	.operands = " " KINDS " FILE...",
	.help = "Mirrors a live pool: replaces what came from the same source.",
	.options =
		(const Option[]){
			{"source", "NAME", "where the ads are from (default for jobs: their schedd)", &source,
			 0},
			{"allow-empty", NULL, "let input without ads empty the source", &allows_empty, 0},
			QUIET_OPTION(&is_quiet),
			{0}},
	.run = run_sync};
