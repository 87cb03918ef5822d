/*
 * Explains one job's matches. The steps, one to a file:
 *
 * split.c     cuts Requirements into clauses
 * survey.c    evaluates each clause of both sides for each slot, and notes what it read of the job
 * tally.c     counts by clause
 * trial.c     tests changes to the job
 * ownership.c says which attributes may be changed
 * remedy.c    thinks of changes
 * fixes.c     picks the best, and matches again with them
 * words.c     says it in sentences
 *
 * It uses the plain evaluator: the matcher folds away the clauses that people wrote, and its index
 * does not pay for one job.
 */
#ifndef CLASSAD_SURVEY_H
#define CLASSAD_SURVEY_H

#include "lang/overlay.h"
#include "match/store.h"
#include "match/term.h"

/* A distinct clause of one side. */
typedef struct Condition
{
	Side side;
	Code code;
	AdName source; /* the attribute in which it was first seen */
	int place;     /* in survey->conditions */

	Attribute *reads; /* what it sought in the job, and the code there or NULL */
	int read_count;
	bool reads_anything; /* the list is not complete */

	struct Family *family; /* of those that differ only in literals */
	struct Tally *tally;
	int failures;
	int last_slot;
} Condition;

typedef struct Family
{
	int size;
	struct Tally *tally;
} Family;

typedef struct Outcome
{
	Condition *condition;
	Truth truth;
	const AdName *lacking; /* the attribute that made it undefined, if one did */
} Outcome;

typedef struct SurveyedSlot
{
	Bytes stored;
	const Overlay *overlay;
	Nodes bounds;      /* each "TARGET.request <= amount", which binds where it is defined */
	Outcome *outcomes; /* first the obstacles: those that are not true */
	int outcome_count;
	int obstacle_count;
} SurveyedSlot;

/* A clause as it lies in an ad. */
typedef struct Piece
{
	Code code;
	AdName source;
} Piece;

typedef struct Survey
{
	AdWatcher watcher;
	Condition *watched;

	Arena arena;
	Store store;
	StringInfoData scratch;
	Eval eval;
	Ad ads[2]; /* by Side */
	AdBuffer buffers[2];
	Scope scopes[2];

	Condition **conditions; /* the job's come first */
	int condition_count;
	int job_clause_count;
	SurveyedSlot **slots;
	int slot_count;
	int match_count;
	const SurveyedSlot *open_slot;
} Survey;

/* The job's and the slots' bytes, overlays and bounds must outlive the survey. */
extern Survey *survey_create(Environment environment, Bytes job);
extern SurveyedSlot *survey_add_slot(Survey *survey, Bytes stored, const Overlay *overlay,
									 Nodes bounds);

/* Makes this the slot that evaluations see. What was found in the one before is gone. */
extern void survey_open(Survey *survey, const SurveyedSlot *slot);

static inline Value
survey_evaluate(Survey *survey, Side side, Code code)
{
	return eval_expression(&survey->eval, &survey->scopes[side], code);
}

/* Guesses come from, and are compared on, at most this many slots. */
#define SAMPLE_SIZE 200

static inline int
sample_stride(int count, int sample_size)
{
	return 1 + count / sample_size;
}

/* As far as a sample shows. It opens slots. */
extern bool survey_some_slot_has(Survey *survey, const AdName *name);

/* Whether the job and the open slot match, and the job is within the slot's bounds. */
extern bool survey_matches(Survey *survey);

static inline AdName
survey_keep_name(Survey *survey, AdName name)
{
	if (name.id == NOT_IN_DICTIONARY)
		name.text = arena_bytes(&survey->arena, name.text);
	return name;
}

static inline Code
survey_keep_code(Survey *survey, Code code)
{
	return (Code) arena_bytes(&survey->arena, code_bytes(code)).data;
}

extern bool condition_reads(const Condition *condition, const AdName *name);

/* split.c follows references this deep. */
#define SPLIT_MOST_NESTED 32

/* Appends a Piece for each clause of the ad's Requirements. All are true if and only if that is. */
extern void split_requirements(Ad *ad, StringInfo pieces);

/* "MY.Requirements" */
extern Code requirements_reference(void);

/* The node of the name in "a" or in "b.a". NULL for any other code. */
extern Code reference_name(Code code);

#endif
