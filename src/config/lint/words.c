#include "config/lint/words.h"

#include "config/config.h"
#include "lang/spelling.h"

typedef struct Word
{
	Bytes text;
	const void *meaning;
	char status;
} Word;

#define SH_PREFIX word
#define SH_KEY_TYPE Bytes
#define SH_KEY text
#define SH_ELEMENT_TYPE Word
#define SH_EQUAL(table, a, b) bytes_equal_folded(a, b)
#define SH_HASH_KEY(table, key) text_hash_folded(key)
#define SH_SCOPE static inline pg_attribute_unused()
#define SH_RAW_ALLOCATOR palloc0
#define SH_DEFINE
#define SH_DECLARE
#include "lib/simplehash.h"

void
words_define(Words *words, Bytes word, const void *meaning)
{
	bool found;
	Word *entry;

	host_poll();
	if (!words->table)
		words->table = word_create(16, NULL);
	entry = word_insert(words->table, word, &found);
	if (!found)
		entry->text = arena_bytes(&words->arena, word);
	entry->meaning = meaning;
}

void
words_add(Words *words, Bytes word)
{
	words_define(words, word, words);
}

void
words_add_list(Words *words, Bytes list)
{
	for (Bytes item; (item = config_take_item(&list)).length > 0;)
		words_add(words, item);
}

const void *
words_meaning(const Words *words, Bytes word)
{
	const Word *entry = words->table ? word_lookup(words->table, word) : NULL;

	return entry ? entry->meaning : NULL;
}

void
words_clear(Words *words)
{
	if (words->table)
		word_destroy(words->table);
	arena_free(&words->arena);
	*words = (Words){0};
}

Guess
guess_for(Bytes word)
{
	return (Guess){.word = word, .edits = likely_edits(word)};
}

void
guess_try(Guess *guess, Bytes candidate)
{
	int edits = count_edits(guess->word, candidate, guess->edits);

	if (edits == 0 || edits > guess->edits)
		return;
	guess->best = word_string(candidate);
	guess->edits = edits - 1;
}

void
guess_among(Guess *guess, const Words *words)
{
	word_iterator iterator;

	if (!words->table)
		return;
	host_poll();
	word_start_iterate(words->table, &iterator);
	for (const Word *entry; guess->edits > 0 && (entry = word_iterate(words->table, &iterator));)
		guess_try(guess, entry->text);
}

/* Takes what the pattern has before its first "*" off both. */
static bool
take_fixed_part(Bytes *word, Bytes *pattern)
{
	for (; pattern->length > 0 && pattern->data[0] != '*'; pattern->data++, pattern->length--)
	{
		if (pattern->data[0] == '#' && text_take_while(word, is_digit).length > 0)
			continue;
		if (word->length == 0 || fold_case(word->data[0]) != fold_case(pattern->data[0]))
			return false;
		*word = text_from(*word, word->data + 1);
	}
	return true;
}

bool
word_matches(Bytes word, Bytes pattern)
{
	if (!take_fixed_part(&word, &pattern))
		return false;
	if (!text_take_char(&pattern, '*'))
		return word.length == 0;
	for (int skipped = 1; skipped <= word.length; skipped++)
	{
		host_poll_at(word.data + skipped);
		if (word_matches(text_from(word, word.data + skipped), pattern))
			return true;
	}
	return false;
}

Bytes
word_find(Bytes word, const char *patterns)
{
	Bytes list = bytes_of_string(patterns);
	Bytes pattern;

	while ((pattern = config_take_item(&list)).length > 0 && !word_matches(word, pattern))
		;
	return pattern;
}

bool
word_take_prefix(Bytes *word, const char *prefix)
{
	Bytes pattern = bytes_of_string(prefix);
	Bytes rest = *word;

	if (!take_fixed_part(&rest, &pattern) || rest.length == 0)
		return false;
	*word = rest;
	return true;
}
