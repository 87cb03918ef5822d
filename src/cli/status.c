/* The command status: the pool on one screen. */
#include "cli/report.h"

static void
run_status(char **operands)
{
	PGconn *connection;
	PGresult *rows;

	if (operands[0])
		usage_error("status does not take \"%s\"", operands[0]);
	connection = connect_or_exit();
	begin_report(connection);
	rows = query(connection,
				 "SELECT reason, count(*) AS jobs FROM classad_idle_reasons() "
				 "GROUP BY reason ORDER BY jobs DESC, reason",
				 0, NULL);
	print_section("idle_causes", "Idle jobs", rows);
	PQclear(rows);
	end_report(connection);
}

const Command status_command = {.name = "status",
								.operands = "",
								.help = "Shows the pool on one screen.",
								.options = (const Option[]){JSON_OPTION, {0}},
								.run = run_status};
