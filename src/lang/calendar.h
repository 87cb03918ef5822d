/* Between seconds since 1970 and dates. Zones come from the host, never from the C library. */
#ifndef CLASSAD_CALENDAR_H
#define CLASSAD_CALENDAR_H

#include "lang/host.h"
#include "lang/value.h"

#define MINUTE 60
#define HOUR 3600
#define DAY 86400

/* Since 1970. Months count from 0, and any field may be outside its usual range. */
extern int64 calendar_days(int64 year, int64 month, int64 day);

/* As timegm. */
extern int64 calendar_seconds(const struct tm *date);

/* The date that an abstime has at its own offset. False if the year is out of range. */
extern bool abstime_date(Value time, struct tm *date);

/* That moment with the zone's offset; error if it is out of range. */
extern Value abstime_in_zone(const Zone *zone, int64 seconds);

/* The moment at which clocks that ignore summer time show this date, as mktime gives it. */
extern int64 standard_time_seconds(const Zone *zone, const struct tm *date);

/* The size of a length of time, in parts. Only the seconds have a fraction. */
typedef struct Duration
{
	double days;
	int hours;
	int minutes;
	double seconds;
} Duration;

extern Duration duration_of(double seconds);

#endif
