#include "match/memo.h"

typedef struct Edge
{
	Bytes found;
	MemoNode *node;
} Edge;

struct MemoNode
{
	const void *answer; /* of a leaf */
	Symbol *symbol;
	Side side;
	Edge first; /* most nodes have no other; the rest are in the store */
	const Edge *latest;
};

void
recorder_spoil(Recorder *recorder, MemoLevel outermost)
{
	for (MemoLevel level = outermost; level <= MEMO_EVALUATION; level++)
		recorder->recordings[level].repeatable = false;
}

static bool
needs_recording(const Recorder *recorder, MemoLevel level, const Read *read)
{
	const Recording *recording = &recorder->recordings[level];

	return recording->active && read->symbol->recorded_in[level][read->side] != recording->number;
}

/* The job is scanned once: all that is missed while it is at hand is something that it lacks. */
static Code
read_missed_names(Recorder *recorder, Ad *job)
{
	const struct Overlay *overlay = job->overlay; /* not cached: a cycle edits it */

	if (recorder->scanned_job != job)
	{
		recorder->scanned_job = job;
		recorder->missed_in_job = missed_names_in(recorder->missed, job);
	}
	return missed_names_with(recorder->missed, recorder->missed_in_job, overlay);
}

static void
record(Recorder *recorder, MemoLevel outermost, Read read, Ad *missed_in)
{
	for (MemoLevel level = outermost; level <= MEMO_EVALUATION; level++)
	{
		if (!needs_recording(recorder, level, &read))
			continue;
		if (missed_in)
			read.found = read_missed_names(recorder, missed_in);
		missed_in = NULL;
		buffer_append(&recorder->recordings[level].reads, bytes_between(&read, &read + 1));
		read.symbol->recorded_in[level][read.side] = recorder->recordings[level].number;
	}
}

static bool
is_evaluating(const Recorder *recorder)
{
	return recorder->recordings[MEMO_OPAQUE].active || recorder->recordings[MEMO_EVALUATION].active;
}

static void
on_read(AdWatcher *watcher, const AdName *name, Code found)
{
	Recorder *recorder = ((SideWatcher *) watcher)->recorder;
	Side side = ((SideWatcher *) watcher)->side;
	MemoLevel outermost = side == SIDE_JOB ? MEMO_JOB : MEMO_EVALUATION;
	Read read = {&recorder->missed_names, side, found};

	if (!name)
		recorder_spoil(recorder, outermost);
	else if (name == &recorder->missed_names.name)
		record(recorder, outermost, read, NULL);
	else if (side == SIDE_JOB && !found && name->id == NOT_IN_DICTIONARY && is_evaluating(recorder))
	{
		if (missed_add(recorder->missed, name->text))
			record(recorder, outermost, read, ((SideWatcher *) watcher)->ad);
		else
			recorder_spoil(recorder, outermost);
	}
	else
		record(recorder, outermost, (Read){terms_symbol(recorder->terms, name), side, found}, NULL);
}

static inline Code
read_symbol(Recorder *recorder, Ad *ad, const Symbol *symbol)
{
	Code found;

	if (likely(symbol != &recorder->missed_names))
		return ad_find(ad, &symbol->name);
	found = read_missed_names(recorder, ad);
	if (ad->watcher)
		ad->watcher->on_read(ad->watcher, &symbol->name, found);
	return found;
}

void
recorder_init(Recorder *recorder, Terms *terms, Missed *missed)
{
	*recorder =
		(Recorder){.terms = terms, .missed = missed, .missed_names.name.id = NOT_IN_DICTIONARY};
	for (int level = 0; level < MEMO_LEVELS; level++)
		initStringInfo(&recorder->recordings[level].reads);
	for (Side side = SIDE_JOB; side <= SIDE_SLOT; side++)
		recorder->watchers[side] = (SideWatcher){{on_read}, recorder, side, NULL};
}

void
recorder_free(Recorder *recorder)
{
	for (int level = 0; level < MEMO_LEVELS; level++)
		pfree(recorder->recordings[level].reads.data);
}

static inline Bytes
edge_bytes(Code found)
{
	return found ? code_bytes(found) : BYTES("");
}

