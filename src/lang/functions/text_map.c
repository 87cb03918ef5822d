#include "lang/functions/text_map.h"

#define FIRST_CAPACITY 16

void
text_map_add(TextMap *map, Bytes key, Bytes value)
{
	if (map->count == map->capacity)
	{
		int capacity = Max(FIRST_CAPACITY, 2 * map->capacity);
		size_t size = capacity * sizeof(TextEntry);
		TextEntry *entries;

		if (!eval_spend_bytes(map->eval, (int64) size))
			return;
		entries = arena_alloc(&map->eval->arena, size);
		if (map->count > 0)
			memcpy(entries, map->entries, map->count * sizeof(TextEntry));
		map->entries = entries;
		map->capacity = capacity;
	}
	map->entries[map->count] = (TextEntry){key, value, map->count};
	map->count++;
}

/* Once the evaluation has failed all keys are equal, which soon ends a sort or a search. */
static int
compare_keys(const TextMap *map, Bytes a, Bytes b)
{
	if (!eval_spend_bytes(map->eval, Min(a.length, b.length)))
		return 0;
	return map->ignores_case ? bytes_compare_folded(a, b) : bytes_compare(a, b);
}

static int
compare_entries(const void *first, const void *second, void *argument)
{
	const TextMap *map = argument;
	const TextEntry *a = first;
	const TextEntry *b = second;
	int order = compare_keys(map, a->key, b->key);

	return order != 0 || map->eval->failure != FAILURE_NONE ? order : a->arrival - b->arrival;
}

void
text_map_sort(TextMap *map)
{
	int last = 0;

	if (map->count == 0)
		return;
	qsort_arg(map->entries, map->count, sizeof(TextEntry), compare_entries, map);
	for (int i = 1; i < map->count; i++)
	{
		if (compare_keys(map, map->entries[last].key, map->entries[i].key) == 0)
			map->entries[last].value = map->entries[i].value;
		else
			map->entries[++last] = map->entries[i];
	}
	map->count = last + 1;
}

bool
text_map_has(TextMap *map, Bytes key)
{
	for (int low = 0, high = map->count; low < high;)
	{
		int middle = (low + high) / 2;
		int order = compare_keys(map, key, map->entries[middle].key);

		if (order == 0)
			return true;
		if (order < 0)
			high = middle;
		else
			low = middle + 1;
	}
	return false;
}
