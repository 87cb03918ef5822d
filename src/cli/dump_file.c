#include "cli/dump_file.h"

#include <sys/stat.h>

#include "common/logging.h"
#include "mb/pg_wchar.h"

#define READ_SIZE (256 * 1024)

/* The splitter calls this. Here a signal simply ends the program. */
void
host_poll(void)
{
}

DumpFile
open_dump(const char *path, bool may_be_by_hand)
{
	DumpFile file = {
		.input = open_input(path), .splitter.more_to_come = true, .line = 1, .column = 1};
	struct stat status;

	file.needs_last_line_end = !may_be_by_hand || fstat(fileno(file.input.stream), &status) != 0 ||
							   !S_ISREG(status.st_mode);
	initStringInfo(&file.buffer);
	file.position = file.buffer.data;
	file.unread = source_of(bytes_of(&file.buffer), NULL);
	return file;
}

void
close_dump(DumpFile *file)
{
	close_input(file->input);
	pg_free(file->buffer.data);
	pg_free(file->repaired.data);
}

static void
advance_to(DumpFile *file, const char *target)
{
	for (const char *end; (end = memchr(file->position, '\n', target - file->position));)
	{
		file->position = end + 1;
		file->line++;
		file->column = 1;
	}
	for (; file->position < target; file->position++)
		file->column += (*file->position & 0xC0) != 0x80;
}

/* It quotes nothing, since the text may hold a claim's secret. */
static char *
describe(DumpFile file, const char *at, bool in_ad, const char *message)
{
	char ad[32] = "";

	if (in_ad || file.splitter.count > 0)
		snprintf(ad, sizeof(ad), "%sad %lld, ", in_ad ? "" : "after ",
				 (long long) file.splitter.count);
	advance_to(&file, at);
	return psprintf("%s: %sline %lld, column %lld: %s", file.input.name, ad, (long long) file.line,
					(long long) file.column, message);
}

static void
refuse_zero_bytes(DumpFile *file)
{
	const char *zero = memchr(file->buffer.data, '\0', file->buffer.len);

	if (!zero)
		return;
	advance_to(file, zero);
	exit_for_lack_of_text(file->input, file->line);
}

/* Keeps what is unread, and at least doubles it. */
static void
read_more(DumpFile *file)
{
	StringInfo buffer = &file->buffer;
	Bytes kept = bytes_between(file->unread.at, file->unread.end);
	int wanted = Max(kept.length, READ_SIZE);

	advance_to(file, kept.data);
	memmove(buffer->data, kept.data, kept.length);
	buffer->len = kept.length;
	read_input(file->input, buffer, wanted);
	file->splitter.more_to_come = !feof(file->input.stream);
	file->position = buffer->data;
	file->unread = source_of(bytes_of(buffer), NULL);
	refuse_zero_bytes(file);
}

static bool
looks_cut_short(const DumpFile *file)
{
	const char *end = file->unread.end;

	return file->splitter.format == DUMP_LONG && file->unread.at == end && end[-1] != '\n';
}

static int
utf8_prefix(Bytes text)
{
	return pg_encoding_verifymbstr(PG_UTF8, text.data, text.length);
}

/* HTCondor's strings are bytes, and one job's odd argument must not stop a whole mirror. */
static Bytes
escape_invalid_bytes(DumpFile *file, Bytes ad)
{
	const char *escape = file->splitter.format == DUMP_JSON ? "\\\\" : "\\";

	if (!file->repaired.data)
	{
		char *warning = describe(*file, ad.data + utf8_prefix(ad), true,
								 "bytes that are not UTF-8 become octal escapes, from here on");

		pg_log_warning("%s", warning);
		pg_free(warning);
		initStringInfo(&file->repaired);
	}
	resetStringInfo(&file->repaired);
	for (int valid; (valid = utf8_prefix(ad)) < ad.length;)
	{
		appendBinaryStringInfo(&file->repaired, ad.data, valid);
		appendStringInfo(&file->repaired, "%s%03o", escape, (uint8) ad.data[valid]);
		ad = bytes_between(ad.data + valid + 1, ad.data + ad.length);
	}
	buffer_append(&file->repaired, ad);
	return bytes_of(&file->repaired);
}

bool
read_ad(DumpFile *file, Bytes *ad)
{
	Split split;

	while ((split = split_next(&file->splitter, &file->unread)) == SPLIT_STARVED)
		read_more(file);
	if (split == SPLIT_FAILED)
		file->mistake = describe(*file, file->unread.error.at, file->splitter.in_ad,
								 file->unread.error.message);
	else if (split == SPLIT_AD && file->needs_last_line_end && looks_cut_short(file))
		file->mistake = describe(*file, file->unread.end, true,
								 "expected a line end; the dump may have been cut short");
	if (split == SPLIT_END || file->mistake)
		return false;

	*ad = file->splitter.ad;
	advance_to(file, ad->data);
	if (utf8_prefix(*ad) < ad->length)
		*ad = escape_invalid_bytes(file, *ad);
	return true;
}