int64
recorder_bytes_read(const Recorder *recorder, MemoLevel level)
{
	const Recording *recording = &recorder->recordings[level];
	const Read *reads = (const Read *) recording->reads.data;
	int64 bytes = recording->last ? edge_bytes(recording->last_found).length : 0;

	for (size_t i = 0; i < recording->reads.len / sizeof(Read); i++)
		bytes += edge_bytes(reads[i].found).length;
	return bytes;
}

/* Neighbouring jobs are mostly alike, so the latest edge is tried before any hashing. */
static inline MemoNode *
follow_edge(Store *store, MemoNode *node, Bytes found)
{
	const Edge *edge = node->latest;

	if (bytes_equal(edge->found, found))
		return edge->node;
	edge = bytes_equal(node->first.found, found) ? &node->first : store_find(store, node, found);
	if (!edge)
		return NULL;
	node->latest = edge;
	return edge->node;
}

/* The job is watched for as long as its own recording lasts. */
static void
set_watcher(Recorder *recorder, MemoLevel level, Ad *const *ads, bool on)
{
	Side side = level == MEMO_JOB ? SIDE_JOB : SIDE_SLOT;

	recorder->recordings[level].active = on;
	if (level == MEMO_OPAQUE)
		return;
	recorder->watchers[side].ad = ads[side];
	ads[side]->watcher = on ? &recorder->watchers[side].watcher : NULL;
}

const void *
memo_walk(Recorder *recorder, MemoLevel level, MemoNode **root, Ad *const *ads)
{
	Recording *recording = &recorder->recordings[level];
	MemoNode *node = *root;

	if (level == MEMO_JOB)
		recorder->scanned_job = NULL;
	recording->number++;
	recording->last = NULL;
	while (node && !node->answer)
	{
		node->symbol->recorded_in[level][node->side] = recording->number;
		recording->last = node;
		recording->last_found = read_symbol(recorder, ads[node->side], node->symbol);
		node = follow_edge(&recorder->terms->store, node, edge_bytes(recording->last_found));
	}
	recording->root = root;
	recording->leaf = node;
	return node ? node->answer : NULL;
}

void
memo_record(Recorder *recorder, MemoLevel level, Ad *const *ads)
{
	recorder->recordings[level].reads.len = 0;
	recorder->recordings[level].repeatable = true;
	set_watcher(recorder, level, ads, true);
}

const void *
memo_find(Recorder *recorder, MemoLevel level, MemoNode **root, Ad *const *ads)
{
	const void *answer = memo_walk(recorder, level, root, ads);

	if (!answer)
		memo_record(recorder, level, ads);
	return answer;
}

static void
attach(Store *store, const Recording *recording, MemoNode *branch)
{
	Edge *edge;

	if (recording->leaf)
	{
		*recording->leaf = *branch;
		return;
	}
	if (!recording->last)
	{
		*recording->root = branch;
		return;
	}
	edge = arena_alloc(&store->arena, sizeof(Edge));
	*edge = (Edge){arena_bytes(&store->arena, edge_bytes(recording->last_found)), branch};
	*store_place(store, recording->last, edge->found) = edge;
	recording->last->latest = edge;
}

void
memo_keep(Recorder *recorder, MemoLevel level, Ad *const *ads, const void *answer)
{
	Recording *recording = &recorder->recordings[level];
	Store *store = &recorder->terms->store;
	const Read *reads = (const Read *) recording->reads.data;
	int count = recording->reads.len / (int) sizeof(Read);
	MemoNode *branch;

	set_watcher(recorder, level, ads, false);
	if (!answer)
		return;
	branch = arena_zeros(&store->arena, (count + 1) * sizeof(MemoNode));
	for (int i = 0; i < count; i++)
		branch[i] = (MemoNode){
			.symbol = reads[i].symbol,
			.side = reads[i].side,
			.first = {arena_bytes(&store->arena, edge_bytes(reads[i].found)), &branch[i + 1]},
			.latest = &branch[i].first};
	branch[count].answer = answer;
	attach(store, recording, branch);
}
