/* Sets of slots, as bitmaps. A slot is known by its position, in the order of adding. */
#ifndef CLASSAD_SLOT_SET_H
#define CLASSAD_SLOT_SET_H

#include "lang/arena.h"

#include "port/pg_bitutils.h"

/* Bitmaps and arrays over slots are padded to whole blocks, so that loops need no remainder. */
#define SLOTS_PER_BLOCK 256
#define SLOTS_PER_WORD 64

typedef uint64 SlotSet;

static inline int
padded_count(int slot_count)
{
	return (int) TYPEALIGN(SLOTS_PER_BLOCK, slot_count);
}

static inline int
slot_set_words(int slot_count)
{
	return padded_count(slot_count) / SLOTS_PER_WORD;
}

static inline SlotSet *
slot_set_new(Arena *arena, int slot_count)
{
	return arena_zeros(arena, slot_set_words(slot_count) * sizeof(SlotSet));
}

static inline SlotSet *
slot_set_copy(Arena *arena, const SlotSet *set, int slot_count)
{
	return arena_copy(arena, set, slot_set_words(slot_count) * sizeof(SlotSet));
}

static inline void
slot_set_add(SlotSet *set, uint32 slot)
{
	set[slot / SLOTS_PER_WORD] |= UINT64CONST(1) << slot % SLOTS_PER_WORD;
}

static inline void
slot_set_remove(SlotSet *set, uint32 slot)
{
	set[slot / SLOTS_PER_WORD] &= ~(UINT64CONST(1) << slot % SLOTS_PER_WORD);
}

static inline bool
slot_set_has(const SlotSet *set, uint32 slot)
{
	return set[slot / SLOTS_PER_WORD] >> slot % SLOTS_PER_WORD & 1;
}

static inline int
slot_set_count(const SlotSet *set, int slot_count)
{
	return (int) pg_popcount((const char *) set,
							 slot_set_words(slot_count) * (int) sizeof(SlotSet));
}

static inline void
slot_set_intersect(SlotSet *set, const SlotSet *other, int slot_count)
{
	for (int i = 0; i < slot_set_words(slot_count); i++)
		set[i] &= other[i];
}

static inline void
slot_set_unite(SlotSet *set, const SlotSet *other, int slot_count)
{
	for (int i = 0; i < slot_set_words(slot_count); i++)
		set[i] |= other[i];
}

static inline void
slot_set_subtract(SlotSet *set, const SlotSet *other, int slot_count)
{
	for (int i = 0; i < slot_set_words(slot_count); i++)
		set[i] &= ~other[i];
}

static inline bool
slot_sets_meet(const SlotSet *a, const SlotSet *b, int slot_count)
{
	for (int i = 0; i < slot_set_words(slot_count); i++)
		if (a[i] & b[i])
			return true;
	return false;
}

typedef struct SlotCursor
{
	const SlotSet *set;
	int words;
	int next_word;
	uint64 bits;
} SlotCursor;

static inline SlotCursor
slot_cursor(const SlotSet *set, int slot_count)
{
	return (SlotCursor){.set = set, .words = slot_set_words(slot_count)};
}

/* The next slot, or -1. The last one may be removed from the set meanwhile. */
static inline int
slot_cursor_next(SlotCursor *cursor)
{
	int bit;

	while (cursor->bits == 0)
	{
		if (cursor->next_word == cursor->words)
			return -1;
		cursor->bits = cursor->set[cursor->next_word++];
	}
	bit = pg_rightmost_one_pos64(cursor->bits);
	cursor->bits &= cursor->bits - 1;
	return (cursor->next_word - 1) * SLOTS_PER_WORD + bit;
}

/* "slot" is an int of the caller's. */
#define foreach_slot_in(slot, set, slot_count)                                                     \
	for (SlotCursor cursor_ = slot_cursor(set, slot_count);                                        \
		 ((slot) = slot_cursor_next(&cursor_)) >= 0;)

#endif
