/*
 * Loads the inner rows into a matcher, and asks it for each outer row.
 *
 * Outer rows pass through a spool, so that the matcher hears of many before it indexes the slots.
 * If the inner rows and their index outgrow classad.join_mem they are taken a batch at a time; the
 * spool then keeps all outer rows, and is read again for each batch.
 */
#include "pg/join.h"

#include "commands/explain.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/datum.h"
#include "utils/memutils.h"
#include "utils/ruleutils.h"
#include "utils/tuplestore.h"

#include "match/matcher.h"
#include "pg/compat.h"
#include "pg/datum.h"
#include "pg/module.h"

/*
 * The index is built only when a batch is complete, so room is left for it: at first as much as the
 * rows take, and then the share that it took in the batch before.
 */
#define FIRST_GROWTH 2.0
#define MOST_GROWTH 16.0

/* What a spooled row takes beyond its ad, roughly. */
#define ROW_OVERHEAD 128

typedef struct Batch
{
	Matcher *matcher;
	Arena arena;
	NullableDatum **rows; /* by slot: the kept columns */
	int row_count;
	bool is_last;
	bool is_indexed;
	double loaded_size;
	int number;
} Batch;

typedef struct Spool
{
	Tuplestorestate *rows;
	TupleTableSlot *slot;
	int64 written;
	int64 read;
	bool complete;
	StringInfoData joined; /* with several batches, a byte for each row */
} Spool;

typedef struct JoinRun
{
	CustomScanState scan;
	JoinType type;
	PlanState *outer;
	PlanState *inner;
	ExprState *outer_ad;
	ExprState *inner_ad;
	ExprState *conditions;
	int outer_width; /* in columns */
	int *kept;       /* the places in the scan tuple of the inner columns that are read later */
	int kept_count;

	MemoryContext batch_memory;
	Batch batch;
	double growth; /* of a batch's memory, by its index */
	Spool spool;

	bool has_outer_row;
	bool row_joined;
	SlotCursor partners;

	MatcherCounts counts; /* of finished batches */
	int64 batch_count;
} JoinRun;

static CustomScan *
plan_of(const JoinRun *run)
{
	return (CustomScan *) run->scan.ss.ps.plan;
}

static FuncExpr *
match_call(const JoinRun *run)
{
	return list_nth(plan_of(run)->custom_exprs, JOIN_MATCH);
}

static List *
conditions_of(const JoinRun *run)
{
	return list_nth(plan_of(run)->custom_exprs, JOIN_CONDITIONS);
}

static TupleTableSlot *
scan_tuple(const JoinRun *run)
{
	return run->scan.ss.ss_ScanTupleSlot;
}

static void
load_columns(JoinRun *run, TupleTableSlot *from, int first)
{
	TupleTableSlot *to = scan_tuple(run);

	slot_getallattrs(from);
	memcpy(to->tts_values + first, from->tts_values, from->tts_nvalid * sizeof(Datum));
	memcpy(to->tts_isnull + first, from->tts_isnull, from->tts_nvalid * sizeof(bool));
}

/* Its data is NULL for NULL, and else lasts until the next ad is evaluated. */
static Bytes
evaluate_ad(JoinRun *run, ExprState *ad)
{
	ExprContext *context = run->scan.ss.ps.ps_ExprContext;
	MemoryContext before;
	Bytes stored = {0};
	bool is_null;
	Datum datum;

	ResetExprContext(context);
	before = MemoryContextSwitchTo(context->ecxt_per_tuple_memory);
	datum = ExecEvalExpr(ad, context, &is_null);
	if (!is_null)
		stored = datum_stored(datum);
	MemoryContextSwitchTo(before);
	return stored;
}

/* The inner side */

static void
add_inner_row(JoinRun *run, Bytes ad)
{
	MemoryContext before = MemoryContextSwitchTo(run->batch_memory);
	Batch *batch = &run->batch;
	TupleTableSlot *tuple = scan_tuple(run);
	NullableDatum *row = arena_alloc(&batch->arena, run->kept_count * sizeof(NullableDatum));

	for (int i = 0; i < run->kept_count; i++)
	{
		int place = run->kept[i];
		Form_pg_attribute column = TupleDescAttr(tuple->tts_tupleDescriptor, place);

		row[i].isnull = tuple->tts_isnull[place];
		row[i].value = row[i].isnull
						   ? 0
						   : datumCopy(tuple->tts_values[place], column->attbyval, column->attlen);
	}
	matcher_add_slot(batch->matcher, batch->row_count, ad);
	arena_append(&batch->arena, batch->rows, batch->row_count, row);
	MemoryContextSwitchTo(before);
}

