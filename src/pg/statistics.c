/*
 * Statistics and selectivity. ANALYZE keeps a small sample of whole ads, and the planner runs the
 * operator on that. So any constraint can be estimated, with its correlations.
 */
#include "postgres.h"

#include <math.h>

#include "access/detoast.h"
#include "access/htup_details.h"
#include "commands/vacuum.h"
#include "nodes/supportnodes.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/selfuncs.h"

#include "pg/compat.h"
#include "pg/datum.h"

/* From the range that pg_statistic.h leaves for private use. */
#define STATISTIC_KIND_SAMPLE_ADS 17243

/* For each unit of the statistics target. Planning reads the whole sample, so it stays small. */
#define ROWS_SCANNED 300
#define ADS_KEPT 3
#define BYTES_KEPT 2048
#define LARGEST_KEPT_AD (64 * 1024)

#define JOIN_SAMPLE_SIZE 10
#define DEFAULT_SELECTIVITY 0.1
#define DEFAULT_JOIN_SELECTIVITY 0.25

/* Of the rows of a semi-join, some match nothing however many they meet. */
#define MOST_WITH_PARTNER 0.9

/* The rows come in the table's order, so the sample takes them evenly. */
static void
keep_sample(VacAttrStats *stats, Datum *ads, int count)
{
	int target = stats->minrows / ROWS_SCANNED;
	int64 affordable = (int64) target * BYTES_KEPT / stats->stawidth;
	int kept = (int) Min(count, Max(1, Min(affordable, (int64) target * ADS_KEPT)));
	MemoryContext before = MemoryContextSwitchTo(stats->anl_context);

	stats->stakind[0] = STATISTIC_KIND_SAMPLE_ADS;
	stats->numvalues[0] = kept;
	stats->stavalues[0] = palloc(kept * sizeof(Datum));
	for (int i = 0; i < kept; i++)
		stats->stavalues[0][i] =
			PointerGetDatum(PG_DETOAST_DATUM_COPY(ads[(int64) i * count / kept]));
	MemoryContextSwitchTo(before);
}

static void
compute_statistics(VacAttrStats *stats, AnalyzeAttrFetchFunc fetch, int row_count, double total)
{
	Datum *ads = palloc(row_count * sizeof(Datum));
	int ad_count = 0;
	int null_count = 0;
	double size = 0;

	for (int row = 0; row < row_count; row++)
	{
		bool is_null;
		Datum ad = fetch(stats, row, &is_null);

		host_poll();
		null_count += is_null;
		size += is_null ? 0 : (double) Min(toast_raw_datum_size(ad), LARGEST_KEPT_AD);
		if (!is_null && toast_raw_datum_size(ad) <= LARGEST_KEPT_AD)
			ads[ad_count++] = ad;
	}
	stats->stats_valid = true;
	stats->stanullfrac = (float4) null_count / (float4) row_count;
	stats->stawidth = (int32) (size / Max(1, row_count - null_count));
	/*
	 * Ads all differ, but the planner would take as many groups for "GROUP BY ad ->> 'Owner'", and
	 * sort whole ads for them. Its guess for an unknown count serves better.
	 */
	stats->stadistinct = 0;
	if (ad_count > 0)
		keep_sample(stats, ads, ad_count);
}

SQL_FUNCTION(classad_analyze)
{
	VacAttrStats *stats = (VacAttrStats *) PG_GETARG_POINTER(0);
	int target = statistics_target(stats);

	stats->minrows = ROWS_SCANNED * (target < 0 ? default_statistics_target : target);
	stats->compute_stats = compute_statistics;
	PG_RETURN_BOOL(stats->minrows > 0);
}

/* The values that an operand is likely to have. There are none if that is not known. */
typedef struct Sample
{
	AttStatsSlot slot;
	Datum *values;
	int count;
	double not_null;
} Sample;

