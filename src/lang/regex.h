/* Regular expressions, by PCRE2, within an evaluation's limits. */
#ifndef CLASSAD_REGEX_H
#define CLASSAD_REGEX_H

#include "lang/eval.h"

/* A replacement can name \0 to \9. */
#define REGEX_MAX_GROUPS 10

typedef struct Regex Regex;

/* Which empty matches count. */
typedef enum RegexEmpty
{
	EMPTY_ANYWHERE,
	EMPTY_AFTER_START,
	EMPTY_NOWHERE
} RegexEmpty;

typedef struct RegexGroups
{
	int count; /* up to the last that took part; the first is the whole match */
	Bytes text[REGEX_MAX_GROUPS];
} RegexGroups;

/*
 * NULL if the pattern is bad or the evaluation has failed. Of the options, only the letters i, m, s
 * and x count. The result is good until the next call, so evaluate nothing while you hold it.
 */
extern Regex *regex_open(Eval *eval, Bytes pattern, Bytes options);

/* Searches from that offset on: true, false or error. "groups" may be NULL. */
extern Truth regex_search(Eval *eval, Regex *regex, Bytes subject, int start, RegexEmpty empty,
						  RegexGroups *groups);

#endif
