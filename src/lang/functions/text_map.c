#include "lang/functions/text_map.h"

#include "lang/hash.h"

#define FIRST_CAPACITY 32

static int
compare_keys(const TextMap *map, Bytes a, Bytes b)
{
	return map->ignores_case ? bytes_compare_folded(a, b) : bytes_compare(a, b);
}

/* The key's bucket, or the empty one where it belongs. NULL once the evaluation has failed. */
static inline int *
find_bucket(const TextMap *map, Bytes key, uint32 hash)
{
	uint32 mask = 2 * map->capacity - 1;

	for (uint32 place = hash & mask; eval_spend_bytes(map->eval, key.length);
		 place = (place + 1) & mask)
	{
		int *bucket = &map->buckets[place];

		if (*bucket == 0 || (map->entries[*bucket - 1].hash == hash &&
							 compare_keys(map, map->entries[*bucket - 1].key, key) == 0))
			return bucket;
	}
	return NULL;
}

static uint32
hash_key(const TextMap *map, Bytes key)
{
	return (uint32) (map->ignores_case ? hash_folded(0, key) : hash_exactly(0, key));
}

static void
grow(TextMap *map)
{
	Arena *arena = &map->eval->arena;
	const TextEntry *old = map->entries;

	map->capacity = Max(2 * map->capacity, FIRST_CAPACITY);
	map->entries = arena_alloc(arena, map->capacity * sizeof(TextEntry));
	map->buckets = arena_zeros(arena, 2 * (size_t) map->capacity * sizeof(int));
	for (int i = 0; i < map->count; i++)
	{
		int *bucket = find_bucket(map, old[i].key, old[i].hash);

		map->entries[i] = old[i];
		if (bucket)
			*bucket = i + 1;
	}
}

void
text_map_add(TextMap *map, Bytes key, Bytes value)
{
	uint32 hash = hash_key(map, key);
	int *bucket;

	/* The arrays double, and leave their earlier copies behind. */
	if (!eval_spend_bytes(map->eval, 2 * sizeof(TextEntry)))
		return;
	if (map->count == map->capacity)
		grow(map);
	bucket = find_bucket(map, key, hash);
	if (bucket && *bucket)
		map->entries[*bucket - 1].value = value;
	else if (bucket)
	{
		map->entries[map->count++] = (TextEntry){key, value, hash};
		*bucket = map->count;
	}
}

bool
text_map_has(const TextMap *map, Bytes key)
{
	const int *bucket = map->count > 0 ? find_bucket(map, key, hash_key(map, key)) : NULL;

	return bucket && *bucket;
}

/* Once the evaluation has failed all keys are equal, which soon ends the sort. */
static int
compare_entries(const void *first, const void *second, void *argument)
{
	const TextMap *map = argument;
	Bytes a = ((const TextEntry *) first)->key;
	Bytes b = ((const TextEntry *) second)->key;

	return eval_spend_bytes(map->eval, Min(a.length, b.length)) ? compare_keys(map, a, b) : 0;
}

void
text_map_sort(TextMap *map)
{
	if (map->count > 1)
		qsort_arg(map->entries, map->count, sizeof(TextEntry), compare_entries, map);
}
