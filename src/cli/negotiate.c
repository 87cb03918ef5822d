/* The command negotiate: one cycle, or one after another until a signal. */
#include "cli/connection.h"

#include <signal.h>

#include "cli/terminal.h"

#define SECONDS_BEFORE_RECONNECTING 2.0

#define CYCLE_SUMMARY                                                                              \
	"SELECT format('%s cycle %s: %s started, %s evicted, %s suspended, %s resumed, in %s ms',"     \
	"  to_char(started_at, 'YYYY-MM-DD HH24:MI:SS TZ'), id, starts, evictions, suspensions,"       \
	"  resumptions, round(extract(epoch FROM duration) * 1000)) "                                  \
	"FROM classad_pool.cycles ORDER BY id DESC LIMIT 1"

static const char *every;
static const char *preemptible;
static const char *is_quiet;

static volatile sig_atomic_t stopping;
static PGcancel *volatile running_cycle;

/* A cancelled cycle is rolled back whole. */
static void
stop(int signal_number)
{
	int saved_errno = errno;
	char error[256];

	stopping = true;
	if (running_cycle)
		PQcancel(running_cycle, error, sizeof(error));
	errno = saved_errno;
}

/* A second signal kills, in case the server does not answer. */
static void
stop_on_signals(void)
{
	struct sigaction action = {.sa_handler = stop, .sa_flags = SA_RESETHAND};

	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
}

/* In short naps, since a signal may come just before one. */
static void
sleep_until(double time)
{
	for (double left; !stopping && (left = time - seconds_now()) > 0;)
		pg_usleep((long) (Min(left, 1.0) * 1e6));
}

static double
seconds_between_cycles(PGconn *connection)
{
	PGresult *result = PQexecParams(connection, "SELECT extract(epoch FROM $1::interval)", 1, NULL,
									&every, NULL, NULL, 0);
	double seconds = PQntuples(result) == 1 ? strtod(PQgetvalue(result, 0, 0), NULL) : 0;

	PQclear(result);
	if (seconds <= 0)
		usage_error("--every needs a time above zero, such as 10s, 500ms or 2min");
	return seconds;
}

/* Whether the same cycle might succeed later, with nobody's help. */
static bool
is_passing(PGconn *connection, const PGresult *failure)
{
	static const char *const prefixes[] = {
		"40",    /* deadlock, or failure to serialize */
		"53",    /* out of disk or memory */
		"55P03", /* lock_timeout */
		"57",    /* statement_timeout, or a cancel */
	};
	const char *state = PQresultErrorField(failure, PG_DIAG_SQLSTATE);

	for (size_t i = 0; state && i < lengthof(prefixes); i++)
		if (strncmp(state, prefixes[i], strlen(prefixes[i])) == 0)
			return true;
	return PQstatus(connection) != CONNECTION_OK;
}

/* The statements share a transaction, so no other negotiator's cycle can come between them. */
static PGresult *
negotiate(PGconn *connection)
{
	char *victims =
		preemptible ? PQescapeLiteral(connection, preemptible, strlen(preemptible)) : NULL;
	char *sql;
	PGcancel *cancel = PQgetCancel(connection);
	PGresult *result;

	if (preemptible && !victims)
		pg_fatal("%s", PQerrorMessage(connection));
	sql = psprintf("CALL classad_negotiate(%s); %s", victims ? victims : "", CYCLE_SUMMARY);
	running_cycle = cancel;
	result = PQexec(connection, sql);
	running_cycle = NULL;
	PQfreeCancel(cancel);
	PQfreemem(victims);
	pg_free(sql);
	return result;
}

static void
print_summary(const PGresult *result)
{
	if (is_quiet || PQntuples(result) == 0)
		return;
	printf("%s\n", PQgetvalue(result, 0, 0));
	fflush(stdout);
}

static void
run_cycle(PGconn *connection)
{
	PGresult *result = negotiate(connection);

	if (PQresultStatus(result) == PGRES_TUPLES_OK)
		print_summary(result);
	else if (!(every && stopping))
	{
		report_failure(connection, result);
		if (!every || !is_passing(connection, result))
			exit_after_failure(connection);
	}
	PQclear(result);
}

/* NULL if a signal comes first. */
static PGconn *
reconnect(void)
{
	while (!stopping)
	{
		PGconn *connection = try_to_connect();

		if (connection)
		{
			pg_log_info("connected again");
			return connection;
		}
		sleep_until(seconds_now() + SECONDS_BEFORE_RECONNECTING);
	}
	return NULL;
}

static void
run_negotiate(char **operands)
{
	PGconn *connection;
	double interval;

	if (operands[0])
		usage_error("negotiate does not take \"%s\"", operands[0]);
	connection = connect_or_exit();
	interval = every ? seconds_between_cycles(connection) : 0;
	stop_on_signals();
	do
	{
		double started = seconds_now();

		run_cycle(connection);
		sleep_until(started + interval);
		if (PQstatus(connection) != CONNECTION_OK)
		{
			PQfinish(connection);
			connection = reconnect();
		}
	} while (every && !stopping);
	PQfinish(connection);
}

const Command negotiate_command = {
	.name = "negotiate",
	.operands = "",
	.help = "Runs a negotiation cycle, and prints a line about it.",
	.options =
		(const Option[]){
			{"every", "INTERVAL", "keep running cycles, this far apart, such as 10s", &every, 0},
			{"preemptible", "QUERY", "preempt only the claims that this yields", &preemptible, 0},
			QUIET_OPTION(&is_quiet),
			{0}},
	.run = run_negotiate};
