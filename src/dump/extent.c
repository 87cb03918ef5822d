#include "dump/extent.h"

void
skip_line(Scanner *scanner)
{
	static const CharSet stops = {['\n'] = true, ['\r'] = true};

	/* With line ends of CR alone, one comment would hide the rest of the file. */
	while (scanner_seek(scanner, stops) == '\r')
		if (!is_space(scanner_peek(scanner)) && !scanner_done(scanner))
			scanner_fail(scanner, syntax_error(scanner->at - 1, LONE_CR));
	scanner->at -= scanner->at[-1] == '\n';
}

static void
skip_past(Scanner *scanner, const char *closing, SyntaxError unclosed)
{
	for (; !scanner_take(scanner, closing); scanner->at++)
	{
		host_poll_at(scanner->at);
		if (scanner_done(scanner))
		{
			scanner_fail(scanner, unclosed);
			return;
		}
	}
}

bool
take_comment(Scanner *scanner)
{
	const char *start = scanner->at;

	if (scanner_take(scanner, "//"))
		skip_line(scanner);
	else if (scanner_take(scanner, "/*"))
		skip_past(scanner, "*/", syntax_error(start, UNCLOSED_COMMENT));
	return scanner->at > start;
}

/* The cursor is just past a slash. */
static void
skip_comment_or_slash(Scanner *scanner)
{
	scanner->at--;
	if (!take_comment(scanner))
		scanner->at++;
}

/* Long form */

bool
sees_heading(Scanner *scanner)
{
	return scanner_sees(scanner, "***") || scanner_sees(scanner, "-- ");
}

static bool
sees_line_end(Scanner *scanner)
{
	scanner_skip(scanner, is_space_in_line);
	return scanner_done(scanner) || scanner_sees(scanner, "\n");
}

bool
sees_long_ad_end(Scanner *scanner)
{
	return !is_name_part(scanner_peek(scanner)) &&
		   (sees_line_end(scanner) || sees_heading(scanner) ||
			scanner_sees(scanner, BYTE_ORDER_MARK));
}

static void
skip_old_string(Scanner *scanner, char quote)
{
	static const CharSet stops = {['"'] = true, ['\''] = true};

	for (char c; (c = scanner_seek(scanner, stops));)
		if (c == quote && (scanner->at[-2] != '\\' || sees_line_end(scanner)))
			return;
}

/* Steps past the line feed too. */
static void
skip_old_line(Scanner *scanner)
{
	static const CharSet stops = {
		['\n'] = true, ['"'] = true, ['\''] = true, ['#'] = true, ['/'] = true};

	for (char c; (c = scanner_seek(scanner, stops)) && c != '\n';)
		if (c == '#')
			skip_line(scanner);
		else if (c == '/')
			skip_comment_or_slash(scanner);
		else
			skip_old_string(scanner, c);
}

void
skip_long_ad(Scanner *scanner)
{
	do
		skip_old_line(scanner);
	while (!sees_long_ad_end(scanner));
}

/* New syntax and JSON */

static void
skip_string(Scanner *scanner, char quote)
{
	static const CharSet stops = {['"'] = true, ['\''] = true, ['\\'] = true};

	for (char c; (c = scanner_seek(scanner, stops)) && c != quote;)
		if (c == '\\')
			scanner_next(scanner);
}

/* Bounding the depth here keeps the server's JSON parser from running out of stack. */
static void
skip_brackets(Scanner *scanner, const CharSet stops)
{
	int depth = 0;

	for (char c; (c = scanner_seek(scanner, stops));)
	{
		if (c == '"' || c == '\'')
			skip_string(scanner, c);
		else if (c == '/')
			skip_comment_or_slash(scanner);
		else
			depth += c == '[' || c == '{' ? 1 : -1;
		if (depth > CODE_MAX_HEIGHT)
			scanner_fail(scanner, limit_error(scanner->at - 1, TOO_DEEP));
		if (depth == 0 || depth > CODE_MAX_HEIGHT)
			return;
	}
}

void
skip_new_ad(Scanner *scanner)
{
	static const CharSet stops = {
		['['] = true, [']'] = true, ['"'] = true, ['\''] = true, ['/'] = true};

	skip_brackets(scanner, stops);
}

void
skip_json_ad(Scanner *scanner)
{
	static const CharSet stops = {
		['['] = true, [']'] = true, ['{'] = true, ['}'] = true, ['"'] = true};

	skip_brackets(scanner, stops);
}

/* XML */

bool
take_xml_remark(Scanner *scanner)
{
	SyntaxError unclosed = syntax_error(scanner->at, "expected the end of what starts here");

	if (scanner_take(scanner, "<!--"))
		skip_past(scanner, "-->", unclosed);
	else if (scanner_take(scanner, "<![CDATA["))
		skip_past(scanner, "]]>", unclosed);
	else if (scanner_take(scanner, "<?"))
		skip_past(scanner, "?>", unclosed);
	return scanner->at > unclosed.at;
}

/* The cursor is just past "<". Returns what the tag adds to the depth of ads. */
static int
skip_tag(Scanner *scanner)
{
	static const CharSet stops = {['>'] = true};
	bool closes = scanner_take(scanner, "/");

	if (!scanner_take(scanner, "c") || is_name_part(scanner_peek(scanner)))
		return 0;
	scanner_seek(scanner, stops);
	if (closes)
		return -1;
	return scanner->at[-2] == '/' ? 0 : 1;
}

void
skip_xml_ad(Scanner *scanner)
{
	static const CharSet stops = {['<'] = true};
	int depth = 0;

	while (scanner_seek(scanner, stops))
	{
		scanner->at--;
		if (!take_xml_remark(scanner) && scanner_take(scanner, "<"))
			depth += skip_tag(scanner);
		if (depth == 0)
			return;
	}
}
