/*
 * The planner's estimates. It runs the operator on the sample of ads that ANALYZE has kept, so any
 * constraint can be estimated, with its correlations.
 */
#include "pg/statistics.h"

#include <math.h>

#include "access/detoast.h"
#include "access/htup_details.h"
#include "catalog/pg_statistic.h"
#include "nodes/supportnodes.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"
#include "utils/selfuncs.h"

#include "pg/compat.h"
#include "pg/datum.h"
#include "pg/module.h"

#define JOIN_SAMPLE_SIZE 10
#define DEFAULT_SELECTIVITY 0.1
#define DEFAULT_JOIN_SELECTIVITY 0.25

/* Of the rows of a semi-join, some match nothing however many they meet. */
#define MOST_WITH_PARTNER 0.9

/* For one estimate, in all. Real constraints take a few hundred steps on an ad. */
#define STEPS_PER_ESTIMATE (EVAL_MAX_STEPS / 4)

extern PGDLLEXPORT Datum classad_satisfies(PG_FUNCTION_ARGS);
extern PGDLLEXPORT Datum classad_matches(PG_FUNCTION_ARGS);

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

/* The operator's function, to be called on pairs of values until its steps are used up. */
typedef struct Trials
{
	FmgrInfo function;
	Eval eval;
	int64 steps_left;
} Trials;

static bool
is_true_within_budget(Trials *trials, const Scope *scope, Code code)
{
	Eval *eval = &trials->eval;
	Value value;

	if (!code)
		return false;
	eval_begin(eval, scope);
	eval->steps = EVAL_MAX_STEPS - trials->steps_left;
	eval->next_check = 0;
	value = evaluate(eval, code);
	trials->steps_left = EVAL_MAX_STEPS - eval->steps;
	return eval->failure == FAILURE_NONE && value_truth(value) == TRUTH_TRUE;
}

static bool
satisfies(Trials *trials, Datum ad, Datum constraint)
{
	PrivateAd open;
	Scope scopes[2];
	bool holds;

	scope_pair(scopes, open_private_ad(&open, ad), NULL);
	holds = is_true_within_budget(trials, scopes, expr_code(constraint));
	close_private_ad(&open);
	return holds;
}

static bool
matches(Trials *trials, Datum left, Datum right)
{
	PrivateAd open[2];
	Scope scopes[2];
	bool holds = true;

	scope_pair(scopes, open_private_ad(&open[0], left), open_private_ad(&open[1], right));
	for (int side = 0; side < 2 && holds; side++)
		holds = is_true_within_budget(trials, &scopes[side],
									  ad_find_id(&open[side].ad, NAME_Requirements));
	close_private_ad(&open[0]);
	close_private_ad(&open[1]);
	return holds;
}

/* The functions that evaluate do not tell what it took, so that is done here in their place. */
static bool
try_pair(Trials *trials, Datum left, Datum right)
{
	if (trials->function.fn_addr == classad_satisfies)
		return satisfies(trials, left, right);
	if (trials->function.fn_addr == classad_matches)
		return matches(trials, left, right);
	trials->steps_left -= (int64) toast_raw_datum_size(right) / BYTES_PER_STEP;
	return DatumGetBool(FunctionCall2(&trials->function, left, right));
}

/* Half a hit and half a miss are added: a small sample cannot show that something never happens. */
static Selectivity
share_that_holds(Oid function, const Sample *left, const Sample *right, Selectivity unknown)
{
	bool is_join = left->count > 1 && right->count > 1;
	int left_step = is_join ? 1 + left->count / JOIN_SAMPLE_SIZE : 1;
	int right_step = is_join ? 1 + right->count / JOIN_SAMPLE_SIZE : 1;
	Trials trials = {.eval.environment = session_environment(), .steps_left = STEPS_PER_ESTIMATE};
	int hits = 0;
	int tries = 0;

	fmgr_info(function, &trials.function);
	for (int i = 0; i < left->count; i += left_step)
		for (int j = 0; j < right->count && trials.steps_left > 0; j += right_step)
		{
			bool holds = try_pair(&trials, left->values[i], right->values[j]);

			hits += holds && trials.steps_left > 0;
			tries += trials.steps_left > 0;
		}
	arena_free(&trials.eval.arena);
	return tries == 0 ? unknown : (hits + 0.5) / (tries + 1) * left->not_null * right->not_null;
}

static Selectivity
estimate(PlannerInfo *root, Oid function, List *operands, int relation, Selectivity unknown)
{
	Sample left = take_sample(root, linitial(operands), relation, function);
	Sample right = take_sample(root, lsecond(operands), relation, function);
	Selectivity share = share_that_holds(function, &left, &right, unknown);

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
