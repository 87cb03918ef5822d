/* The clock, and making and splitting times. */
#include "lang/functions/times.h"

#include <math.h>

#include "lang/calendar.h"
#include "lang/functions/call.h"
#include "lang/functions/convert.h"
#include "lang/functions/tables.h"
#include "lang/time_text.h"

bool
local_date(Eval *eval, int64 seconds, struct tm *date)
{
	return eval_spend(eval, STEPS_PER_DATE) &&
		   host_local_time(eval->environment.zone, seconds, date);
}

static Value
local_abstime(Eval *eval, Value seconds)
{
	return seconds.type == VALUE_INTEGER && eval_spend(eval, STEPS_PER_DATE)
			   ? abstime_in_zone(eval->environment.zone, seconds.integer)
			   : ERROR_VALUE;
}

static Value
epoch_time(const Call *call)
{
	return integer_value(call->eval->environment.now);
}

static Value
current_time(const Call *call)
{
	return local_abstime(call->eval, epoch_time(call));
}

static Value
local_clock(const Call *call)
{
	struct tm date;

	if (!local_date(call->eval, call->eval->environment.now, &date))
		return ERROR_VALUE;
	if (call->name == NAME_timeZoneOffset)
		return reltime_value((double) date.tm_gmtoff);
	return reltime_value(date.tm_hour * HOUR + date.tm_min * MINUTE + date.tm_sec);
}

static Value
whole_seconds(Eval *eval, Value value)
{
	if (value.type == VALUE_INTEGER || value.type == VALUE_REAL || value.type == VALUE_RELTIME)
		return to_integer(eval, value);
	return ERROR_VALUE;
}

/* An abstime keeps its own offset, whatever the second argument. */
static Value
make_abstime(const Call *call)
{
	Eval *eval = call->eval;
	Value offset = call->count > 1 ? whole_seconds(eval, call->args[1]) : integer_value(0);
	Value time;

	if (call->count == 0)
		return current_time(call);
	if (offset.type != VALUE_INTEGER || offset.integer != (int32) offset.integer)
		return ERROR_VALUE;
	time = call->args[0];
	if (time.type == VALUE_UNDEFINED || time.type == VALUE_ABSTIME)
		return time;
	if (time.type == VALUE_STRING && eval_spend(eval, STEPS_PER_DATE))
		time = abstime_from_text(value_string(time), eval->environment.zone);
	else
		time = local_abstime(eval, whole_seconds(eval, time));
	if (time.type == VALUE_ABSTIME && call->count > 1)
		time.offset = (int32) offset.integer;
	return time;
}

static Value
make_reltime(const Call *call)
{
	Value value = call->args[0];

	switch (value.type)
	{
		case VALUE_INTEGER:
		case VALUE_ABSTIME:
			return reltime_value((double) value.integer);
		case VALUE_REAL:
		case VALUE_RELTIME:
			return isfinite(value.real) ? reltime_value(value.real) : ERROR_VALUE;
		case VALUE_STRING:
			eval_spend(call->eval, STEPS_PER_DATE + value.length / 4);
			return reltime_from_text(value_string(value));
		default:
			return refuse(value);
	}
}

static Value
date_field(NameId function, const struct tm *date)
{
	switch (function)
	{
		case NAME_getYear:
			return integer_value((int64) date->tm_year + 1900);
		case NAME_getMonth:
			return integer_value(date->tm_mon + 1);
		case NAME_getDayOfYear:
			return integer_value(date->tm_yday);
		case NAME_getDayOfMonth:
			return integer_value(date->tm_mday);
		case NAME_getDayOfWeek:
			return integer_value(date->tm_wday);
		case NAME_getHours:
			return integer_value(date->tm_hour);
		case NAME_getMinutes:
			return integer_value(date->tm_min);
		case NAME_getSeconds:
			return integer_value(date->tm_sec);
		default:
			return ERROR_VALUE;
	}
}

static Value
duration_field(NameId function, double seconds)
{
	Duration parts = duration_of(seconds);

	switch (function)
	{
		case NAME_getDays:
			return real_to_integer(copysign(parts.days, seconds));
		case NAME_getHours:
			return real_to_integer(copysign(parts.hours, seconds));
		case NAME_getMinutes:
			return real_to_integer(copysign(parts.minutes, seconds));
		case NAME_getSeconds:
			return real_to_integer(copysign(parts.seconds, seconds));
		default:
			return ERROR_VALUE;
	}
}

/* An abstime is read in the local zone, not at its own offset. */
static Value
get_field(const Call *call)
{
	Value time = call->args[0];
	struct tm date;

	if (time.type == VALUE_RELTIME && eval_spend(call->eval, STEPS_PER_DATE))
		return duration_field(call->name, time.real);
	if (time.type == VALUE_ABSTIME && local_date(call->eval, time.integer, &date))
		return date_field(call->name, &date);
	return ERROR_VALUE;
}