static MatcherCounts
total_counts(const JoinRun *run)
{
	MatcherCounts total = run->counts;
	MatcherCounts batch =
		run->batch.matcher ? matcher_counts(run->batch.matcher) : (MatcherCounts){0};

	total.slots += batch.slots;
	total.job_kinds += batch.job_kinds;
	total.shared_clauses += batch.shared_clauses;
	total.own_clauses += batch.own_clauses;
	total.columns = Max(total.columns, batch.columns);
	return total;
}

static void
drop_batch(JoinRun *run)
{
	run->counts = total_counts(run);
	run->batch = (Batch){0};
	MemoryContextReset(run->batch_memory);
}

static double
batch_size(const JoinRun *run)
{
	return (double) MemoryContextMemAllocated(run->batch_memory, true);
}

static void
load_batch(JoinRun *run)
{
	int number = run->batch.number + 1;
	MemoryContext before;

	drop_batch(run);
	run->batch.number = number;
	run->batch_count++;
	before = MemoryContextSwitchTo(run->batch_memory);
	run->batch.matcher = matcher_create(session_environment(), 0);
	MemoryContextSwitchTo(before);

	do
	{
		TupleTableSlot *row = ExecProcNode(run->inner);
		Bytes ad;

		run->batch.is_last = TupIsNull(row);
		if (run->batch.is_last)
			return;
		load_columns(run, row, run->outer_width);
		ad = evaluate_ad(run, run->inner_ad);
		if (ad.data)
			add_inner_row(run, ad);
		run->batch.loaded_size = batch_size(run);
	} while (run->batch.loaded_size * run->growth < join_memory_kb * 1024.0);
}

static SlotCursor
find_partners(JoinRun *run, Bytes ad)
{
	MemoryContext before = MemoryContextSwitchTo(run->batch_memory);
	Batch *batch = &run->batch;
	const Matches *matches = matcher_match(batch->matcher, ad);

	MemoryContextSwitchTo(before);
	if (!batch->is_indexed && !batch->is_last)
		run->growth = Min(batch_size(run) / batch->loaded_size, MOST_GROWTH);
	batch->is_indexed = true;
	return slot_cursor(matches->slots, batch->row_count);
}

static bool
has_one_batch(const JoinRun *run)
{
	return run->batch.number == 1 && run->batch.is_last;
}

static void
load_inner_columns(JoinRun *run, const NullableDatum *row)
{
	TupleTableSlot *tuple = scan_tuple(run);

	for (int i = 0; i < run->kept_count; i++)
	{
		tuple->tts_values[run->kept[i]] = row ? row[i].value : 0;
		tuple->tts_isnull[run->kept[i]] = !row || row[i].isnull;
	}
}

/* The outer side */

static void
clear_spool(Spool *spool)
{
	ExecClearTuple(spool->slot);
	tuplestore_clear(spool->rows);
	spool->written = spool->read = 0;
	spool->joined.len = 0;
}

static void
fill_spool(JoinRun *run)
{
	Spool *spool = &run->spool;

	if (has_one_batch(run))
		clear_spool(spool);
	for (size_t size = 0; size < MATCHER_LOOKAHEAD / 2 && !spool->complete;)
	{
		TupleTableSlot *row = ExecProcNode(run->outer);
		MemoryContext before;
		Bytes ad;

		spool->complete = TupIsNull(row);
		if (spool->complete)
			return;
		load_columns(run, row, 0);
		ad = evaluate_ad(run, run->outer_ad);
		before = MemoryContextSwitchTo(run->batch_memory);
		if (ad.data)
			matcher_expect(run->batch.matcher, ad);
		MemoryContextSwitchTo(before);

		tuplestore_puttupleslot(spool->rows, row);
		*buffer_extend(&spool->joined, 1) = false;
		spool->written++;
		size += ad.length + ROW_OVERHEAD;
	}
}

