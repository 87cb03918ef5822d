/*
 * The COPY is binary. That needs no escaping, and keeps rows, with any secrets in them, out of the
 * context of an error and so out of the server's log.
 */
#include "cli/stage.h"

#include "port/pg_bswap.h"

#include "cli/dump_file.h"
#include "cli/terminal.h"

#define COPY_COMMAND                                                                               \
	"COPY pg_temp.classad_input (file, number, line, \"column\", utf8) FROM STDIN (FORMAT binary)"

/* What the format puts around the rows, and before the five fields of each. */
#define COPY_HEADER BYTES("PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0")
#define COPY_TRAILER BYTES("\377\377")
#define ROW_HEADER BYTES("\0\5")

#define SECONDS_BETWEEN_REPORTS 0.2

typedef struct Progress
{
	int64 ads;
	int64 bytes;
	double reported_at;
} Progress;

static void
send_bytes(PGconn *connection, Bytes bytes)
{
	if (PQputCopyData(connection, bytes.data, bytes.length) == 1)
		return;
	pg_log_error("%s", PQerrorMessage(connection));
	exit(EXIT_NO_CONNECTION);
}

static void
append_field(StringInfo row, Bytes field)
{
	uint32 length = pg_hton32(field.length);

	buffer_append(row, bytes_between(&length, &length + 1));
	buffer_append(row, field);
}

static void
append_bigint(StringInfo row, int64 value)
{
	uint64 field = pg_hton64(value);

	append_field(row, bytes_between(&field, &field + 1));
}

static void
count_ad(Progress *progress, Bytes ad)
{
	progress->ads++;
	progress->bytes += ad.length;
	if (seconds_now() - progress->reported_at < SECONDS_BETWEEN_REPORTS)
		return;
	progress->reported_at = seconds_now();
	show_progress("%lld ads read (%.0f MB)", (long long) progress->ads,
				  (double) progress->bytes / 1e6);
}

/* Returns the mistake that stopped it, if any. */
static char *
send_dump(PGconn *connection, DumpFile *file, Progress *progress)
{
	StringInfoData row;

	initStringInfo(&row);
	for (Bytes ad; read_ad(file, &ad); resetStringInfo(&row))
	{
		buffer_append(&row, ROW_HEADER);
		append_field(&row, bytes_of_string(file->input.name));
		append_bigint(&row, file->splitter.count);
		append_bigint(&row, file->line);
		append_bigint(&row, file->column);
		append_field(&row, ad);
		send_bytes(connection, bytes_of(&row));
		count_ad(progress, ad);
	}
	pg_free(row.data);
	return file->mistake;
}

static void
end_copy(PGconn *connection)
{
	send_bytes(connection, COPY_TRAILER);
	PQputCopyEnd(connection, NULL);
	for (PGresult *result; (result = PQgetResult(connection));)
		PQclear(checked(connection, result));
}

void
stage_dumps(PGconn *connection, const char *kind, char **paths, bool may_be_by_hand)
{
	Progress progress = {0};
	const char *mistake = NULL;

	/* A sync that has waited for another must see what that one wrote. */
	PQclear(query(connection, "BEGIN ISOLATION LEVEL READ COMMITTED", 0, NULL));
	PQclear(query(connection, "CALL classad_begin_input($1)", 1, &kind));
	PQclear(query(connection, COPY_COMMAND, 0, NULL));
	send_bytes(connection, COPY_HEADER);
	for (; *paths && !mistake; paths++)
	{
		DumpFile file = open_dump(*paths, may_be_by_hand);

		mistake = send_dump(connection, &file, &progress);
		close_dump(&file);
	}

	/* The server speaks first: what it has found comes earlier, and may be the cause. */
	end_copy(connection);
	if (mistake)
	{
		pg_log_error("%s", mistake);
		exit_after_failure(connection);
	}
	show_progress("%lld ads read; storing them", (long long) progress.ads);
}
