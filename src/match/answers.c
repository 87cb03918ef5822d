/*
 * The opaque code's memo leads from the job's attributes to an array over the slots. When a slot
 * makes it read one attribute more, the memo grows by that, and the array starts afresh.
 */
#include "match/answers.h"

/* An array is made once this share of the slots has been evaluated, which pays for it. */
#define SHARE_WORTH_AN_ARRAY 16

typedef struct Answer
{
	const Term *term;
	int slot_changes;
} Answer;

typedef struct Answers
{
	int evaluations;
	Answer *by_slot;
} Answers;

static void
follow_job(Probe *probe, Opaque *opaque)
{
	opaque->answers =
		unconstify(void *, memo_walk(&probe->recorder, MEMO_OPAQUE, &opaque->by_job, &probe->job));
	opaque->job_number = probe->job_number;
}

const Term *
answer_find(Probe *probe, Opaque *opaque, int slot)
{
	const Answer *answer;

	if (opaque->job_number != probe->job_number)
		follow_job(probe, opaque);
	answer = opaque->answers && opaque->answers->by_slot ? &opaque->answers->by_slot[slot] : NULL;
	if (answer && answer->term && answer->slot_changes == probe->index.slots->items[slot].changes)
		return answer->term;
	follow_job(probe, opaque);
	memo_record(&probe->recorder, MEMO_OPAQUE, &probe->job);
	return NULL;
}

void
answer_keep(Probe *probe, Opaque *opaque, int slot, const Term *answer)
{
	Arena *arena = &probe->terms.store.arena;
	Recorder *recorder = &probe->recorder;
	int slot_count = probe_slot_count(probe);
	bool keeps = answer && recorder_repeatable(recorder, MEMO_OPAQUE) && probe_has_room(probe);
	bool is_new = keeps && (!opaque->answers || recorder_has_read(recorder, MEMO_OPAQUE));
	Answers *answers = is_new ? arena_zeros(arena, sizeof(Answers)) : opaque->answers;

	memo_keep(recorder, MEMO_OPAQUE, &probe->job, is_new ? answers : NULL);
	opaque->answers = answers;
	if (!keeps || ++answers->evaluations <= slot_count / SHARE_WORTH_AN_ARRAY)
		return;
	if (!answers->by_slot)
		answers->by_slot = arena_zeros(arena, slot_count * sizeof(Answer));

	/* As a clause, each distinct answer is kept once. */
	answers->by_slot[slot] =
		(Answer){clause_for(&probe->terms, answer)->term, probe->index.slots->items[slot].changes};
}