static bool
read_spool(JoinRun *run)
{
	Spool *spool = &run->spool;

	while (spool->read == spool->written)
	{
		if (!spool->complete)
			fill_spool(run);
		else if (run->batch.is_last || spool->written == 0)
			return false;
		else
		{
			load_batch(run);
			tuplestore_rescan(spool->rows);
			spool->read = 0;
		}
	}
	tuplestore_gettupleslot(spool->rows, true, false, spool->slot);
	run->row_joined = spool->joined.data[spool->read++];
	return true;
}

static bool
wants_every_partner(const JoinRun *run)
{
	return run->type == JOIN_INNER || run->type == JOIN_LEFT;
}

static bool
next_outer_row(JoinRun *run)
{
	Bytes ad;

	if (!run->batch.matcher)
		load_batch(run);
	if (!read_spool(run))
		return false;
	load_columns(run, run->spool.slot, 0);
	run->partners = slot_cursor(NULL, 0);
	if (run->row_joined && !wants_every_partner(run))
		return true;

	ad = evaluate_ad(run, run->outer_ad);
	if (ad.data)
		run->partners = find_partners(run, ad);
	return true;
}

/* The join */

static bool
next_partner(JoinRun *run)
{
	ExprContext *context = run->scan.ss.ps.ps_ExprContext;

	for (int slot; (slot = slot_cursor_next(&run->partners)) >= 0;)
	{
		CHECK_FOR_INTERRUPTS();
		load_inner_columns(run, run->batch.rows[slot]);
		ResetExprContext(context);
		if (ExecQual(run->conditions, context))
		{
			run->spool.joined.data[run->spool.read - 1] = run->row_joined = true;
			return true;
		}
	}
	return false;
}

/* Puts the next joined row in the scan tuple. */
static bool
next_row(JoinRun *run)
{
	for (;;)
	{
		CHECK_FOR_INTERRUPTS();
		if (!run->has_outer_row && !next_outer_row(run))
			return false;
		run->has_outer_row = next_partner(run);
		if (run->has_outer_row && run->type != JOIN_ANTI)
		{
			run->has_outer_row = wants_every_partner(run);
			return true;
		}
		run->has_outer_row = false;
		if (!run->row_joined && run->batch.is_last && IS_OUTER_JOIN(run->type))
		{
			load_inner_columns(run, NULL);
			return true;
		}
	}
}

/* Not through ExecScan(): as under any other join, the children see to EvalPlanQual. */
static TupleTableSlot *
join_exec(CustomScanState *node)
{
	JoinRun *run = (JoinRun *) node;
	PlanState *state = &node->ss.ps;

	while (next_row(run))
	{
		if (ExecQual(state->qual, state->ps_ExprContext))
			return ExecProject(state->ps_ProjInfo);
		InstrCountFiltered1(node, 1);
	}
	return NULL;
}

static void
find_kept_columns(JoinRun *run)
{
	Plan *plan = &plan_of(run)->scan.plan;
	int width = scan_tuple(run)->tts_tupleDescriptor->natts;
	Bitmapset *used = NULL;

	pull_varattnos((Node *) list_make3(plan->targetlist, plan->qual, conditions_of(run)), INDEX_VAR,
				   &used);
	run->kept = palloc(width * sizeof(int));
	for (int place = run->outer_width; place < width; place++)
		if (bms_is_member(place + 1 - FirstLowInvalidHeapAttributeNumber, used))
			run->kept[run->kept_count++] = place;
}

static void
join_begin(CustomScanState *node, EState *estate, int flags)
{
	JoinRun *run = (JoinRun *) node;
	PlanState *state = &node->ss.ps;
	List *children = plan_of(run)->custom_plans;

	run->type = intVal(linitial(plan_of(run)->custom_private));
	run->outer = ExecInitNode(linitial(children), estate, flags);
	run->inner = ExecInitNode(lsecond(children), estate, flags & ~EXEC_FLAG_REWIND);
	node->custom_ps = list_make2(run->outer, run->inner);
	run->outer_width = ExecGetResultType(run->outer)->natts;
	find_kept_columns(run);

	run->outer_ad = ExecInitExpr(linitial(match_call(run)->args), state);
	run->inner_ad = ExecInitExpr(lsecond(match_call(run)->args), state);
	run->conditions = ExecInitQual(conditions_of(run), state);
	if (!state->ps_ProjInfo)
	{
		ExecInitResultSlot(state, &TTSOpsVirtual);
		ExecAssignProjectionInfo(state, scan_tuple(run)->tts_tupleDescriptor);
	}
	state->ps_ExprContext->ecxt_scantuple = ExecStoreAllNullTuple(scan_tuple(run));

	run->growth = FIRST_GROWTH;
	run->batch_memory =
		AllocSetContextCreate(CurrentMemoryContext, "classad join", ALLOCSET_DEFAULT_SIZES);
	run->spool.rows = tuplestore_begin_heap(false, false, MATCHER_LOOKAHEAD / 1024);
	run->spool.slot =
		ExecInitExtraTupleSlot(estate, ExecGetResultType(run->outer), &TTSOpsMinimalTuple);
	initStringInfo(&run->spool.joined);
}

