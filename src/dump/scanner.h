/* A cursor over text that may be only a piece of a dump, for the splitter alone. */
#ifndef CLASSAD_SCANNER_H
#define CLASSAD_SCANNER_H

#include "lang/parser.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct Scanner
{
	const char *at;
	const char *end;
	bool starved; /* it has looked past the end, so more text could change what it has found */
	SyntaxError error;
} Scanner;

typedef bool CharSet[256];

static inline bool
scanner_done(Scanner *scanner)
{
	scanner->starved |= scanner->at == scanner->end;
	return scanner->at == scanner->end || scanner->error.message;
}

static inline char
scanner_peek(Scanner *scanner)
{
	return (char) (scanner_done(scanner) ? '\0' : *scanner->at);
}

static inline char
scanner_next(Scanner *scanner)
{
	return (char) (scanner_done(scanner) ? '\0' : *scanner->at++);
}

/* Steps over the text if that is what comes next. */
static inline bool
scanner_take(Scanner *scanner, const char *text)
{
	const char *start = scanner->at;

	for (; *text != '\0'; text++)
		if (scanner_next(scanner) != *text)
		{
			scanner->at = start;
			return false;
		}
	return true;
}

static inline bool
scanner_sees(Scanner *scanner, const char *text)
{
	const char *start = scanner->at;
	bool seen = scanner_take(scanner, text);

	scanner->at = start;
	return seen;
}

static inline void
scanner_skip(Scanner *scanner, bool (*skipped)(char))
{
	for (; skipped(scanner_peek(scanner)); scanner->at++)
		host_poll_at(scanner->at);
}

/* Steps past the next of these characters and returns it, or zero at the end. */
static inline char
scanner_seek(Scanner *scanner, const CharSet sought)
{
	const char *at = scanner->at;

	host_poll();
	for (; at < scanner->end && !sought[(uint8) *at]; at++)
		host_poll_at(at);
	scanner->at = at;
	return scanner_next(scanner);
}

/* Keeps the first error. After it, the text seems to have ended. */
static inline void
scanner_fail(Scanner *scanner, SyntaxError error)
{
	if (!scanner->error.message)
		scanner->error = error;
}

#endif
