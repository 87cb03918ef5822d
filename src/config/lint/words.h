/* Sets of names, which ignore case, and the search for the name that was meant. */
#ifndef CLASSAD_LINT_WORDS_H
#define CLASSAD_LINT_WORDS_H

#include "config/text.h"
#include "lang/arena.h"

/* A zeroed set is empty. */
typedef struct Words
{
	Arena arena;
	struct word_hash *table;
} Words;

/* These copy the word. */
extern void words_define(Words *words, Bytes word, const void *meaning);
extern void words_add(Words *words, Bytes word);

/* Each of the items between commas and blanks. */
extern void words_add_list(Words *words, Bytes list);

/* NULL if the word is not there. */
extern const void *words_meaning(const Words *words, Bytes word);
extern void words_clear(Words *words);

static inline bool
words_have(const Words *words, Bytes word)
{
	return words_meaning(words, word) != NULL;
}

/* The best guess so far at what a word should have been. */
typedef struct Guess
{
	Bytes word;
	int edits;        /* that the next guess may need at most */
	const char *best; /* NULL while there is none */
} Guess;

/* The longer the word, the more slips it may have. */
extern Guess guess_for(Bytes word);
extern void guess_try(Guess *guess, Bytes candidate);
extern void guess_among(Guess *guess, const Words *words);

/* In a pattern, "*" stands for one character or more and "#" for a number. */
extern bool word_matches(Bytes word, Bytes pattern);

/* The item of a list of patterns, between blanks, that the word matches. Empty if none does. */
extern Bytes word_find(Bytes word, const char *patterns);

static inline bool
word_is_among(Bytes word, const char *patterns)
{
	return word_find(word, patterns).length > 0;
}

/* Takes the prefix, in which "#" stands for a number, if the word starts with it and goes on. */
extern bool word_take_prefix(Bytes *word, const char *prefix);

static inline const char *
word_string(Bytes word)
{
	return pnstrdup(word.data, word.length);
}

#endif
