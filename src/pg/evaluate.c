/* Evaluation for one ad, or one pair. */
#include "postgres.h"

#include <math.h>

#include "utils/timestamp.h"

#include "pg/compat.h"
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

/* Each of these gives false for NULL. */
typedef bool (*Conversion)(Value value, Datum *result);

static bool
to_expr(Value value, Datum *result)
{
	*result = value_datum(value);
	return true;
}

static bool
to_satisfied(Value value, Datum *result)
{
	*result = BoolGetDatum(value_truth(value) == TRUTH_TRUE);
	return true;
}

static bool
to_bool(Value value, Datum *result)
{
	return value_is_number(value) && to_satisfied(value, result);
}

/* A time is its seconds. */
static Value
as_number(Value value)
{
	if (value.type == VALUE_ABSTIME)
		return integer_value(value.integer);
	return value.type == VALUE_RELTIME ? real_value(value.real) : value;
}

static bool
to_int(Value value, Datum *result)
{
	value = as_number(value);
	if (value.type == VALUE_REAL && FLOAT8_FITS_IN_INT64(value.real))
		value = integer_value((int64) value.real);
	*result = Int64GetDatum(value.integer);
	return value.type == VALUE_INTEGER || value.type == VALUE_BOOLEAN;
}

static bool
to_real(Value value, Datum *result)
{
	value = as_number(value);
	*result = Float8GetDatum(value_number(value));
	return value_is_number(value);
}

static bool
to_text(Value value, Datum *result)
{
	if (value.type == VALUE_UNDEFINED || value.type == VALUE_ERROR)
		return false;
	*result = value.type == VALUE_STRING ? text_datum(value_string(value))
										 : code_text_datum(expr_code(value_datum(value)));
	return true;
}

static bool
to_timestamp(Value value, Datum *result)
{
	double microseconds;

	if (value.type != VALUE_INTEGER && value.type != VALUE_REAL && value.type != VALUE_ABSTIME)
		return false;
	microseconds = rint((value_number(as_number(value)) - (double) timestamptz_to_time_t(0)) * 1e6);
	if (!FLOAT8_FITS_IN_INT64(microseconds) || !IS_VALID_TIMESTAMP((int64) microseconds))
		return false;
	*result = TimestampTzGetDatum((int64) microseconds);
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

ACCESSOR(classad_eval, to_expr)
ACCESSOR(classad_bool, to_bool)
ACCESSOR(classad_int, to_int)
ACCESSOR(classad_real, to_real)
ACCESSOR(classad_text, to_text)
ACCESSOR(classad_timestamp, to_timestamp)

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
