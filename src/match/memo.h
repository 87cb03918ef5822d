/*
 * Remembers an answer by what was read of the ads to get it.
 *
 * A memo is a trie: a node names an attribute, and its edges are the code that was found there, or
 * its absence. Ads that lead to a leaf agree in all that mattered, whatever else they hold. No
 * fixed list of names would do: real slots mention GlobalJobId in a branch that only the job rules
 * out.
 */
#ifndef CLASSAD_MEMO_H
#define CLASSAD_MEMO_H

#include "match/missed.h"
#include "match/term.h"

/* A recording may take place within one of an earlier level. Only the last reads the slot. */
typedef enum MemoLevel
{
	MEMO_JOB,
	MEMO_OPAQUE,
	MEMO_EVALUATION
} MemoLevel;

typedef struct Read
{
	Symbol *symbol;
	Side side;
	Code found;
} Read;

typedef struct Recording
{
	uint64 number;
	bool active;
	bool repeatable;

	/* Where the walk left the trie: at its root, or else after this node, for lack of this edge. */
	MemoNode **root;
	MemoNode *last;
	Code last_found;
	MemoNode *leaf; /* if it reached one instead */

	StringInfoData reads; /* of Read, beyond those of the walk */
} Recording;

typedef struct Recorder Recorder;

typedef struct SideWatcher
{
	AdWatcher watcher;
	Recorder *recorder;
	Side side;
	Ad *ad;
} SideWatcher;

struct Recorder
{
	Terms *terms;
	Recording recordings[MEMO_LEVELS];
	SideWatcher watchers[2];
	Missed *missed;
	Symbol missed_names; /* is read like an attribute of the job, for missed_names_in() */
	const Ad *scanned_job;
	Code missed_in_job;
};

/* "missed" may be NULL if nothing is recorded but at MEMO_JOB. */
extern void recorder_init(Recorder *recorder, Terms *terms, Missed *missed);
extern void recorder_free(Recorder *recorder);

/*
 * The answer for these ads, by side; before MEMO_EVALUATION there is only the job. If it is NULL,
 * work the answer out and hand it to memo_keep(): the reads in between are recorded.
 */
extern const void *memo_find(Recorder *recorder, MemoLevel level, MemoNode **root, Ad *const *ads);

/* Its two halves. After a walk that found an answer, memo_keep() replaces that with a branch. */
extern const void *memo_walk(Recorder *recorder, MemoLevel level, MemoNode **root, Ad *const *ads);
extern void memo_record(Recorder *recorder, MemoLevel level, Ad *const *ads);

/* Whether anything has been read that the walk did not read. */
static inline bool
recorder_has_read(const Recorder *recorder, MemoLevel level)
{
	return recorder->recordings[level].reads.len > 0;
}

/* Whether the answer that is being worked out follows from what was read. */
static inline bool
recorder_repeatable(const Recorder *recorder, MemoLevel level)
{
	return recorder->recordings[level].repeatable;
}

extern int64 recorder_bytes_read(const Recorder *recorder, MemoLevel level);

/* Ends the recording. An answer that is not repeatable or not worth keeping is given as NULL. */
extern void memo_keep(Recorder *recorder, MemoLevel level, Ad *const *ads, const void *answer);

/* Something besides attributes went into the answers that are being worked out. */
extern void recorder_spoil(Recorder *recorder, MemoLevel outermost);

#endif
