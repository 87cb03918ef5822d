#include "match/store.h"

#include "common/hashfn.h"

#define FIRST_CAPACITY 256

typedef struct Key
{
	const void *owner;
	Bytes bytes;
} Key;

typedef struct Entry
{
	Key key;
	void *value;
	uint32 hash;
	char status;
} Entry;

static inline uint32
hash_key(Key key)
{
	return hash_bytes((const unsigned char *) key.bytes.data, key.bytes.length) ^
		   murmurhash32((uint32) (uintptr_t) key.owner);
}

#define SH_PREFIX entries
#define SH_ELEMENT_TYPE Entry
#define SH_KEY_TYPE Key
#define SH_KEY key
#define SH_HASH_KEY(table, key) hash_key(key)
#define SH_EQUAL(table, a, b) ((a).owner == (b).owner && bytes_equal((a).bytes, (b).bytes))
#define SH_STORE_HASH
#define SH_GET_HASH(table, entry) (entry)->hash
#define SH_RAW_ALLOCATOR palloc0
#define SH_SCOPE static inline pg_attribute_unused()
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

void
store_init(Store *store)
{
	*store = (Store){.entries = entries_create(FIRST_CAPACITY, NULL)};
}

void
store_free(Store *store)
{
	arena_free(&store->arena);
	entries_destroy(store->entries);
}

size_t
store_size(const Store *store)
{
	return store->arena.size + store->entries->size * sizeof(Entry);
}

void **
store_place(Store *store, const void *owner, Bytes key)
{
	bool found;
	Entry *entry = entries_insert(store->entries, (Key){owner, key}, &found);

	if (!found)
	{
		entry->key.bytes = arena_bytes(&store->arena, key);
		entry->value = NULL;
	}
	return &entry->value;
}

void *
store_find(Store *store, const void *owner, Bytes key)
{
	Entry *entry = entries_lookup(store->entries, (Key){owner, key});

	return entry ? entry->value : NULL;
}
