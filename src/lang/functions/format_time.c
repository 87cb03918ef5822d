/* formatTime(), which is strftime() as HTCondor calls it. */
#include "lang/calendar.h"
#include "lang/functions/call.h"
#include "lang/functions/times.h"

/* HTCondor's own room for the result of formatTime(). */
#define FORMATTED_SIZE 1024

/* Anything but a modest integer counts as missing. */
static int
read_field(Eval *eval, const Scope *ad, Bytes text, int origin)
{
	AdName name = name_from_text(text);
	Code code = scope_find(eval, ad, &name);
	Value value = code ? eval_recover(eval, evaluate_reference(eval, ad, code)) : UNDEFINED_VALUE;

	if (value.type != VALUE_INTEGER || value.integer < -PG_INT32_MAX / 2 ||
		value.integer > PG_INT32_MAX / 2)
		return 0;
	return (int) value.integer - origin;
}

/* From an ad such as splitTime() makes. */
static struct tm
read_date(Eval *eval, const Scope *ad)
{
	struct tm date = {0};
	int64 days;

	date.tm_year = read_field(eval, ad, BYTES("Year"), 1900);
	date.tm_mon = read_field(eval, ad, BYTES("Month"), 1);
	date.tm_mday = read_field(eval, ad, BYTES("Day"), 0);
	date.tm_hour = read_field(eval, ad, BYTES("Hours"), 0);
	date.tm_min = read_field(eval, ad, BYTES("Minutes"), 0);
	date.tm_sec = read_field(eval, ad, BYTES("Seconds"), 0);

	/* 1970 began on a Thursday. */
	days = calendar_days(date.tm_year + 1900, date.tm_mon, date.tm_mday);
	date.tm_wday = (int) ((days % 7 + 7 + 4) % 7);
	date.tm_yday = (int) (days - calendar_days(date.tm_year + 1900, 0, 1));
	return date;
}

/* Of now and half a year on, one is outside summer time. */
static const char *
standard_time_name(Eval *eval)
{
	struct tm date;

	for (int64 days = 0; days < 365; days += 365 / 2)
		if (local_date(eval, eval->environment.now + days * DAY, &date) && date.tm_isdst <= 0)
			return date.tm_zone;
	return "UTC";
}

/* Writes out each %s, for which strftime() would read the process's own zone. */
static void
expand_epoch_seconds(StringInfo out, Bytes format, int64 seconds)
{
	const char *end = format.data + format.length;

	for (const char *at = format.data; at < end; at++)
	{
		const char *start = at;

		if (*at == '%' && at + 1 < end)
			for (at++; at + 1 < end && strchr("_-+^#0123456789EO", *at);)
				at++;
		if (at > start && *at == 's')
			appendStringInfo(out, INT64_FORMAT, seconds);
		else
			appendBinaryStringInfo(out, start, (int) (at + 1 - start));
	}
}

/*
 * HTCondor hands strftime() the date alone, so %z is +0000, and %Z and %s go by standard time.
 * PostgreSQL leaves LC_TIME at "C".
 */
static Value
format_date(Eval *eval, struct tm *date, Bytes format)
{
	char text[FORMATTED_SIZE];
	StringInfoData expanded;
	int length;

	if (format.length > 2 * FORMATTED_SIZE || !eval_spend(eval, STEPS_PER_DATE + 8 * format.length))
		return ERROR_VALUE;

	/* A first byte tells an empty result from one that did not fit. */
	initStringInfo(&expanded);
	appendStringInfoChar(&expanded, ' ');
	expand_epoch_seconds(&expanded, format, standard_time_seconds(eval->environment.zone, date));
	date->tm_gmtoff = 0;
	date->tm_zone = standard_time_name(eval);
	length = (int) strftime(text, sizeof(text), expanded.data, date);
	return discard(&expanded, length > 0 ? eval_make_string(eval, (Bytes){text + 1, length - 1})
										 : ERROR_VALUE);
}

Value
format_time(const Call *call)
{
	Value time = call->count > 0 ? call->args[0] : integer_value(call->eval->environment.now);
	struct tm date;

	if (call->count > 1 && call->args[1].type != VALUE_STRING)
		return ERROR_VALUE;
	if (time.type == VALUE_AD)
		date = read_date(call->eval, time.ad);
	else if (!date_of(call->eval, time, &date))
		return ERROR_VALUE;
	return format_date(call->eval, &date, string_arg_or(call, 1, BYTES("%c")));
}
