/*
 * Matches many jobs against many slots, with the evaluator's answers.
 *
 * Real pools repeat themselves, so each distinct piece of work is done once:
 *
 * 1. Each slot's Requirements are specialised to the slot, split at "&&", and the clauses grouped
 *    by shape (specialise.c, lift.c). The attributes that jobs read become columns (slot_index.c).
 * 2. A job that agrees with an earlier one in all that was read of it gets that answer (memo.c).
 * 3. Any other is put into the clauses of both sides, which leaves terms over columns (bind.c).
 * 4. Each such clause keeps, across jobs, the slots that it is known to pass or fail (filter.c).
 *    It learns them a column at a time where it can (sweep.c), else by slot (term_eval.c).
 *    What only the evaluator can run keeps its answers across jobs too (answers.c).
 * 5. The best of the slots that are left are picked (shortlist.c).
 *
 * A match is symmetric, so "job" and "slot" are only roles: the slots are the side that is indexed.
 * Every call must be made in the same memory context, and deleting that frees the matcher.
 */
#ifndef CLASSAD_MATCHER_H
#define CLASSAD_MATCHER_H

#include "lang/eval.h"
#include "match/shortlist.h"
#include "match/slot_set.h"

typedef struct Matcher Matcher;

typedef struct Matches
{
	const SlotSet *slots;
	int count;

	const Candidate *best; /* best first */
	int best_count;
} Matches;

typedef struct MatcherCounts
{
	int64 slots;
	int64 job_kinds;      /* jobs that had to be probed */
	int64 shared_clauses; /* of the slots' Requirements */
	int64 own_clauses;    /* set aside, because few slots have their like */
	int64 columns;
} MatcherCounts;

/* "best_count" is how many of each job's slots to rank. With 0, no Rank is evaluated. */
extern Matcher *matcher_create(Environment environment, int best_count);

/* Copies a stored ad. All slots come before the first job. */
extern void matcher_add_slot(Matcher *matcher, int64 id, Bytes stored);

/*
 * Announces a job that is to come. This is optional, but lets one pass over the slots fetch what
 * many jobs will read.
 */
extern void matcher_expect(Matcher *matcher, Bytes job);

/* How many bytes of jobs it pays to announce ahead: few, where a pass over the slots is cheap. */
#define MATCHER_LOOKAHEAD ((size_t) 64 * 1024 * 1024)
extern size_t matcher_lookahead(const Matcher *matcher);

/* Valid until the next call. */
extern const Matches *matcher_match(Matcher *matcher, Bytes job);

extern MatcherCounts matcher_counts(const Matcher *matcher);

#endif
