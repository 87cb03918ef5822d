/* The matcher's copy of the slots. They stay packed but for those that are read again and again. */
#ifndef CLASSAD_SLOTS_H
#define CLASSAD_SLOTS_H

#include "lang/ad.h"
#include "lang/arena.h"

typedef struct Slot
{
	int64 id;
	Bytes stored;
	Ad *open;    /* with its overlay, if it has one */
	int changes; /* how often that has changed */
} Slot;

typedef struct Slots
{
	Arena arena;
	Slot *items;
	int count;
} Slots;

static inline void
slots_add(Slots *slots, int64 id, Bytes stored)
{
	Slot slot = {.id = id, .stored = arena_bytes(&slots->arena, stored)};

	arena_append(&slots->arena, slots->items, slots->count, slot);
}

/* What it unpacks is kept. */
static inline Ad *
slots_open(Slots *slots, int position)
{
	Slot *slot = &slots->items[position];

	if (!slot->open)
	{
		slot->open = arena_alloc(&slots->arena, sizeof(Ad));
		ad_open(slot->open, slot->stored, arena_zeros(&slots->arena, sizeof(AdBuffer)));
		slot->open->many_reads = true;
	}
	return slot->open;
}

#endif
