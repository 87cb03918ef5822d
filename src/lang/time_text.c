/*
 * HTCondor reads times loosely, and so must we. An abstime is groups of digits with anything
 * between them. A reltime is read from its end, so that "2:30" is minutes and seconds.
 *
 * "@seconds+offset" is our own form, for the abstimes that HTCondor's cannot hold.
 */
#include "lang/time_text.h"

#include <errno.h>
#include <math.h>

#include "common/shortest_dec.h"

#include "lang/calendar.h"

#define SIGNIFICANT_DIGITS 17

/* The last character, or NUL. */
static char
last(Bytes text)
{
	return text.length > 0 ? text.data[text.length - 1] : '\0';
}

static void
drop_spaces(Bytes *text)
{
	while (is_space(last(*text)))
		text->length--;
}

static void
drop_digits(Bytes *text)
{
	while (is_digit(last(*text)))
		text->length--;
}

/* The number in the digits that these bytes start with. */
static int
leading_number(const char *at, int width)
{
	int number = 0;

	for (int i = 0; i < width && is_digit(at[i]); i++)
		number = number * 10 + at[i] - '0';
	return number;
}

/* In the shape, 9 stands for a digit and + for a sign. */
static bool
ends_like(Bytes text, Bytes shape)
{
	if (text.length <= shape.length)
		return false;
	for (int i = 0; i < shape.length; i++)
	{
		char c = text.data[text.length - shape.length + i];

		if (shape.data[i] != (is_digit(c) ? '9' : c == '-' ? '+' : c))
			return false;
	}
	return true;
}

/* Takes "Z", "+hhmm" or "+hh:mm" off the end. */
static bool
take_offset(Bytes *text, int32 *offset)
{
	const char *end = text->data + text->length;
	Bytes trimmed = *text;
	const char *sign;

	drop_spaces(&trimmed);
	*offset = 0;
	if (fold_case(last(trimmed)) == 'z')
	{
		text->length--;
		return true;
	}
	if (ends_like(*text, BYTES("+9999")))
		sign = end - strlen("+9999");
	else if (ends_like(*text, BYTES("+99:99")))
		sign = end - strlen("+99:99");
	else
		return false;
	*offset = (leading_number(sign + 1, 2) * HOUR + leading_number(end - 2, 2) * MINUTE) *
			  (*sign == '-' ? -1 : 1);
	*text = bytes_between(text->data, sign);
	return true;
}

static void
skip_to_digit(Bytes *text)
{
	while (text->length > 0 && !is_digit(text->data[0]))
		*text = (Bytes){text->data + 1, text->length - 1};
}

static int
take_field(Bytes *text, int width, int otherwise)
{
	skip_to_digit(text);
	if (text->length < width)
		return otherwise;
	*text = (Bytes){text->data + width, text->length - width};
	return leading_number(text->data - width, width);
}

static bool
read_date(Bytes text, struct tm *date)
{
	int year = take_field(&text, 4, -1);

	date->tm_year = year - 1900;
	date->tm_mon = take_field(&text, 2, 1) - 1;
	date->tm_mday = take_field(&text, 2, 0);
	date->tm_hour = take_field(&text, 2, 0);
	date->tm_min = take_field(&text, 2, 0);
	date->tm_sec = take_field(&text, 2, 0);
	skip_to_digit(&text);
	return year >= 0 && text.length == 0;
}

static Value
abstime_from_numbers(Bytes text)
{
	char copy[sizeof("@-9223372036854775808-2147483648")] = {0};
	char *sign;
	char *end;
	int64 seconds;
	int64 offset;

	if (text.length >= (int) sizeof(copy))
		return ERROR_VALUE;
	memcpy(copy, text.data, text.length);
	errno = 0;
	seconds = strtoll(copy + 1, &sign, 10);
	offset = strtoll(sign, &end, 10);
	if (errno != 0 || (*sign != '+' && *sign != '-') || *end != '\0' || offset != (int32) offset)
		return ERROR_VALUE;
	return abstime_value(seconds, (int32) offset);
}

Value
abstime_from_text(Bytes text, const Zone *zone)
{
	struct tm date = {0};
	int32 offset;
	bool has_offset;

	if (text.length > 0 && text.data[0] == '@')
		return abstime_from_numbers(text);
	has_offset = take_offset(&text, &offset);
	if (!read_date(text, &date))
		return ERROR_VALUE;
	if (!has_offset)
		offset = abstime_in_zone(zone, standard_time_seconds(zone, &date)).offset;
	return abstime_value(calendar_seconds(&date) - offset, offset);
}

