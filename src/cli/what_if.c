/* The command what-if. The plans are made once, and each section is a view of their result. */
#include "cli/report.h"

#include "cli/input.h"
#include "cli/terminal.h"

/* What the server calls the text that is laid over the policy. */
#define SOURCE "configuration "

#define COMPARE "SELECT jsonb_agg(w) FROM classad_what_if($1) w"

#define RESULT "jsonb_array_elements($1::jsonb) AS w"

#define SNAPSHOT "SELECT * FROM classad_pool.snapshot_age"

#define TOTALS                                                                                     \
	"SELECT measure, today, changed, changed - today AS difference "                               \
	"FROM " RESULT ", (VALUES (1, 'starts'), (2, 'evictions'), (3, 'lost_core_hours'),"            \
	"                         (4, 'lost_gpu_hours')) AS m (place, measure),"                       \
	"  CAST(w ->> (measure || '_today') AS float8) AS today,"                                      \
	"  CAST(w ->> (measure || '_changed') AS float8) AS changed "                                  \
	"WHERE w ->> 'submitter' IS NULL ORDER BY place"

#define SUBMITTERS                                                                                 \
	"SELECT * FROM jsonb_to_recordset($1::jsonb) AS w (submitter text, starts_today bigint,"       \
	"  starts_changed bigint, cores_gained float8, gpus_gained float8) "                           \
	"WHERE submitter IS NOT NULL"                                                                  \
	"  AND (starts_today, cores_gained, gpus_gained) <> (starts_changed, 0, 0) "                   \
	"ORDER BY abs(cores_gained) DESC, submitter"

#define VICTIMS                                                                                    \
	"SELECT plan, action, w ->> 'submitter' AS victim,"                                            \
	"  (SELECT _classad_job_label(id, ad) FROM classad_pool.jobs WHERE id = job_id) AS job,"       \
	"  (SELECT _classad_job_label(id, ad) FROM classad_pool.jobs WHERE id = for_job_id)"           \
	"    AS for_job, rule, lost_core_hours "                                                       \
	"FROM " RESULT ", jsonb_to_recordset(nullif(w -> 'victims', 'null')) AS v (plan text,"         \
	"  action text, job_id bigint, claim_id bigint, for_job_id bigint, rule text,"                 \
	"  lost_core_hours float8) "                                                                   \
	"ORDER BY plan, lost_core_hours DESC, claim_id"

static void
print_part(PGconn *connection, const char *key, const char *title, const char *sql,
		   const char *comparison)
{
	PGresult *rows = query(connection, sql, comparison ? 1 : 0, &comparison);

	if (wants_json || !is_blank(rows))
		print_brief_section(key, title, rows);
	PQclear(rows);
}

static PGresult *
compare(PGconn *connection, const char *file_name, const char *config)
{
	PGresult *result = PQexecParams(connection, COMPARE, 1, NULL, &config, NULL, NULL, 0);
	const char *error = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);

	if (!error || strstr(error, SOURCE "line ") != error)
		return checked(connection, result);
	pg_log_error("%s: %s", file_name, printable(error + strlen(SOURCE)));
	exit_after_failure(connection);
}

static void
run_what_if(char **operands)
{
	Input file;
	const char *config;
	const char *comparison;
	PGconn *connection;
	PGresult *result;

	if (!operands[0] || operands[1])
		usage_error("what-if takes one file; \"-\" is standard input");
	file = open_input(operands[0]);
	config = read_policy(file);
	connection = connect_or_exit();
	begin_report(connection);
	result = compare(connection, file.name, config);
	comparison = PQgetvalue(result, 0, 0);
	print_part(connection, "snapshot_age", "Snapshot", SNAPSHOT, NULL);
	print_part(connection, "totals", "The next cycle", TOTALS, comparison);
	print_part(connection, "submitters", "Who gains and loses", SUBMITTERS, comparison);
	print_part(connection, "victims", "Who is preempted", VICTIMS, comparison);
	PQclear(result);
	end_report(connection);
}

const Command what_if_command = {
	.name = "what-if",
	.operands = " FILE",
	.help = "Compares today's plan with that under a changed policy. It writes nothing.",
	.options = (const Option[]){JSON_OPTION, {0}},
	.run = run_what_if};
