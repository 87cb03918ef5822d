#include "lang/calendar.h"

#include <math.h>

#include "common/int.h"

#define DAYS_FROM_MARCH_OF_YEAR_0_TO_1970 719468

static int64
floor_divide(int64 number, int divisor)
{
	return number / divisor - (number % divisor < 0);
}

/* Counts in years that begin in March, so that a leap day comes last. */
int64
calendar_days(int64 year, int64 month, int64 day)
{
	int64 months = year * 12 + month - 2;
	int64 years = floor_divide(months, 12);
	int64 leap_days = floor_divide(years, 4) - floor_divide(years, 100) + floor_divide(years, 400);
	int64 day_of_year = (153 * (months - years * 12) + 2) / 5 + day - 1;

	return years * 365 + leap_days + day_of_year - DAYS_FROM_MARCH_OF_YEAR_0_TO_1970;
}

int64
calendar_seconds(const struct tm *date)
{
	return calendar_days((int64) date->tm_year + 1900, date->tm_mon, date->tm_mday) * DAY +
		   (int64) date->tm_hour * HOUR + (int64) date->tm_min * MINUTE + date->tm_sec;
}

bool
abstime_date(Value time, struct tm *date)
{
	int64 shifted;

	return !pg_add_s64_overflow(time.integer, time.offset, &shifted) &&
		   host_local_time(NULL, shifted, date);
}

Value
abstime_in_zone(const Zone *zone, int64 seconds)
{
	struct tm local;

	if (!host_local_time(zone, seconds, &local))
		return ERROR_VALUE;
	return abstime_value(seconds, (int32) local.tm_gmtoff);
}

int64
standard_time_seconds(const Zone *zone, const struct tm *date)
{
	int64 seconds = calendar_seconds(date);
	struct tm local;

	if (!host_local_time(zone, seconds, &local))
		return seconds;
	return seconds - local.tm_gmtoff + (local.tm_isdst > 0 ? HOUR : 0);
}

Duration
duration_of(double seconds)
{
	double within_day = fmod(fabs(seconds), DAY);

	return (Duration){.days = rint((fabs(seconds) - within_day) / DAY),
					  .hours = (int) within_day / HOUR,
					  .minutes = (int) within_day % HOUR / MINUTE,
					  .seconds = fmod(within_day, MINUTE)};
}
