#include "cli/connection.h"

#include "common/string.h"

#include "cli/terminal.h"

static const char *dbname;
static const char *host;
static const char *port;
static const char *username;
static const char *never_prompts;
static const char *always_prompts;

bool needs_pool = true;

/* Kept for reconnecting. */
static const char *password;

const Option connection_options[] = {
	{"dbname", "DBNAME", "database name, connection string or URI", &dbname, 'd'},
	{"host", "HOSTNAME", "database server host or socket directory", &host, 'h'},
	{"port", "PORT", "database server port", &port, 'p'},
	{"username", "USERNAME", "user name to connect as", &username, 'U'},
	{"no-password", NULL, "never prompt for a password", &never_prompts, 'w'},
	{"password", NULL, "force a password prompt", &always_prompts, 'W'},
	{0}};

/* Field by field, because the server's messages may quote ads. */
static void
report_message(enum pg_log_level level, const PGresult *result)
{
	static const int fields[] = {[PG_LOG_PRIMARY] = PG_DIAG_MESSAGE_PRIMARY,
								 [PG_LOG_DETAIL] = PG_DIAG_MESSAGE_DETAIL,
								 [PG_LOG_HINT] = PG_DIAG_MESSAGE_HINT};

	for (enum pg_log_part part = PG_LOG_PRIMARY; part <= PG_LOG_HINT; part++)
	{
		const char *text = PQresultErrorField(result, fields[part]);

		if (text)
			pg_log_generic(level, part, "%s", printable(text));
	}
}

static void
report_notice(void *unused, const PGresult *notice)
{
	report_message(PG_LOG_WARNING, notice);
}

void
report_failure(PGconn *connection, const PGresult *result)
{
	if (PQresultErrorField(result, PG_DIAG_SQLSTATE))
		report_message(PG_LOG_ERROR, result);
	else
		pg_log_error("%s", PQerrorMessage(connection));
	/* After a failed write, libpq calls the connection good until it has read to its end. */
	PQconsumeInput(connection);
}

void
exit_after_failure(PGconn *connection)
{
	int status = PQstatus(connection) == CONNECTION_OK ? EXIT_FAILURE : EXIT_NO_CONNECTION;

	PQfinish(connection);
	exit(status);
}

PGresult *
checked(PGconn *connection, PGresult *result)
{
	if (PQresultStatus(result) != PGRES_FATAL_ERROR)
		return result;
	report_failure(connection, result);
	exit_after_failure(connection);
}

PGresult *
query(PGconn *connection, const char *sql, int count, const char *const *values)
{
	return checked(connection, PQexecParams(connection, sql, count, NULL, values, NULL, NULL, 0));
}

/* A connection string in dbname overrides what comes before it, and not what comes after. */
static PGconn *
open_connection(void)
{
	const char *keywords[] = {"host",
							  "port",
							  "user",
							  "password",
							  "dbname",
							  "client_encoding",
							  "fallback_application_name",
							  NULL};
	const char *values[] = {host, port, username, password, dbname, "UTF8", PROGRAM_NAME, NULL};

	return PQconnectdbParams(keywords, values, true);
}

static PGconn *
log_in(void)
{
	if (!always_prompts || never_prompts || password)
	{
		PGconn *connection = open_connection();

		if (PQstatus(connection) == CONNECTION_OK || !PQconnectionNeedsPassword(connection) ||
			never_prompts || password)
			return connection;
		PQfinish(connection);
	}
	password = simple_prompt("Password: ", false);
	return open_connection();
}

static void
exit_for_lack_of(PGconn *connection, const char *what, const char *remedy)
{
	pg_log_error("database \"%s\" has no %s", PQdb(connection), what);
	pg_log_error_hint("Run this in it: %s", remedy);
	exit_after_failure(connection);
}

static bool
find_pool(PGconn *connection)
{
	PGresult *result =
		PQexec(connection, "SELECT pg_catalog.to_regnamespace('classad_pool'),"
						   "  pg_catalog.set_config('search_path', pg_catalog.concat_ws(', ',"
						   "    extnamespace::regnamespace,"
						   "    nullif(pg_catalog.current_setting('search_path'), '')), false) "
						   "FROM pg_catalog.pg_extension WHERE extname = 'classad'");
	bool answered = PQresultStatus(result) == PGRES_TUPLES_OK;

	if (!answered)
		report_failure(connection, result);
	else if (PQntuples(result) == 0)
		exit_for_lack_of(connection, "extension classad",
						 "CREATE EXTENSION classad; CALL classad_create_pool();");
	else if (needs_pool && PQgetisnull(result, 0, 0))
		exit_for_lack_of(connection, "pool", "CALL classad_create_pool();");
	PQclear(result);
	return answered;
}

PGconn *
try_to_connect(void)
{
	PGconn *connection = log_in();

	PQsetNoticeReceiver(connection, report_notice, NULL);
	if (PQstatus(connection) != CONNECTION_OK)
		pg_log_error("%s", PQerrorMessage(connection));
	else if (find_pool(connection))
		return connection;
	PQfinish(connection);
	return NULL;
}

PGconn *
connect_or_exit(void)
{
	PGconn *connection = try_to_connect();

	if (!connection)
		exit(EXIT_NO_CONNECTION);
	return connection;
}
