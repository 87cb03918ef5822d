/* The state of matching one job against the slots, and the steps that share it. */
#ifndef CLASSAD_PROBE_H
#define CLASSAD_PROBE_H

#include "match/matcher.h"
#include "match/memo.h"
#include "match/slot_index.h"

/* What a slot has to pass for the job at hand: bound clauses, each with the slots that it is for.
 */
typedef struct Tests
{
	SlotSet *possible; /* NULL until they are collected */
	SharedClause *items;
	int count;
} Tests;

/* An empty ad in the job's place, to find out what opaque code gives for any job. */
typedef struct StandIn
{
	AdWatcher watcher;
	Ad ad;
	bool was_read;
} StandIn;

extern void stand_in_init(StandIn *stand_in, Bytes empty_ad);

typedef struct Probe
{
	Terms terms;
	SlotIndex index;
	Recorder recorder;
	size_t size_limit; /* for probe_has_room() */

	Ad *job;
	uint64 job_number;
	Specialiser specialiser; /* of the job; its arena is scratch until the next */
	Tests tests;
	Clause job_rank;

	Eval eval; /* for terms and for pairs */
	MemoNode *requirements_memos[2];
	MemoNode *job_rank_memo;
	StandIn stand_in;
} Probe;

static inline Arena *
probe_scratch(Probe *probe)
{
	return &probe->specialiser.eval.arena;
}

static inline int
probe_slot_count(const Probe *probe)
{
	return probe->index.slots->count;
}

/* What holds for any job assumes that MY, TARGET and the like mean the usual. */
static inline bool
job_is_odd(const Probe *probe)
{
	return probe->job->header.flags & AD_HIDES_SCOPE_NAME;
}

/* Whether there is room for what merely saves time. */
static inline bool
probe_has_room(const Probe *probe)
{
	return store_size(&probe->terms.store) < probe->size_limit;
}

/* bind.c: puts the job's attributes into a term, and columns for the slot's. */
extern const Term *bind_term(Probe *probe, const Term *term);
extern const Term *bind_job_id(Probe *probe, NameId id);

/* term_eval.c. These two return false when they are unsure. A value lasts until the next call. */

/* For any job. With NO_SLOT, each column gives its chosen entry. */
#define NO_SLOT (-1)
extern bool term_value_for_slot(Probe *probe, const Term *term, int slot, Value *value);
extern bool term_value_for_pair(Probe *probe, const Term *term, int slot, Value *value);

/* From the start, by the evaluator alone. What is no number comes back as error. */
extern bool plain_match(Probe *probe, int slot);
extern Value plain_value(Probe *probe, Side side, int slot, Formula formula, MemoNode **memo);

/*
 * sweep.c: runs a bound term down all slots at once. It leaves out those for which it would have to
 * ask the evaluator: as numbers they are NaN.
 */
extern void sweep_clause(Probe *probe, Clause *clause);
extern void sweep_numbers(Probe *probe, const Term *term, NumberUse use, double *numbers);

/* Brings what sweeps keep of a column up to date with one slot's entry. */
extern void sweep_column_changed(Probe *probe, Column *column, int slot);

/* filter.c. Sets are in scratch. */
extern SlotSet *filter_slots(Probe *probe, const SlotSet *among);
extern SlotSet *filter_by_fixed(Probe *probe, const SlotSet *among);
extern bool filter_one(Probe *probe, int slot);

#endif
