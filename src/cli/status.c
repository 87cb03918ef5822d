/* The command status: the pool on one screen, or whole reports. */
#include "cli/report.h"

typedef struct Section
{
	const char *view;
	const char *title;
	const char *columns; /* on the overview; NULL if it is not there */
} Section;

static const Section sections[] = {
	{"snapshot_age", "Snapshot", "*"},
	{"capacity", "Capacity", "resource, claimed_fraction, total, claimed, free, unavailable"},
	{"group_usage", "Groups", "group_name, quota_used_fraction, quota, cores, gpus, idle_jobs"},
	{"submitter_usage", "Submitters", "submitter, share_used_fraction, cores, gpus, idle_jobs"},
	{"idle_causes", "Idle jobs", "*"},
	{"gpu_models", "GPUs", "model, claimed, free, blocked_by_cores, blocked_by_memory"},
	{"fragmentation", "Room for jobs", NULL},
	{"unmatchable_jobs", "Jobs that can never match", NULL},
	{"preemptions", "Preemptions", NULL},
	{"efficiency", "Requested against used", NULL},
	{"daily_usage", "Usage by day", NULL},
	{"hourly_cycles", "Cycles by hour", NULL},
	{"job_kinds", "What tells kinds of job apart", NULL},
	{0}};

static const Section *
find_section(const char *view)
{
	char *names = "";

	for (const Section *section = sections; section->view; section++)
	{
		if (strcmp(section->view, view) == 0)
			return section;
		names = psprintf("%s %s", names, section->view);
	}
	pg_log_error("unknown report \"%s\"", view);
	pg_log_error_detail("The reports are:%s.", names);
	exit_with_usage();
}

static PGresult *
read_view(PGconn *connection, const char *view, const char *columns)
{
	char *sql = psprintf("SELECT %s FROM classad_pool.%s", columns, view);
	PGresult *rows = query(connection, sql, 0, NULL);

	pg_free(sql);
	return rows;
}

static void
print_whole(PGconn *connection, const Section *section)
{
	PGresult *rows = read_view(connection, section->view, "*");

	if (wants_json || !is_blank(rows))
		print_section(section->view, section->title, rows);
	else
		print_empty_section(section->title);
	PQclear(rows);
}

/* A pool without groups has only the root. */
static bool
says_nothing(const Section *section, const PGresult *rows)
{
	return is_blank(rows) || (strcmp(section->view, "group_usage") == 0 && PQntuples(rows) == 1);
}

static void
print_overview(PGconn *connection)
{
	for (const Section *section = sections; section->columns; section++)
	{
		PGresult *rows = read_view(connection, section->view, wants_json ? "*" : section->columns);

		if (wants_json || !says_nothing(section, rows))
			print_brief_section(section->view, section->title, rows);
		PQclear(rows);
	}
}

static bool
is_repeated(char **first, char **operand)
{
	while (strcmp(*first, *operand) != 0)
		first++;
	return first < operand;
}

static void
run_status(char **operands)
{
	PGconn *connection;

	for (char **operand = operands; *operand; operand++)
		find_section(*operand);
	connection = connect_or_exit();
	begin_report(connection);
	if (!operands[0])
		print_overview(connection);
	for (char **operand = operands; *operand; operand++)
		if (!is_repeated(operands, operand))
			print_whole(connection, find_section(*operand));
	end_report(connection);
}

const Command status_command = {
	.name = "status",
	.operands = " [REPORT]...",
	.help = "Shows the pool on one screen, or all of a report such as fragmentation.",
	.options = (const Option[]){JSON_OPTION, {0}},
	.run = run_status};
