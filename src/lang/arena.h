/* Quick allocation of many small things that are freed together. A zeroed Arena is empty. */
#ifndef CLASSAD_ARENA_H
#define CLASSAD_ARENA_H

#include "lang/base.h"

typedef struct Arena
{
	struct ArenaBlock *newest;
	char *free;
	size_t room;
	size_t size; /* of all blocks */
} Arena;

extern void arena_grow(Arena *arena, size_t size);

/* Forgets everything, but keeps one small block for what comes next. */
extern void arena_reset(Arena *arena);
extern void arena_free(Arena *arena);

static inline void *
arena_alloc(Arena *arena, size_t size)
{
	size = MAXALIGN(size);
	if (unlikely(size >= arena->room))
		arena_grow(arena, size);
	arena->free += size;
	arena->room -= size;
	return arena->free - size;
}

static inline void *
arena_zeros(Arena *arena, size_t size)
{
	return memset(arena_alloc(arena, size), 0, size);
}

static inline void *
arena_copy(Arena *arena, const void *data, size_t size)
{
	return memcpy(arena_alloc(arena, size), data, size);
}

/* Room for one more in an array that has only ever grown this way. Returns the array. */
static inline void *
arena_extend(Arena *arena, void *array, size_t count, size_t item_size)
{
	if (count == 0)
		return arena_alloc(arena, item_size);
	if ((count & (count - 1)) != 0)
		return array;
	return memcpy(arena_alloc(arena, 2 * count * item_size), array, count * item_size);
}

#define arena_append(arena, array, count, item)                                                    \
	((array) = arena_extend(arena, array, count, sizeof(__typeof__(*(array)))),                    \
	 (array)[(count)++] = (item))

static inline Bytes
arena_bytes(Arena *arena, Bytes bytes)
{
	return (Bytes){arena_copy(arena, bytes.data, bytes.length), bytes.length};
}

static inline Bytes
arena_folded(Arena *arena, Bytes bytes)
{
	return bytes_folded_into(arena_alloc(arena, bytes.length), bytes);
}

#endif
