#include "lang/functions/text_map.h"

void
text_map_add(TextMap *map, Bytes key, Bytes value)
{
	TextEntry entry = {key, value, map->count};

	/* The array doubles, and leaves its earlier copies behind. */
	if (eval_spend_bytes(map->eval, 2 * sizeof(entry)))
		arena_append(&map->eval->arena, map->entries, map->count, entry);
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

static int
compare_with_entry(const void *key, const void *entry, void *map)
{
	return compare_keys(map, *(const Bytes *) key, ((const TextEntry *) entry)->key);
}

bool
text_map_has(TextMap *map, Bytes key)
{
	return bsearch_arg(&key, map->entries, map->count, sizeof(TextEntry), compare_with_entry,
					   map) != NULL;
}
