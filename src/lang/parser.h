/* From text to code. On failure, what these have appended to "out" is not to be used. */
#ifndef CLASSAD_PARSER_H
#define CLASSAD_PARSER_H

#include "lang/code.h"
#include "lang/host.h"

typedef struct SyntaxError
{
	const char *at; /* in the text */
	const char *message;
	bool past_limit; /* the text may be well formed, but is too large or too deep */
} SyntaxError;

/* Messages that more than one reader gives. */
#define TOO_DEEP "nested more than " CppAsString2(CODE_MAX_HEIGHT) " levels deep"
#define TOO_LARGE "larger than the limit of 16 MB"
#define UNCLOSED_STRING "expected a closing quote for the string that starts here"
#define UNCLOSED_COMMENT "expected \"*/\" to close the comment that starts here"
#define LONE_CR "expected lines that end in LF or CR LF"
#define ZERO_BYTE "expected a string without a zero byte"

static inline SyntaxError
syntax_error(const char *at, const char *message)
{
	return (SyntaxError){at, message, false};
}

static inline SyntaxError
limit_error(const char *at, const char *message)
{
	return (SyntaxError){at, message, true};
}

typedef struct Source
{
	const char *at; /* moves on past what has been parsed */
	const char *end;
	const Zone *zone; /* for absTime("...") without an offset */
	SyntaxError error;
} Source;

static inline Source
source_of(Bytes text, const Zone *zone)
{
	return (Source){.at = text.data, .end = text.data + text.length, .zone = zone};
}

/* All of the text, as one expression in new syntax. */
extern bool parse_expression(Source *source, StringInfo out);

/* The same for one that will lie within this many lists or ads. */
extern bool parse_nested_expression(Source *source, int depth, StringInfo out);

/* All of the text, as one expression with the old syntax's strings, as a knob has it. */
extern bool parse_old_expression(Source *source, StringInfo out);

/* One "[ ... ]", as an OP_AD node. Reads nothing past the closing bracket. */
extern bool parse_ad(Source *source, StringInfo out);

/*
 * One "Name = expression" in the old syntax, with its line end, as a name and a value. All of "out"
 * counts toward the limit of size.
 */
extern bool parse_long_attribute(Source *source, StringInfo out);

/* Replaces new syntax's backslash escapes, in place. An unknown one loses its backslash. */
extern void parse_escapes(StringInfo text);

#endif