/* Takes one of these marks off the end, with the spaces around it. */
static bool
take_mark(Bytes *text, const char *marks)
{
	drop_spaces(text);
	if (text->length == 0 || !strchr(marks, last(*text)))
		return false;
	text->length--;
	drop_spaces(text);
	return true;
}

/* Without digits it is zero. */
static double
take_number(Bytes *text, bool with_fraction)
{
	int end = text->length;
	char *copy;
	double number;

	drop_digits(text);
	if (with_fraction && last(*text) == '.')
	{
		text->length--;
		drop_digits(text);
	}
	copy = pnstrdup(text->data + text->length, end - text->length);
	number = strtod(copy, NULL);
	pfree(copy);
	return number;
}

static double
take_part(Bytes *text, const char *marks)
{
	return take_mark(text, marks) ? take_number(text, false) : 0;
}

Value
reltime_from_text(Bytes text)
{
	double seconds = take_mark(&text, "sS") || is_digit(last(text)) ? take_number(&text, true) : 0;
	double minutes = take_part(&text, "mM:");
	double hours = take_part(&text, "hH:");
	double days = take_part(&text, "dD+");
	double total = days * DAY + hours * HOUR + minutes * MINUTE + seconds;

	if (take_mark(&text, "-"))
		total = -total;
	return text.length == 0 && isfinite(total) ? reltime_value(total) : ERROR_VALUE;
}

static void
write_numbers(StringInfo out, Value time)
{
	appendStringInfo(out, "@" INT64_FORMAT "%+d", time.integer, time.offset);
}

/* UTC itself is "-00:00". */
static void
write_abstime(StringInfo out, Value time)
{
	int minutes = abs(time.offset / MINUTE);
	struct tm date;

	if (!abstime_date(time, &date))
		write_numbers(out, time);
	else
		appendStringInfo(out, INT64_FORMAT "-%02d-%02dT%02d:%02d:%02d%c%02d:%02d",
						 (int64) date.tm_year + 1900, date.tm_mon + 1, date.tm_mday, date.tm_hour,
						 date.tm_min, date.tm_sec, time.offset > 0 ? '+' : '-', minutes / 60,
						 minutes % 60);
}

static void
write_reltime(StringInfo out, double seconds)
{
	Duration parts = duration_of(seconds);

	if (seconds < 0)
		appendStringInfoChar(out, '-');
	if (fabs(seconds) >= DAY)
		appendStringInfo(out, "%.0f+", parts.days);
	if (fabs(seconds) >= HOUR)
		appendStringInfo(out, "%02d:", parts.hours);
	if (fabs(seconds) >= MINUTE)
		appendStringInfo(out, "%02d:", parts.minutes);
	appendStringInfo(out, "%02g", parts.seconds);
}

/* A reltime's text has no exponent. */
static void
write_seconds(StringInfo out, double seconds)
{
	char shortest[DOUBLE_SHORTEST_DECIMAL_LEN];
	const char *exponent;

	double_to_shortest_decimal_buf(seconds, shortest);
	exponent = strchr(shortest, 'e');
	if (exponent)
		appendStringInfo(out, "%.*f",
						 (int) Max(0, SIGNIFICANT_DIGITS - strtol(exponent + 1, NULL, 10)),
						 seconds);
	else
		appendStringInfoString(out, shortest);
}

static bool
reads_back(Bytes text, Value time)
{
	Value read =
		time.type == VALUE_ABSTIME ? abstime_from_text(text, NULL) : reltime_from_text(text);

	if (read.type == VALUE_ABSTIME)
		return read.integer == time.integer && read.offset == time.offset;
	return read.type == VALUE_RELTIME && read.real == time.real;
}

void
time_to_text(StringInfo out, Value time, bool exact)
{
	int start = out->len;

	if (time.type == VALUE_ABSTIME)
		write_abstime(out, time);
	else
		write_reltime(out, time.real);
	if (!exact || reads_back((Bytes){out->data + start, out->len - start}, time))
		return;
	out->len = start;
	if (time.type == VALUE_ABSTIME)
		write_numbers(out, time);
	else
		write_seconds(out, time.real);
}
