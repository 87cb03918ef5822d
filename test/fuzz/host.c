/* libFuzzer as the language's host. What one input allocates is freed after it, as in the server.
 */
#include "fuzz.h"

#include <sanitizer/asan_interface.h>

#include "mb/pg_wchar.h"

/* Lies before each allocation, poisoned so that it does not hide an underflow. */
typedef struct Block
{
	struct Block *previous;
	struct Block *next;
} Block;

static Block blocks = {&blocks, &blocks};

__attribute__((no_sanitize("address"))) static void *
remember(Block *block)
{
	*block = (Block){&blocks, blocks.next};
	blocks.next->previous = block;
	blocks.next = block;
	ASAN_POISON_MEMORY_REGION(block, sizeof(Block));
	return block + 1;
}

__attribute__((no_sanitize("address"))) static Block *
forget(void *memory)
{
	Block *block = (Block *) memory - 1;

	block->previous->next = block->next;
	block->next->previous = block->previous;
	ASAN_UNPOISON_MEMORY_REGION(block, sizeof(Block));
	return block;
}

/* All of this family that is called must be here, or the linker takes PostgreSQL's too. */
void *
palloc(Size size)
{
	return remember(malloc(sizeof(Block) + size));
}

void *
palloc0(Size size)
{
	return memset(palloc(size), 0, size);
}

char *
pnstrdup(const char *in, Size size)
{
	size_t length = strnlen(in, size);

	return memcpy(palloc0(length + 1), in, length);
}

void *
repalloc(void *pointer, Size size)
{
	return remember(realloc(forget(pointer), sizeof(Block) + size));
}

void
pfree(void *pointer)
{
	free(forget(pointer));
}

__attribute__((no_sanitize("address"))) static void
free_all(void)
{
	for (Block *block = blocks.next, *next; block != &blocks; block = next)
	{
		next = block->next;
		free(block);
	}
	blocks = (Block){&blocks, &blocks};
}

void
host_poll(void)
{
}

bool
host_interrupted(void)
{
	return false;
}

void
host_corrupt_data(void)
{
	abort();
}

double
host_random(void)
{
	return 0.5;
}

bool
host_local_time(const Zone *zone, int64 seconds, struct tm *local)
{
	time_t time = seconds;

	return gmtime_r(&time, local) != NULL;
}

int
host_valid_prefix(Bytes bytes)
{
	return pg_encoding_verifymbstr(PG_UTF8, bytes.data, bytes.length);
}

int
LLVMFuzzerTestOneInput(const uint8 *data, size_t size)
{
	fuzz(bytes_between(data, data + size));
	free_all();
	return 0;
}
