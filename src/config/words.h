/* Sets of names, which ignore case. Each name may have a meaning. */
#ifndef CLASSAD_CONFIG_WORDS_H
#define CLASSAD_CONFIG_WORDS_H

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

/* In no order. */
extern void words_visit(const Words *words, void (*visit)(void *context, Bytes word),
						void *context);
extern void words_clear(Words *words);

static inline bool
words_have(const Words *words, Bytes word)
{
	return words_meaning(words, word) != NULL;
}

static inline const char *
word_string(Bytes word)
{
	return pnstrdup(word.data, word.length);
}

#endif