static Sample
take_sample(PlannerInfo *root, Node *operand, int relation, Oid function)
{
	Node *estimate = estimate_expression_value(root, operand);
	Sample sample = {.not_null = 1};
	VariableStatData variable;

	if (IsA(estimate, Const))
	{
		sample.values = &((Const *) estimate)->constvalue;
		sample.count = !((Const *) estimate)->constisnull;
		return sample;
	}
	examine_variable(root, operand, relation, &variable);
	if (HeapTupleIsValid(variable.statsTuple) &&
		statistic_proc_security_check(&variable, function) &&
		get_attstatsslot(&sample.slot, variable.statsTuple, STATISTIC_KIND_SAMPLE_ADS, InvalidOid,
						 ATTSTATSSLOT_VALUES))
	{
		sample.values = sample.slot.values;
		sample.count = sample.slot.nvalues;
		sample.not_null -= ((Form_pg_statistic) GETSTRUCT(variable.statsTuple))->stanullfrac;
	}
	ReleaseVariableStats(variable);
	return sample;
}

/* Half a hit and half a miss are added: a small sample cannot show that something never happens. */
static Selectivity
share_that_holds(Oid function, const Sample *left, const Sample *right)
{
	bool is_join = left->count > 1 && right->count > 1;
	int left_step = is_join ? 1 + left->count / JOIN_SAMPLE_SIZE : 1;
	int right_step = is_join ? 1 + right->count / JOIN_SAMPLE_SIZE : 1;
	double hits = 0.5;
	double tries = 1;
	FmgrInfo info;

	fmgr_info(function, &info);
	for (int i = 0; i < left->count; i += left_step)
		for (int j = 0; j < right->count; j += right_step)
		{
			hits += DatumGetBool(FunctionCall2(&info, left->values[i], right->values[j]));
			tries++;
		}
	return hits / tries * left->not_null * right->not_null;
}

static Selectivity
estimate(PlannerInfo *root, Oid function, List *operands, int relation, Selectivity unknown)
{
	Sample left = take_sample(root, linitial(operands), relation, function);
	Sample right = take_sample(root, lsecond(operands), relation, function);
	Selectivity share =
		left.count > 0 && right.count > 0 ? share_that_holds(function, &left, &right) : unknown;

	free_attstatsslot(&left.slot);
	free_attstatsslot(&right.slot);
	return share;
}

static Selectivity
estimate_join(PlannerInfo *root, Oid function, List *operands, SpecialJoinInfo *join)
{
	Selectivity share = estimate(root, function, operands, 0, DEFAULT_JOIN_SELECTIVITY);

	/* Ads are alike, so meeting many is like meeting a handful at random. */
	if (join && (join->jointype == JOIN_SEMI || join->jointype == JOIN_ANTI))
		return Min(MOST_WITH_PARTNER, 1 - pow(1 - share, JOIN_SAMPLE_SIZE));
	return share;
}

SQL_FUNCTION(classad_selectivity)
{
	PG_RETURN_FLOAT8(estimate((PlannerInfo *) PG_GETARG_POINTER(0), get_opcode(PG_GETARG_OID(1)),
							  (List *) PG_GETARG_POINTER(2), PG_GETARG_INT32(3),
							  DEFAULT_SELECTIVITY));
}

SQL_FUNCTION(classad_join_selectivity)
{
	PG_RETURN_FLOAT8(estimate_join((PlannerInfo *) PG_GETARG_POINTER(0),
								   get_opcode(PG_GETARG_OID(1)), (List *) PG_GETARG_POINTER(2),
								   (SpecialJoinInfo *) PG_GETARG_POINTER(4)));
}

/*
 * The same for a call that is written as a function. The planner asks this before it plans joins,
 * so it is also what loads the library in time for a connection's first one.
 */
SQL_FUNCTION(classad_support)
{
	SupportRequestSelectivity *request = (SupportRequestSelectivity *) PG_GETARG_POINTER(0);

	if (!IsA(request, SupportRequestSelectivity))
		PG_RETURN_POINTER(NULL);
	request->selectivity =
		request->is_join
			? estimate_join(request->root, request->funcid, request->args, request->sjinfo)
			: estimate(request->root, request->funcid, request->args, request->varRelid,
					   DEFAULT_SELECTIVITY);
	PG_RETURN_POINTER(request);
}