static void
join_end(CustomScanState *node)
{
	JoinRun *run = (JoinRun *) node;

	ExecClearTuple(run->spool.slot);
	tuplestore_end(run->spool.rows);
	MemoryContextDelete(run->batch_memory);
	ExecEndNode(run->outer);
	ExecEndNode(run->inner);
}

static void
rescan_child(PlanState *parent, PlanState *child)
{
	if (parent->chgParam)
		UpdateChangedParamSet(child, parent->chgParam);
	if (!child->chgParam)
		ExecReScan(child);
}

static bool
inner_side_changed(const JoinRun *run)
{
	const Bitmapset *changed = run->scan.ss.ps.chgParam;

	return changed && (!IsA(lsecond(match_call(run)->args), Var) ||
					   bms_overlap(changed, run->inner->plan->allParam));
}

static void
join_rescan(CustomScanState *node)
{
	JoinRun *run = (JoinRun *) node;

	if (!has_one_batch(run) || inner_side_changed(run))
	{
		drop_batch(run);
		rescan_child(&node->ss.ps, run->inner);
	}
	rescan_child(&node->ss.ps, run->outer);
	clear_spool(&run->spool);
	run->spool.complete = false;
	run->has_outer_row = false;
}

static void
explain_expression(const char *label, Expr *expr, PlanState *state, List *ancestors,
				   ExplainState *explain)
{
	List *context = set_deparse_context_plan(explain->deparse_cxt, state->plan, ancestors);

	ExplainPropertyText(label, deparse_expression((Node *) expr, context, true, false), explain);
}

static void
join_explain(CustomScanState *node, List *ancestors, ExplainState *explain)
{
	static const char *const types[] = {
		[JOIN_INNER] = "Inner", [JOIN_LEFT] = "Left", [JOIN_SEMI] = "Semi", [JOIN_ANTI] = "Anti"};
	JoinRun *run = (JoinRun *) node;
	MatcherCounts counts = total_counts(run);

	ExplainPropertyText("Join Type", types[run->type], explain);
	explain_expression("Match", (Expr *) match_call(run), &node->ss.ps, ancestors, explain);
	if (conditions_of(run))
		explain_expression("Join Filter", make_ands_explicit(conditions_of(run)), &node->ss.ps,
						   ancestors, explain);
	if (!explain->analyze || run->batch_count == 0)
		return;
	ExplainPropertyInteger("Slots", NULL, counts.slots, explain);
	ExplainPropertyInteger("Kinds of Job", NULL, counts.job_kinds, explain);
	ExplainPropertyInteger("Shared Clauses", NULL, counts.shared_clauses, explain);
	ExplainPropertyInteger("Single-Slot Clauses", NULL, counts.own_clauses, explain);
	ExplainPropertyInteger("Slot Attributes Read", NULL, counts.columns, explain);
	ExplainPropertyInteger("Batches", NULL, run->batch_count, explain);
}

static Node *
join_create(CustomScan *plan)
{
	static const CustomExecMethods methods = {.CustomName = "ClassAd Join",
											  .BeginCustomScan = join_begin,
											  .ExecCustomScan = join_exec,
											  .EndCustomScan = join_end,
											  .ReScanCustomScan = join_rescan,
											  .ExplainCustomScan = join_explain};
	JoinRun *run = palloc0(sizeof(JoinRun));

	NodeSetTag(run, T_CustomScanState);
	run->scan.methods = &methods;
	return (Node *) run;
}

const CustomScanMethods join_scan_methods = {"ClassAd Join", join_create};
