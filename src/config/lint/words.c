#include "config/lint/words.h"

#include "config/config.h"

#define MAX_GUESSED_LENGTH 64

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

/* Letters added, dropped, changed or swapped with the next. Stops counting once past "most". */
static int
count_edits(Bytes a, Bytes b, int most)
{
	int fewest = most + 1;

	while (a.length > 0 && b.length > 0 && fold_case(a.data[0]) == fold_case(b.data[0]))
	{
		a = text_from(a, a.data + 1);
		b = text_from(b, b.data + 1);
	}
	if (a.length == 0 || b.length == 0)
		return a.length + b.length;
	if (most == 0 || abs(a.length - b.length) > most)
		return fewest;

	bool swapped = a.length > 1 && b.length > 1 && fold_case(a.data[0]) == fold_case(b.data[1]) &&
				   fold_case(a.data[1]) == fold_case(b.data[0]);
	static const int skips[][2] = {{1, 0}, {0, 1}, {1, 1}, {2, 2}};

	for (int i = 0; i < 3 + swapped; i++)
	{
		int edits = 1 + count_edits(text_from(a, a.data + skips[i][0]),
									text_from(b, b.data + skips[i][1]), most - 1);

		fewest = Min(fewest, edits);
	}
	return fewest;
}

Guess
guess_for(Bytes word)
{
	int edits = (word.length >= 4) + (word.length >= 11) + (word.length >= 20);

	return (Guess){.word = word, .edits = word.length <= MAX_GUESSED_LENGTH ? edits : 0};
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
