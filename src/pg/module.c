#include "pg/module.h"

#include "access/xact.h"
#include "utils/datetime.h"
#include "utils/guc.h"
#include "utils/timestamp.h"

#include "pg/compat.h"
#include "pg/datum.h"
#include "pg/join.h"

PG_MODULE_MAGIC;

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the server looks for this name. */
extern PGDLLEXPORT void _PG_init(void);

static char *now_setting;

/* Whether the text is a timestamp that names one moment, unlike "now" or "infinity". */
static bool
parse_timestamp(const char *text, TimestampTz *result)
{
	char buffer[MAXDATELEN + MAXDATEFIELDS];
	char *fields[MAXDATEFIELDS];
	int types[MAXDATEFIELDS];
	int count;
	int kind;
	struct pg_tm parts;
	fsec_t fraction;
	int zone;

	return is_digit(text[0]) &&
		   ParseDateTime(text, buffer, sizeof(buffer), fields, types, MAXDATEFIELDS, &count) == 0 &&
		   decode_date_time(fields, types, count, &kind, &parts, &fraction, &zone) == 0 &&
		   kind == DTK_DATE && tm2timestamp(&parts, 0, &zone, result) == 0;
}

static bool
check_now(char **text, void **extra, GucSource source)
{
	TimestampTz pinned;

	if (**text == '\0' || parse_timestamp(*text, &pinned))
		return true;
	GUC_check_errdetail("Expected a timestamp such as \"2026-07-05 12:00:00+00\", or nothing.");
	return false;
}

/* It is read when it is used, as TimeZone then stands, so that parallel workers agree. */
static TimestampTz
pinned_time(void)
{
	static char parsed_text[MAXDATELEN + 1];
	static const Zone *parsed_zone;
	static TimestampTz pinned;

	if (parsed_zone != session_zone() || strcmp(parsed_text, now_setting) != 0)
	{
		if (!parse_timestamp(now_setting, &pinned))
			ereport(ERROR, errcode(ERRCODE_INVALID_DATETIME_FORMAT),
					errmsg("classad.now is not a valid timestamp: \"%s\"", now_setting));
		strlcpy(parsed_text, now_setting, sizeof(parsed_text));
		parsed_zone = session_zone();
	}
	return pinned;
}

Environment
session_environment(void)
{
	TimestampTz statement = GetCurrentStatementStartTimestamp();
	TimestampTz transaction = GetCurrentTransactionStartTimestamp();
	TimestampTz now = *now_setting ? pinned_time() : Max(statement, transaction);

	return (Environment){.now = timestamptz_to_time_t(now), .zone = session_zone()};
}

void
_PG_init(void)
{
	DefineCustomStringVariable("classad.now", "Pins time() and CurrentTime to a timestamp.",
							   "If empty, they are when the statement started.", &now_setting, "",
							   PGC_USERSET, 0, check_now, NULL, NULL);
	DefineCustomBoolVariable("classad.enable_join", "Enables the planner's use of ClassAd joins.",
							 NULL, &join_enabled, true, PGC_USERSET, GUC_EXPLAIN, NULL, NULL, NULL);
	DefineCustomIntVariable("classad.join_mem", "Sets the memory for the slots of a ClassAd join.",
							"More slots than fit are matched a batch at a time.", &join_memory_kb,
							1024 * 1024, 64, MAX_KILOBYTES, PGC_USERSET, GUC_UNIT_KB | GUC_EXPLAIN,
							NULL, NULL, NULL);
	join_install();
	MarkGUCPrefixReserved("classad");
}
