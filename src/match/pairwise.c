#include "match/pairwise.h"

/* Indexing a slot takes about as long as this many of the evaluator's steps. */
#define STEPS_PER_SLOT 800
#define SLOTS_ON_CREDIT 128

typedef struct PairwiseJob
{
	Ad ad;
	AdBuffer buffer;
	int matches;
	Shortlist best;
} PairwiseJob;

struct Pairwise
{
	Eval eval;
	int64 spare_steps;
	int best_count;
	Arena arena;
	AdBuffer slot_buffer;
	PairwiseJob jobs[PAIRWISE_MOST_JOBS];
	int job_count;
};

Pairwise *
pairwise_create(Environment environment, int best_count)
{
	Pairwise *pairwise = palloc0(sizeof(Pairwise));

	pairwise->eval.environment = environment;
	pairwise->spare_steps = (int64) SLOTS_ON_CREDIT * STEPS_PER_SLOT;
	pairwise->best_count = best_count;
	return pairwise;
}

void
pairwise_add_job(Pairwise *pairwise, Bytes stored)
{
	PairwiseJob *job = &pairwise->jobs[pairwise->job_count++];

	ad_open(&job->ad, stored, &job->buffer);
	job->best = shortlist_of(&pairwise->arena, pairwise->best_count);
}

static Value
value_of(Pairwise *pairwise, const Scope *scope, NameId attribute)
{
	Value value = eval_attribute(&pairwise->eval, scope, attribute);

	pairwise->spare_steps -= pairwise->eval.steps;
	return value;
}

static void
match_pair(Pairwise *pairwise, PairwiseJob *job, int64 slot_id, Ad *slot)
{
	Candidate candidate = {.slot_id = slot_id};
	Scope pair[2];

	scope_pair(pair, &job->ad, slot);
	for (int side = 0; side < 2; side++)
		if (value_truth(value_of(pairwise, &pair[side], NAME_Requirements)) != TRUTH_TRUE)
			return;
	job->matches++;
	candidate.job_rank = value_rank(value_of(pairwise, &pair[0], NAME_Rank));
	if (!shortlist_may_take(&job->best, candidate.job_rank))
		return;
	candidate.slot_rank = value_rank(value_of(pairwise, &pair[1], NAME_Rank));
	shortlist_offer(&job->best, candidate);
}

bool
pairwise_take_slot(Pairwise *pairwise, int64 id, Bytes stored)
{
	Ad slot;

	if (pairwise->spare_steps < 0)
		return false;
	pairwise->spare_steps += STEPS_PER_SLOT;
	ad_open(&slot, stored, &pairwise->slot_buffer);
	slot.many_reads = true;
	for (int i = 0; i < pairwise->job_count; i++)
		match_pair(pairwise, &pairwise->jobs[i], id, &slot);
	return true;
}

Matches
pairwise_finish(Pairwise *pairwise, int job, const Matches *among_rest)
{
	Shortlist *best = &pairwise->jobs[job].best;

	for (int i = 0; i < among_rest->best_count; i++)
		shortlist_offer(best, among_rest->best[i]);
	shortlist_cut(best);
	return (Matches){.count = pairwise->jobs[job].matches + among_rest->count,
					 .best = best->items,
					 .best_count = best->count};
}
