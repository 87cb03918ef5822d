/* A list that is sorted only as far as it is read, since most jobs take the first of thousands. */
#include "negotiate/turn.h"

static inline int
compare_keys(const Entry *a, const Entry *b)
{
	if (a->tier != b->tier)
		return a->tier - b->tier;
	if (a->pre_job_rank != b->pre_job_rank)
		return a->pre_job_rank > b->pre_job_rank ? -1 : 1;
	if (a->job_rank != b->job_rank)
		return a->job_rank > b->job_rank ? -1 : 1;
	if (a->post_job_rank != b->post_job_rank)
		return a->post_job_rank > b->post_job_rank ? -1 : 1;
	if (a->preemption != b->preemption)
		return a->preemption - b->preemption;
	if (a->preemption_rank != b->preemption_rank)
		return a->preemption_rank > b->preemption_rank ? -1 : 1;
	return 0;
}

static inline bool
comes_before(const Entry *a, const Entry *b)
{
	int order = compare_keys(a, b);

	return order != 0 ? order < 0 : a->position < b->position;
}

void
entries_begin(Entries *entries, Arena *arena, int capacity)
{
	/* Each slot is in the list at most once, so neither part can outgrow this. */
	*entries = (Entries){.front = arena_alloc(arena, capacity * sizeof(Entry)),
						 .heap = arena_alloc(arena, capacity * sizeof(Entry))};
}

static void
sift_down(Entries *entries, int place)
{
	Entry *heap = entries->heap;
	Entry sinking = heap[place];

	for (int child; (child = 2 * place + 1) < entries->heap_count; place = child)
	{
		child += child + 1 < entries->heap_count && comes_before(&heap[child + 1], &heap[child]);
		if (!comes_before(&heap[child], &sinking))
			break;
		heap[place] = heap[child];
	}
	heap[place] = sinking;
}

void
entries_add(Entries *entries, Entry entry)
{
	int place = entries->heap_count++;

	for (; entries->is_heap && place > 0 && comes_before(&entry, &entries->heap[(place - 1) / 2]);
		 place = (place - 1) / 2)
		entries->heap[place] = entries->heap[(place - 1) / 2];
	entries->heap[place] = entry;
}

/* NULL past the end. */
static Entry *
entry_at(Entries *entries, int place)
{
	for (int i = entries->heap_count / 2 - 1; !entries->is_heap && i >= 0; i--)
		sift_down(entries, i);
	entries->is_heap = true;

	if (entries->front_start + place == entries->front_end && entries->heap_count > 0)
	{
		entries->front[entries->front_end++] = entries->heap[0];
		entries->heap[0] = entries->heap[--entries->heap_count];
		sift_down(entries, 0);
	}
	place += entries->front_start;
	return place < entries->front_end ? &entries->front[place] : NULL;
}

Entry *
entries_first(Entries *entries)
{
	return entry_at(entries, 0);
}

void
entries_drop_first(Entries *entries)
{
	if (++entries->front_start == entries->front_end)
		entries->front_start = entries->front_end = 0;
}

void
entries_demote_first(Entries *entries)
{
	Entry moving = *entries_first(entries);
	Entry *next;

	for (int place = 1; (next = entry_at(entries, place)) && compare_keys(&moving, next) < 0;
		 place++)
	{
		next[-1] = *next;
		*next = moving;
	}
}
