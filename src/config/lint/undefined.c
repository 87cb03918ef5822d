/*
 * Attributes that many ads lack, where that makes the whole value undefined against the writer's
 * intent. "AcctGroup == "physics"" rightly keeps out a job with no group; "!=" hardly means to.
 */
#include "config/lint/shape.h"

/* Whether some part of the code tests for the attribute, or supplies a value in its place. */
static bool
is_guarded(Linter *linter, Code code, const char *name)
{
	Op op = code_op(code);
	bool guards = op_is_identity(op) || op == OP_ELVIS || op == OP_LOOSE_ELVIS ||
				  (op == OP_CALL && word_is_among(code_name(left_of(code)).text, "is*"));

	if (!config_spend(linter->config, 1) || (guards && code_mentions(code, name)))
		return true;
	foreach_node_in (operand, operands_of(code))
		if (is_guarded(linter, operand, name))
			return true;
	return false;
}

/* Whatever submitters add to their jobs, others do not. */
static bool
is_often_missing(Linter *linter, Reference reference)
{
	const Role *role = linter->subject.role;
	Side side = reference.scope == NAME_TARGET ? role->target : role->my;

	if (reference.name.length == 0 || words_have(&linter->advertised, reference.name))
		return false;
	if (!reference.facts)
		return side == SIDE_JOB && role->purpose == PURPOSE_FILTER &&
			   !attribute_is_known(linter, reference.name);
	return reference.facts->presence == PRESENT_SOMETIMES ||
		   (reference.facts->presence == PRESENT_WHEN_RUNNING &&
			(role->occupancy == OCCUPANCY_ANY ||
			 (role->occupancy == OCCUPANCY_RIVAL && reference.scope == NAME_TARGET)));
}

/* A test of the job's or the slot's state may be what ensures that the attribute is there. */
static bool
is_unprotected(Linter *linter, Code code)
{
	Reference reference = reference_of(linter, code);
	Code whole = linter->subject.code;

	return is_often_missing(linter, reference) &&
		   !is_guarded(linter, whole, word_string(reference.name)) &&
		   !(code_mentions(whole, "JobStatus State Activity") &&
			 (word_is_among(reference.name, "HoldReason HoldReason*") ||
			  (reference.facts && reference.facts->presence == PRESENT_WHEN_RUNNING)));
}

static void
report(Linter *linter, Code clause, Code attribute, const char *outcome)
{
	lint_warning(
		linter, place_of_code(linter, clause), "undefined-result",
		psprintf("%s is undefined where there is no %s, %s", code_text(clause),
				 word_string(reference_of(linter, attribute).name), outcome),
		code_op(clause) == OP_NOT_EQUAL
			? "write =!="
			: psprintf("use =?=, or give a fallback as in (%s ?: 0)", code_text(attribute)));
}

/* Whether nothing, taken as zero or as no string at all, would pass the comparison. */
static bool
passes_when_absent(Linter *linter, Code comparison)
{
	Op op = code_op(comparison);
	Code right = right_of(comparison);

	if (op == OP_NOT_EQUAL)
		return code_op(right) != OP_FALSE && constant_of(right) != 0 &&
			   !(code_op(right) == OP_STRING && literal_value(right).length == 0);
	if (!reference_of(linter, left_of(comparison)).facts)
		return false;
	if (op == OP_EQUAL)
		return code_op(right) == OP_FALSE || constant_of(right) == 0;
	return op == OP_LESS || op == OP_LESS_OR_EQUAL;
}

static void
check_filter(Linter *linter, Code code, bool negated)
{
	Op op = code_op(code = code_without_parentheses(code));
	bool compares = op_compares(op) && !op_is_identity(op) && code_op(right_of(code)) > OP_ERROR;
	Code attribute = compares ? left_of(code) : code;

	if (op_is_logical(op))
		foreach_node_in (operand, code_body(code))
			check_filter(linter, operand, negated != (op == OP_NOT));
	else if ((compares && passes_when_absent(linter, code)) != negated &&
			 is_unprotected(linter, attribute))
		report(linter, code, attribute, "and such ads are left out as well");
}

/* An attribute that leaves the term undefined on many ads, or NULL. */
static Code
weak_spot(Linter *linter, Code term)
{
	Op op = code_op(term);
	Code found = is_unprotected(linter, term) ? code_without_parentheses(term) : NULL;

	if (op == OP_PARENTHESES || op == OP_NEGATE || op_is_arithmetic(op) || op_compares(op))
		for (Nodes operands = code_body(term); !found && nodes_left(&operands);)
			found = weak_spot(linter, nodes_take(&operands));
	return found;
}

/* One undefined term undoes the others. That is no loss if they all read the same attribute. */
static void
check_sum(Linter *linter, Code sum)
{
	if (code_op(sum = code_without_parentheses(sum)) != OP_ADD && code_op(sum) != OP_SUBTRACT)
		return;
	foreach_node_in (term, code_body(sum))
	{
		Code attribute = weak_spot(linter, term);
		const char *name = attribute ? word_string(reference_of(linter, attribute).name) : NULL;

		if (!attribute)
			continue;
		foreach_node_in (other, code_body(sum))
			if (first_reference(other) && !code_mentions(other, name))
			{
				report(linter, term, attribute, "and then so is the whole rank");
				return;
			}
	}
}

void
check_undefined(Linter *linter)
{
	const Subject *subject = &linter->subject;

	if (subject->role->purpose == PURPOSE_FILTER)
		check_filter(linter, subject->code, false);
	else if (subject->role->purpose == PURPOSE_RANK)
		check_sum(linter, subject->code);
}
