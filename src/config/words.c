#include "config/words.h"

#include "common/hashfn.h"

#include "config/config.h"

typedef struct Word
{
	Bytes text;
	const void *meaning;
	char status;
} Word;

static uint32
hash_folded(Bytes name)
{
	uint32 hash = 0;

	for (int i = 0; i < name.length; i++)
		hash = (hash ^ fold_case(name.data[i])) * 16777619;
	return murmurhash32(hash);
}

#define SH_PREFIX word
#define SH_KEY_TYPE Bytes
#define SH_KEY text
#define SH_ELEMENT_TYPE Word
#define SH_EQUAL(table, a, b) bytes_equal_folded(a, b)
#define SH_HASH_KEY(table, key) hash_folded(key)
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

void
words_visit(const Words *words, void (*visit)(void *context, Bytes word), void *context)
{
	word_iterator iterator;

	if (!words->table)
		return;
	host_poll();
	word_start_iterate(words->table, &iterator);
	for (const Word *entry; (entry = word_iterate(words->table, &iterator));)
		visit(context, entry->text);
}
