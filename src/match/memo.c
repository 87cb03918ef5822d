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

static void
on_read(AdWatcher *watcher, const AdName *name, Code found)
{
	Recorder *recorder = ((SideWatcher *) watcher)->recorder;
	Read read = {.side = ((SideWatcher *) watcher)->side, .found = found};
	MemoLevel outermost = read.side == SIDE_JOB ? MEMO_JOB : MEMO_EVALUATION;

	if (!name)
	{
		recorder_spoil(recorder, outermost);
		return;
	}
	read.symbol = terms_symbol(recorder->terms, name);
	for (MemoLevel level = outermost; level <= MEMO_EVALUATION; level++)
	{
		Recording *recording = &recorder->recordings[level];
		uint64 *recorded_in = &read.symbol->recorded_in[level][read.side];

		if (recording->active && *recorded_in != recording->number)
			buffer_append(&recording->reads, bytes_between(&read, &read + 1));
		if (recording->active)
			*recorded_in = recording->number;
	}
}

void
recorder_init(Recorder *recorder, Terms *terms)
{
	*recorder = (Recorder){.terms = terms};
	for (int i = 0; i < 2; i++)
	{
		initStringInfo(&recorder->recordings[i].reads);
		recorder->watchers[i] = (SideWatcher){{on_read}, recorder, i};
	}
}

void
recorder_free(Recorder *recorder)
{
	for (int i = 0; i < 2; i++)
		pfree(recorder->recordings[i].reads.data);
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
	ads[side]->watcher = on ? &recorder->watchers[side].watcher : NULL;
}

const void *
memo_find(Recorder *recorder, MemoLevel level, MemoNode **root, Ad *const *ads)
{
	Recording *recording = &recorder->recordings[level];
	MemoNode *node = *root;

	recording->number++;
	recording->last = NULL;
	while (node && !node->answer)
	{
		node->symbol->recorded_in[level][node->side] = recording->number;
		recording->last = node;
		recording->last_found = ad_find(ads[node->side], &node->symbol->name);
		node = follow_edge(&recorder->terms->store, node, edge_bytes(recording->last_found));
	}
	if (node)
		return node->answer;

	recording->root = root;
	recording->reads.len = 0;
	recording->repeatable = true;
	set_watcher(recorder, level, ads, true);
	return NULL;
}

static void
attach(Store *store, const Recording *recording, MemoNode *branch)
{
	Edge *edge;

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
