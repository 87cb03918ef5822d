/* Keeps the best few of the slots that it is offered. */
#ifndef CLASSAD_SHORTLIST_H
#define CLASSAD_SHORTLIST_H

#include <math.h>

#include "lang/arena.h"

typedef struct Candidate
{
	int64 slot_id;
	double job_rank;
	double slot_rank;
} Candidate;

typedef struct Shortlist
{
	Arena *arena;
	int wanted;
	Candidate *items;
	int count;
	int capacity;
	Candidate bar; /* once there is one, only a better slot is taken */
	bool has_bar;
} Shortlist;

static inline Shortlist
shortlist_of(Arena *arena, int wanted)
{
	return (Shortlist){.arena = arena, .wanted = wanted, .bar.job_rank = -HUGE_VAL};
}

/* By the job's Rank, then the slot's, then the lowest id. */
static inline int
compare_candidates(const Candidate *a, const Candidate *b)
{
	if (a->job_rank != b->job_rank)
		return a->job_rank > b->job_rank ? -1 : 1;
	if (a->slot_rank != b->slot_rank)
		return a->slot_rank > b->slot_rank ? -1 : 1;
	return (a->slot_id > b->slot_id) - (a->slot_id < b->slot_id);
}

/* If not, the slot's own Rank need not be evaluated. */
static inline bool
shortlist_may_take(const Shortlist *list, double job_rank)
{
	return job_rank >= list->bar.job_rank;
}

extern void shortlist_add(Shortlist *list, Candidate candidate);

static inline void
shortlist_offer(Shortlist *list, Candidate candidate)
{
	if (!list->has_bar || compare_candidates(&candidate, &list->bar) < 0)
		shortlist_add(list, candidate);
}

/* Leaves at most the wanted items, best first. */
extern void shortlist_cut(Shortlist *list);

#endif
