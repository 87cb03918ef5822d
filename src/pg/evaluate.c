/* Evaluation for one ad, or one pair. */
#include "postgres.h"

#include "utils/timestamp.h"

#include "pg/compat.h"
#include "pg/convert.h"
#include "pg/module.h"
#include "pg/open_ad.h"

typedef struct Evaluation
{
	Eval eval;
	OpenAd my;
	OpenAd target;
	Scope scopes[2];
} Evaluation;

static void
begin(Evaluation *evaluation, Environment environment, Datum my, const Datum *target)
{
	evaluation->eval = (Eval){.environment = environment};
	open_ad(&evaluation->my, my);
	if (target)
		open_ad(&evaluation->target, *target);
	scope_pair(evaluation->scopes, &evaluation->my.ad, target ? &evaluation->target.ad : NULL);
}

static void
begin_pair(Evaluation *evaluation, FunctionCallInfo fcinfo)
{
	begin(evaluation, session_environment(), PG_GETARG_DATUM(0), &PG_GETARG_DATUM(1));
}

static void
end(Evaluation *evaluation)
{
	close_ad(&evaluation->my);
	if (evaluation->scopes[0].target)
		close_ad(&evaluation->target);
	arena_free(&evaluation->eval.arena);
}

static bool
to_satisfied(Value value, Datum *result)
{
	*result = BoolGetDatum(value_truth(value) == TRUTH_TRUE);
	return true;
}

/* The arguments from "first" on are (my, expr [, target]). */
static Datum
evaluate_arguments(FunctionCallInfo fcinfo, int first, Environment environment, Conversion convert)
{
	Code code = expr_code(PG_GETARG_DATUM(first + 1));
	Evaluation evaluation;
	Datum result = 0;

	begin(&evaluation, environment, PG_GETARG_DATUM(first),
		  PG_NARGS() > first + 2 ? &PG_GETARG_DATUM(first + 2) : NULL);
	fcinfo->isnull = !convert(eval_expression(&evaluation.eval, evaluation.scopes, code), &result);
	end(&evaluation);
	return result;
}

static Datum
evaluate_now(FunctionCallInfo fcinfo, Conversion convert)
{
	return evaluate_arguments(fcinfo, 0, session_environment(), convert);
}

static Datum
evaluate_at(FunctionCallInfo fcinfo, Conversion convert)
{
	TimestampTz at = PG_GETARG_TIMESTAMPTZ(0);

	if (TIMESTAMP_NOT_FINITE(at))
		ereport(ERROR, errcode(ERRCODE_DATETIME_VALUE_OUT_OF_RANGE),
				errmsg("cannot evaluate a ClassAd at an infinite time"));
	return evaluate_arguments(
		fcinfo, 1, (Environment){.now = timestamptz_to_time_t(at), .repeatable = true}, convert);
}

#define ACCESSOR(name, conversion)                                                                 \
	SQL_FUNCTION(name)                                                                             \
	{                                                                                              \
		return evaluate_now(fcinfo, conversion);                                                   \
	}                                                                                              \
	SQL_FUNCTION(name##_at)                                                                        \
	{                                                                                              \
		return evaluate_at(fcinfo, conversion);                                                    \
	}

ACCESSOR(classad_eval, value_to_expr)
ACCESSOR(classad_bool, value_to_bool)
ACCESSOR(classad_int, value_to_int)
ACCESSOR(classad_real, value_to_real)
ACCESSOR(classad_text, value_to_text)
ACCESSOR(classad_timestamp, value_to_timestamp)

SQL_FUNCTION(classad_satisfies)
{
	return evaluate_now(fcinfo, to_satisfied);
}

SQL_FUNCTION(classad_matches)
{
	Evaluation evaluation;
	bool matches;

	begin_pair(&evaluation, fcinfo);
	evaluation.my.ad.many_reads = evaluation.target.ad.many_reads = true;
	matches = eval_match(&evaluation.eval, evaluation.scopes);
	end(&evaluation);
	PG_RETURN_BOOL(matches);
}

SQL_FUNCTION(classad_rank)
{
	Evaluation evaluation;
	double rank;

	begin_pair(&evaluation, fcinfo);
	rank = value_rank(eval_attribute(&evaluation.eval, evaluation.scopes, NAME_Rank));
	end(&evaluation);
	PG_RETURN_FLOAT8(rank);
}
