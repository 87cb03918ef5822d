#include "cli/terminal.h"

#include <time.h>
#include <unistd.h>

#include "common/logging.h"
#include "lib/stringinfo.h"
#include "mb/pg_wchar.h"

/* Of the line of progress that is showing. */
static int progress_width;

bool
is_control(uint32 character)
{
	return character < 0x20 || (character >= 0x7F && character < 0xA0);
}

const char *
printable(const char *text)
{
	static StringInfoData safe;
	const char *end = text + strlen(text);

	if (!safe.data)
		initStringInfo(&safe);
	resetStringInfo(&safe);
	while (text < end)
	{
		int length = pg_encoding_verifymbchar(PG_UTF8, text, (int) (end - text));

		if (length < 0 || is_control(utf8_to_unicode((const unsigned char *) text)))
			appendStringInfo(&safe, "\\%03o", (uint8) *text++);
		else
		{
			appendBinaryStringInfo(&safe, text, length);
			text += length;
		}
	}
	return safe.data;
}

void
clear_progress(void)
{
	if (progress_width > 0)
		fprintf(stderr, "\r%*s\r", progress_width, "");
	progress_width = 0;
}

void
show_progress(const char *format, ...)
{
	va_list arguments;

	if (!isatty(STDERR_FILENO))
		return;
	pg_logging_set_pre_callback(clear_progress);
	clear_progress();
	va_start(arguments, format);
	progress_width = vfprintf(stderr, format, arguments);
	va_end(arguments);
}

double
seconds_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}
