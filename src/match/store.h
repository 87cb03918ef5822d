/* Where the matcher keeps all that it works out, and finds it again. It is freed as a whole. */
#ifndef CLASSAD_STORE_H
#define CLASSAD_STORE_H

#include "lang/arena.h"

typedef struct Store
{
	Arena arena;
	struct entries_hash *entries;
} Store;

extern void store_init(Store *store);
extern void store_free(Store *store);
extern size_t store_size(const Store *store);

/*
 * The place for what the owner keeps under this key. It holds NULL at first, and is valid until the
 * next look-up. Any address serves as an owner: it only keeps apart the keys of different users.
 */
extern void **store_place(Store *store, const void *owner, Bytes key);

/* The same without making a place. */
extern void *store_find(Store *store, const void *owner, Bytes key);

#endif
