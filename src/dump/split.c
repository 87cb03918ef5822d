/*
 * The splitter takes one step at a time, over an ad or over something between ads. A step that
 * has looked past the end of a piece is undone, and so none needs to know about pieces.
 */
#include "dump/split.h"

#include "dump/extent.h"

#define MEGABYTE (1024 * 1024)

static const struct
{
	void (*skip_ad)(Scanner *scanner);
	const char *ad_opening;
	const char *list_closing;
	const char *expected_in_list;
} formats[] = {
	[DUMP_LONG] = {.skip_ad = skip_long_ad},
	[DUMP_NEW] = {skip_new_ad, "[", "}", "expected another ad, or \"}\" to close the list of ads"},
	[DUMP_JSON] = {skip_json_ad, "{", "]",
				   "expected another object, or \"]\" to close the array of ads"},
	[DUMP_XML] = {skip_xml_ad, "<c", "</classads>", "expected \"<c>\" or \"</classads>\""}};

static bool
take_filler(Scanner *scanner)
{
	if (is_space(scanner_peek(scanner)))
		scanner->at++;
	else if (scanner_sees(scanner, "#") || sees_heading(scanner))
		skip_line(scanner);
	else
		return scanner_take(scanner, BYTE_ORDER_MARK) || take_comment(scanner) ||
			   (!scanner_sees(scanner, "<![") && take_xml_remark(scanner));
	return true;
}

/* The first character within the bracket that comes next. */
static const char *
look_inside(Scanner *scanner)
{
	const char *bracket = scanner->at++;
	const char *inside;

	do
	{
		host_poll();
		scanner_skip(scanner, is_space);
	} while (take_comment(scanner));
	inside = scanner_done(scanner) ? bracket : scanner->at;
	scanner->at = bracket;
	return inside;
}

/*
 * New syntax and JSON use the same brackets the other way round. Empty ones are read as they are
 * written: HTCondor breaks the line in an empty list, and other JSON tools write "[]".
 */
static bool
sees_list(const Splitter *splitter, Scanner *scanner, char ad_opening, char list_closing)
{
	const char *inside = look_inside(scanner);

	if (*inside != list_closing || splitter->wants_one_ad)
		return *inside == ad_opening;
	if (list_closing == ']' && inside == scanner->at + 1)
		return splitter->format != DUMP_NEW;
	return memchr(scanner->at, '\n', inside - scanner->at) != NULL;
}

static void
skip_xml_preamble(Splitter *splitter, Scanner *scanner)
{
	static const CharSet stops = {['>'] = true, ['['] = true};
	const char *start = scanner->at;
	bool is_root = scanner_take(scanner, "<classads");

	if (!is_root && !scanner_take(scanner, "<!DOCTYPE"))
		scanner_fail(scanner, syntax_error(start, "expected \"<classads>\" or \"<c>\""));
	else if (scanner_seek(scanner, stops) != '>')
		scanner_fail(scanner,
					 syntax_error(start, "expected \">\", with no declarations before it"));
	else if (is_root && scanner->at[-2] != '/')
		splitter->list = DUMP_XML;
}

static bool
sees_utf16(Scanner *scanner)
{
	return scanner_sees(scanner, "\xFF\xFE") || scanner_sees(scanner, "\xFE\xFF");
}

/* These two return the format of the ad that comes next, or else step over what does. */

static DumpFormat
step_outside_list(Splitter *splitter, Scanner *scanner)
{
	switch (scanner_peek(scanner))
	{
		case '[':
			if (!sees_list(splitter, scanner, '{', ']'))
				return DUMP_NEW;
			splitter->list = DUMP_JSON;
			break;
		case '{':
			if (!sees_list(splitter, scanner, '[', '}'))
				return DUMP_JSON;
			splitter->list = DUMP_NEW;
			break;
		case '<':
			if (scanner_sees(scanner, "<c") && !scanner_sees(scanner, "<cl"))
				return DUMP_XML;
			skip_xml_preamble(splitter, scanner);
			return DUMP_NONE;
		default:
			if (!sees_utf16(scanner))
				return DUMP_LONG;
			scanner_fail(scanner, syntax_error(scanner->at, "expected UTF-8 text, not UTF-16"));
	}
	scanner_next(scanner);
	return DUMP_NONE;
}

static DumpFormat
step_in_list(Splitter *splitter, Scanner *scanner)
{
	DumpFormat format = splitter->list;

	if (scanner_sees(scanner, formats[format].ad_opening))
		return format;
	if (scanner_take(scanner, formats[format].list_closing))
		splitter->list = DUMP_NONE;
	else if (format == DUMP_XML || !scanner_take(scanner, ","))
		scanner_fail(scanner, syntax_error(scanner->at, formats[format].expected_in_list));
	return DUMP_NONE;
}

/* New syntax is the type's output, so its limit is above what the largest ad can print as. */
static void
check_size(Splitter *splitter, Scanner *scanner)
{
	const char *start = splitter->ad.data;

	if (splitter->format != DUMP_NEW && splitter->ad.length > 32 * MEGABYTE)
		scanner_fail(scanner, limit_error(start, "text of one ad is longer than 32 MB"));
	else if (splitter->ad.length > 512 * MEGABYTE)
		scanner_fail(scanner, limit_error(start, "text of one ad is longer than 512 MB"));
}

static void
step_toward_ad(Splitter *splitter, Scanner *scanner)
{
	DumpFormat format;

	if (take_filler(scanner))
		return;
	format =
		splitter->list ? step_in_list(splitter, scanner) : step_outside_list(splitter, scanner);
	if (format == DUMP_NONE || scanner->error.message)
		return;
	splitter->format = format;
	splitter->count++;
	splitter->in_ad = true;
}

static void
step_over_ad(Splitter *splitter, Scanner *scanner)
{
	const char *start = scanner->at;

	formats[splitter->format].skip_ad(scanner);
	splitter->ad = bytes_between(start, scanner->at);
	check_size(splitter, scanner);
	splitter->in_ad = scanner->error.message != NULL;
}

/* SPLIT_AD means that the step has been taken. */
static Split
try_step(Splitter *splitter, Source *source, void (*step)(Splitter *, Scanner *))
{
	Scanner scanner = {.at = source->at, .end = source->end};
	Splitter after = *splitter;

	host_poll();
	step(&after, &scanner);
	if (scanner.starved && splitter->more_to_come && !scanner.error.past_limit)
		return SPLIT_STARVED;
	*splitter = after;
	source->at = scanner.at;
	source->error = scanner.error;
	return scanner.error.message ? SPLIT_FAILED : SPLIT_AD;
}

Split
split_start(Splitter *splitter, Source *source)
{
	Split split = SPLIT_AD;

	while (split == SPLIT_AD && !splitter->in_ad)
		if (source->at == source->end && !splitter->list && !splitter->more_to_come)
			split = SPLIT_END;
		else
			split = try_step(splitter, source, step_toward_ad);
	return split;
}

Split
split_next(Splitter *splitter, Source *source)
{
	Split split = split_start(splitter, source);

	return split == SPLIT_AD ? try_step(splitter, source, step_over_ad) : split;
}