/* Only the first part that is written has a sign. */
static Value
interval(const Call *call)
{
	Value total = to_integer(call->eval, call->args[0]);
	int64 seconds = total.integer;
	int hour = abs((int) (seconds % DAY / HOUR));
	int minute = abs((int) (seconds % HOUR / MINUTE));
	int second = abs((int) (seconds % MINUTE));
	char text[sizeof("-106751991167300+15:30:08")];
	int length;

	if (total.type != VALUE_INTEGER || !eval_spend(call->eval, STEPS_PER_DATE))
		return ERROR_VALUE;
	if (seconds / DAY != 0)
		length = snprintf(text, sizeof(text), INT64_FORMAT "+%02d:%02d:%02d", seconds / DAY, hour,
						  minute, second);
	else if (hour != 0)
		length = snprintf(text, sizeof(text), "%d:%02d:%02d", (int) seconds / HOUR, minute, second);
	else if (minute != 0)
		length = snprintf(text, sizeof(text), "%d:%02d", (int) seconds / MINUTE, second);
	else
		length = snprintf(text, sizeof(text), "%d", (int) seconds);
	return eval_make_string(call->eval, (Bytes){text, length});
}

bool
date_of(Eval *eval, Value time, struct tm *date)
{
	if (time.type == VALUE_INTEGER || time.type == VALUE_REAL)
		time = local_abstime(eval, to_integer(eval, time));
	if (time.type != VALUE_ABSTIME || !abstime_date(time, date))
		return false;
	date->tm_gmtoff = time.offset;
	return true;
}

static void
write_attribute(StringInfo ad, Bytes text, Value value)
{
	AdName name = name_from_text(text);

	code_write_name(ad, &name);
	code_write_value(ad, value);
}

static void
write_date(StringInfo ad, const struct tm *date)
{
	write_attribute(ad, BYTES("Type"), string_value(BYTES("AbsoluteTime")));
	write_attribute(ad, BYTES("Year"), date_field(NAME_getYear, date));
	write_attribute(ad, BYTES("Month"), date_field(NAME_getMonth, date));
	write_attribute(ad, BYTES("Day"), integer_value(date->tm_mday));
	write_attribute(ad, BYTES("Hours"), integer_value(date->tm_hour));
	write_attribute(ad, BYTES("Minutes"), integer_value(date->tm_min));
	write_attribute(ad, BYTES("Seconds"), integer_value(date->tm_sec));
	write_attribute(ad, BYTES("Offset"), integer_value(date->tm_gmtoff));
}

/* Only the largest part that is not zero has a sign. */
static void
write_duration(StringInfo ad, double seconds)
{
	Duration parts = duration_of(seconds);

	if (seconds <= -DAY)
		parts.days = -parts.days;
	else if (seconds <= -HOUR)
		parts.hours = -parts.hours;
	else if (seconds <= -MINUTE)
		parts.minutes = -parts.minutes;
	else if (seconds < 0)
		parts.seconds = seconds;
	write_attribute(ad, BYTES("Type"), string_value(BYTES("RelativeTime")));
	write_attribute(ad, BYTES("Days"), real_to_integer(parts.days));
	write_attribute(ad, BYTES("Hours"), integer_value(parts.hours));
	write_attribute(ad, BYTES("Minutes"), integer_value(parts.minutes));
	write_attribute(ad, BYTES("Seconds"), real_value(parts.seconds));
}

static Value
split_time(const Call *call)
{
	Eval *eval = call->eval;
	Value time = call->args[0];
	StringInfoData code;
	struct tm date;
	Scope ad = {0};

	initStringInfo(&code);
	if (time.type == VALUE_RELTIME)
		write_duration(&code, time.real);
	else if (date_of(eval, time, &date))
		write_date(&code, &date);
	else
		return discard(&code, refuse(time));
	code_wrap_ad(&code, 0);
	eval_spend(eval, code.len);
	ad.code = arena_copy(&eval->arena, code.data, code.len);
	return discard(&code, ad_value(arena_copy(&eval->arena, &ad, sizeof(ad))));
}

const Function time_functions[] = {
	{NAME_time, 0, 0, FUNCTION_PURE, epoch_time},
	{NAME_CurrentTime, 0, 0, FUNCTION_PURE, current_time},
	{NAME_dayTime, 0, 0, FUNCTION_PURE, local_clock},
	{NAME_timeZoneOffset, 0, 0, FUNCTION_PURE, local_clock},
	{NAME_absTime, 0, 2, FUNCTION_PURE, make_abstime},
	{NAME_relTime, 1, 1, FUNCTION_PURE, make_reltime},
	{NAME_getYear, 1, 1, FUNCTION_PURE, get_field},
	{NAME_getMonth, 1, 1, FUNCTION_PURE, get_field},
	{NAME_getDayOfYear, 1, 1, FUNCTION_PURE, get_field},
	{NAME_getDayOfMonth, 1, 1, FUNCTION_PURE, get_field},
	{NAME_getDayOfWeek, 1, 1, FUNCTION_PURE, get_field},
	{NAME_getDays, 1, 1, FUNCTION_PURE, get_field},
	{NAME_getHours, 1, 1, FUNCTION_PURE, get_field},
	{NAME_getMinutes, 1, 1, FUNCTION_PURE, get_field},
	{NAME_getSeconds, 1, 1, FUNCTION_PURE, get_field},
	{NAME_interval, 1, 1, FUNCTION_PURE, interval},
	{NAME_splitTime, 1, 1, FUNCTION_PURE, split_time},
	{NAME_formatTime, 0, 2, FUNCTION_PURE, format_time},
	END_OF_FUNCTIONS,
};
