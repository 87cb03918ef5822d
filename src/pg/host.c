/* The server as the language's host. */
#include "lang/host.h"

#include "common/pg_prng.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "pgtime.h"

#include "pg/datum.h"

void
host_poll(void)
{
	CHECK_FOR_INTERRUPTS();
}

bool
host_interrupted(void)
{
	return INTERRUPTS_PENDING_CONDITION() && INTERRUPTS_CAN_BE_PROCESSED();
}

void
host_corrupt_data(void)
{
	ereport(ERROR, errcode(ERRCODE_DATA_CORRUPTED), errmsg("stored ClassAd is corrupt"));
}

double
host_random(void)
{
	return pg_prng_double(&pg_global_prng_state);
}

const Zone *
session_zone(void)
{
	return (const Zone *) session_timezone;
}

bool
host_local_time(const Zone *zone, int64 seconds, struct tm *local)
{
	pg_time_t time = seconds;
	struct pg_tm *parts = zone ? pg_localtime(&time, (const pg_tz *) zone) : pg_gmtime(&time);

	if (!parts)
		return false;
	*local = (struct tm){.tm_sec = parts->tm_sec,
						 .tm_min = parts->tm_min,
						 .tm_hour = parts->tm_hour,
						 .tm_mday = parts->tm_mday,
						 .tm_mon = parts->tm_mon,
						 .tm_year = parts->tm_year,
						 .tm_wday = parts->tm_wday,
						 .tm_yday = parts->tm_yday,
						 .tm_isdst = parts->tm_isdst,
						 .tm_gmtoff = parts->tm_gmtoff,
						 .tm_zone = zone ? parts->tm_zone : "UTC"};
	return true;
}

int
host_valid_prefix(Bytes bytes)
{
	return pg_encoding_verifymbstr(GetDatabaseEncoding(), bytes.data, bytes.length);
}
