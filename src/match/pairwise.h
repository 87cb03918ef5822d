/*
 * Matches a few jobs against slots as those stream past, by the evaluator alone. For so few, that
 * costs less than it does to index a slot, and keeps none.
 */
#ifndef CLASSAD_PAIRWISE_H
#define CLASSAD_PAIRWISE_H

#include "match/matcher.h"

#define PAIRWISE_MOST_JOBS 8

typedef struct Pairwise Pairwise;

/* "best_count" is as for a Matcher, but at least 1. */
extern Pairwise *pairwise_create(Environment environment, int best_count);

/* All jobs come before the first slot, and their bytes must outlive it. */
extern void pairwise_add_job(Pairwise *pairwise, Bytes stored);

/* Once the jobs have proved costly it takes no more slots: a Matcher is quicker for the rest. */
extern bool pairwise_take_slot(Pairwise *pairwise, int64 id, Bytes stored);

/* The matches of the job at this place, together with those among the rest. It has no slot set. */
extern Matches pairwise_finish(Pairwise *pairwise, int job, const Matches *among_rest);

#endif
