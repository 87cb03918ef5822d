#include "negotiate/trial.h"

typedef struct Saved
{
	void *at;
	Bytes before;
	PoolSlot *slot; /* instead of those */
} Saved;

int
trial_begin(Cycle *cycle)
{
	cycle->trial_depth++;
	return cycle->saved_count;
}

void
trial_save(Cycle *cycle, void *at, size_t size)
{
	Arena *arena = &cycle->trial_arena;

	if (cycle->trial_depth > 0)
		arena_append(arena, cycle->saved, cycle->saved_count,
					 ((Saved){at, arena_bytes(arena, (Bytes){at, (int) size}), NULL}));
}

void
trial_save_slot(Cycle *cycle, PoolSlot *slot)
{
	if (cycle->trial_depth == 0)
		return;
	arena_append(&cycle->trial_arena, cycle->saved, cycle->saved_count, ((Saved){.slot = slot}));
	if (slot->holdings)
		trial_save(cycle, slot->holdings, holdings_size(slot));
}

static void
undo(Cycle *cycle, int begun)
{
	const Saved *saved = cycle->saved;

	for (int i = cycle->saved_count - 1; i >= begun; i--)
		if (saved[i].at)
			memcpy(saved[i].at, saved[i].before.data, saved[i].before.length);
	for (int i = begun; i < cycle->saved_count; i++)
		if (saved[i].slot)
			slot_claims_changed(cycle, saved[i].slot);
	cycle->saved_count = begun;
}

void
trial_end(Cycle *cycle, int begun, bool keep)
{
	if (!keep)
		undo(cycle, begun);
	if (--cycle->trial_depth > 0)
		return;
	cycle->saved_count = 0;
	arena_reset(&cycle->trial_arena);
}
