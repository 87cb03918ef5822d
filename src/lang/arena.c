#include "lang/arena.h"

#define FIRST_BLOCK_SIZE 4096
#define LARGEST_BLOCK_SIZE ((size_t) 1024 * 1024)

typedef struct ArenaBlock
{
	struct ArenaBlock *older;
	size_t size;
	char data[];
} ArenaBlock;

static void
use_block(Arena *arena, ArenaBlock *block)
{
	arena->newest = block;
	arena->free = block ? block->data : NULL;
	arena->room = block ? block->size : 0;
}

void
arena_grow(Arena *arena, size_t size)
{
	size_t usual = Min(Max(arena->size, FIRST_BLOCK_SIZE), LARGEST_BLOCK_SIZE);
	ArenaBlock *block;

	size = Max(size, usual);
	block = palloc(sizeof(ArenaBlock) + size);
	block->older = arena->newest;
	block->size = size;
	arena->size += size;
	use_block(arena, block);
}

static void
shrink_to(Arena *arena, size_t size)
{
	ArenaBlock *block = arena->newest;

	while (block && arena->size > size)
	{
		ArenaBlock *older = block->older;

		arena->size -= block->size;
		pfree(block);
		block = older;
	}
	use_block(arena, block);
}

void
arena_reset(Arena *arena)
{
	shrink_to(arena, FIRST_BLOCK_SIZE);
}

void
arena_free(Arena *arena)
{
	shrink_to(arena, 0);
}
