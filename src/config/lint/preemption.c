/* Preemption that favours the wrong user, or that never comes to rest. */
#include "config/lint/shape.h"
#include "lang/parser.h"

#define WAITING_PRIORITY "SubmitterUserPrio SubmittorPrio"
#define RUNNING_PRIORITY "RemoteUserPrio"

/* Whether arithmetic rises (1) or falls (-1) with the attribute, if other names are positive. */
static int
slope(Linter *linter, Code code, const char *names)
{
	Op op = code_op(code = code_without_parentheses(code));
	int sign = 1;
	int sum = 0;

	if (op == OP_NEGATE)
		return -slope(linter, left_of(code), names);
	if (!op_is_arithmetic(op))
		return word_is_among(reference_of(linter, code).name, names);
	foreach_node_in (operand, code_body(code))
	{
		bool opposes = (op == OP_SUBTRACT || op == OP_DIVIDE) && operand != left_of(code);

		if (op >= OP_MULTIPLY && constant_of(operand) < 0)
			sign = -sign;
		sum += (opposes ? -1 : 1) * slope(linter, operand, names);
	}
	return sign * ((sum > 0) - (sum < 0));
}

/* Positive if a greater value of the attribute helps the comparison to be true. */
static int
favour(Linter *linter, Code comparison, const char *names)
{
	int rise =
		slope(linter, left_of(comparison), names) - slope(linter, right_of(comparison), names);

	return code_op(comparison) >= OP_GREATER ? rise : -rise;
}

static void
report_inversion(Linter *linter, Code code, const char *fix)
{
	lint_warning(linter, place_of_code(linter, code), "inverted-priority",
				 psprintf("a lower number is the better priority, so %s works against the more "
						  "deserving user",
						  code_text(code)),
				 fix);
}

/* "sign" is -1 under a negation. */
static void
check_priorities(Linter *linter, Code code, int sign)
{
	Op op = code_op(code);
	Nodes operands = operands_of(code);

	host_poll();
	if (op_orders(op) && sign * favour(linter, code, WAITING_PRIORITY) > 0 &&
		sign * favour(linter, code, RUNNING_PRIORITY) < 0)
		report_inversion(linter, code, "write RemoteUserPrio > 1.2 * SubmitterUserPrio");
	if (op == OP_CONDITIONAL || code_calls(code, NAME_ifThenElse))
		operands.next = nodes_left(&operands) ? code_end(operands.next) : operands.end;
	else if (!op_is_logical(op) && op != OP_PARENTHESES)
		return;
	foreach_node_in (operand, operands)
		check_priorities(linter, operand, op == OP_NOT ? -sign : sign);
}

/* Whether all that it reads matches the patterns or, if that is allowed, is the waiting job's. */
static bool
reads_only(Linter *linter, Code code, const char *names, bool or_waiting_job)
{
	Reference reference = reference_of(linter, code);

	if (reference.name.length > 0)
		return word_is_among(reference.name, names) ||
			   (or_waiting_job && reference.scope == NAME_TARGET);
	foreach_node_in (operand, operands_of(code))
		if (!reads_only(linter, operand, names, or_waiting_job))
			return false;
	return true;
}

static bool
holds_between_equals(Linter *linter, Code code)
{
	Source source = source_of(
		BYTES("[RemoteUserPrio = 500.0; SubmitterUserPrio = 500.001; SubmittorPrio = 500.001]"),
		NULL);
	Eval eval = {.environment = linter->environment};
	StringInfoData ad;
	bool holds;

	initStringInfo(&ad);
	parse_ad(&source, &ad);
	holds =
		value_truth(eval_expression(&eval, &(Scope){.code = code_at(&ad, 0)}, code)) == TRUTH_TRUE;
	arena_free(&eval.arena);
	pfree(ad.data);
	return holds;
}

/*
 * Whether it can hold both ways round between two users' jobs. It cannot be told to if it reads the
 * slot or the running job, be it only for how long that has run, or asks who the user is.
 */
static bool
holds_both_ways(Linter *linter, Code code)
{
	Op op = code_op(code = code_without_parentheses(code));

	if (!afford_search(linter))
		return false;
	if (op == OP_AND || op == OP_OR)
	{
		foreach_node_in (operand, code_body(code))
			if (holds_both_ways(linter, operand) == (op == OP_OR))
				return op == OP_OR;
		return op == OP_AND;
	}
	if (reads_only(linter, code, WAITING_PRIORITY " " RUNNING_PRIORITY, false))
		return !(code_mentions(code, WAITING_PRIORITY) ^ code_mentions(code, RUNNING_PRIORITY)) &&
			   !(op_orders(op) && favour(linter, code, WAITING_PRIORITY) > 0) &&
			   holds_between_equals(linter, code);
	return reads_only(linter, code, "", true) &&
		   !code_mentions(code, "Owner User Acc*Group AcctGroupUser Submitt* QDate");
}

static bool
preempts_at_once(Linter *linter)
{
	return config_boolean(linter->config, "NEGOTIATOR_CONSIDER_PREEMPTION", true) &&
		   !words_have(&linter->written, BYTES("MAXJOBRETIREMENTTIME"));
}

static void
report_loop(Linter *linter, const char *reason, const char *fix)
{
	if (preempts_at_once(linter))
		lint_warning(linter, place_of(linter, linter->subject.assignment), "preemption-loop",
					 psprintf("two jobs can preempt each other for ever, since %s", reason), fix);
}

void
check_preemption(Linter *linter)
{
	Bytes knob = linter->subject.base;
	Code code = linter->subject.code;

	if (text_is(knob, "PREEMPTION_REQUIREMENTS"))
	{
		check_priorities(linter, code, 1);
		if (holds_both_ways(linter, code))
			report_loop(linter, "this still holds when they have changed places",
						"also require RemoteUserPrio > 1.2 * SubmitterUserPrio, or test the "
						"running job");
	}
	else if (text_is(knob, "PREEMPTION_RANK") && slope(linter, code, RUNNING_PRIORITY) < 0)
		report_inversion(linter, code, "rank by RemoteUserPrio, not against it");
	else if (text_is(knob, "RANK") && code_mentions(code, "random"))
		report_loop(linter, "a job's rank changes by chance", "rank by attributes of the job");
}
