/* Patterns for names. In one, "*" stands for one character or more and "#" for a number. */
#ifndef CLASSAD_LINT_PATTERNS_H
#define CLASSAD_LINT_PATTERNS_H

#include "config/words.h"

/* The item of a list of patterns, between blanks, that the word matches. Empty if none does. */
extern Bytes word_find(Bytes word, const char *patterns);

static inline bool
word_is_among(Bytes word, const char *patterns)
{
	return word_find(word, patterns).length > 0;
}

/* Takes the prefix, in which "#" stands for a number, if the word starts with it and goes on. */
extern bool word_take_prefix(Bytes *word, const char *prefix);

#endif
