/* Operators that are given the wrong sort of operand, often for want of brackets. */
#include "config/lint/shape.h"

static const char *
sort_name(Sort sort)
{
	return sort == SORT_STRING ? "a string" : sort == SORT_BOOLEAN ? "a boolean" : "a number";
}

static void
report_precedence(Linter *linter, Code code, const char *reason)
{
	lint_warning(linter, place_of_code(linter, code), "precedence",
				 psprintf("in %s, %s", code_text(code), reason), "put each comparison in brackets");
}

static bool
is_truth_or_undefined(Code code)
{
	return code_op(code) <= OP_TRUE;
}

static bool
computes_with_string(Linter *linter, Code code)
{
	if (op_is_arithmetic(code_op(code)))
		foreach_node_in (operand, code_body(code))
			if (sort_of(linter, operand) == SORT_STRING || computes_with_string(linter, operand))
				return true;
	return false;
}

/* As in the rank "100 * RequestCpus > 4", which is never more than 1. */
static bool
is_weight_in_comparison(Linter *linter, Code comparison)
{
	Code left = left_of(comparison);

	return linter->subject.role->purpose == PURPOSE_RANK && comparison == linter->subject.code &&
		   code_op(left) == OP_MULTIPLY && !isnan(constant_of(left_of(left))) &&
		   !isnan(constant_of(right_of(comparison)));
}

/* Why the operands are not those that were meant, or NULL. */
static const char *
misgrouping(Linter *linter, Code comparison)
{
	Code left = left_of(comparison);
	Code right = right_of(comparison);
	Sort sort = sort_of(linter, right);

	if (computes_with_string(linter, left) || computes_with_string(linter, right) ||
		(op_is_arithmetic(code_op(left)) && (sort == SORT_STRING || sort == SORT_BOOLEAN)) ||
		(op_is_arithmetic(code_op(right)) && is_truth_or_undefined(left_of(right))) ||
		is_weight_in_comparison(linter, comparison))
		return "the arithmetic is done before the comparison";
	if (nodes_count(code_body(comparison)) > 2
			? !is_truth_or_undefined(code_end(right))
			: op_compares(code_op(right)) ||
				  (op_compares(code_op(left)) && !is_truth_or_undefined(right)))
		return "one comparison is given the true or false of another";
	if (code_op(left) == OP_NOT && sort != SORT_BOOLEAN && sort != SORT_UNKNOWN)
		return "the ! applies only to the left side";
	return NULL;
}

static void
check_against_undefined(Linter *linter, Code comparison, Code operand)
{
	Op op = code_op(comparison);
	Op literal = code_op(code_without_parentheses(operand));

	if (literal <= OP_ERROR && !op_is_identity(op))
		lint_warning(linter, place_of_code(linter, comparison), "compare-with-undefined",
					 psprintf("%s is never true and never false", code_text(comparison)),
					 op == OP_NOT_EQUAL ? "write =!=" : "write =?=");
}

static void
check_sorts(Linter *linter, Code comparison, Code left, Code right)
{
	Sort a = sort_of(linter, left);
	Sort b = sort_of(linter, right);

	if (a == SORT_UNKNOWN || b == SORT_UNKNOWN)
		return;

	/* Booleans count as numbers, but are never identical to them. */
	if ((a == SORT_STRING) != (b == SORT_STRING) ||
		(op_is_identity(code_op(comparison)) && (a == SORT_BOOLEAN) != (b == SORT_BOOLEAN)))
		lint_warning(
			linter, place_of_code(linter, comparison), "type-mismatch",
			psprintf("%s compares %s with %s", code_text(comparison), sort_name(a), sort_name(b)),
			code_mentions(comparison, "JobUniverse")
				? "use the number: vanilla is 5, scheduler 7, grid 9, java 10, "
				  "parallel 11, local 12 and vm 13"
				: psprintf("compare %s with %s", code_text(left), sort_name(a)));
}

static void
check_comparison(Linter *linter, Code comparison)
{
	const char *reason = misgrouping(linter, comparison);
	Code left = left_of(comparison);
	Code right = right_of(comparison);

	if (reason)
	{
		report_precedence(linter, comparison, reason);
		return;
	}
	check_against_undefined(linter, comparison, left);
	check_against_undefined(linter, comparison, right);
	check_sorts(linter, comparison, left, right);
	check_units(linter, comparison, left, right);
	check_value(linter, comparison, left, right);
	check_value(linter, comparison, right, left);
}

static void
check_logic(Linter *linter, Code code)
{
	foreach_node_in (operand, code_body(code))
		if (sort_of(linter, operand) == SORT_STRING ||
			(code_op(operand) == OP_INTEGER && constant_of(operand) > 1))
			lint_warning(linter, place_of_code(linter, operand), "type-mismatch",
						 psprintf("%s is no condition", code_text(operand)),
						 "write out the comparison");
	if (code_op(code) != OP_NOT)
		check_alternatives(linter, code);
}

static void
check_arithmetic(Linter *linter, Code code)
{
	if (computes_with_string(linter, code))
		lint_warning(linter, place_of_code(linter, code), "type-mismatch",
					 psprintf("%s does arithmetic on a string", code_text(code)),
					 "compare the string, or join strings with strcat()");
}

static void
check_arguments(Linter *linter, Code call)
{
	Bytes function = code_name(left_of(call)).text;

	if (word_is_among(function, "member stringListMember stringListIMember") &&
		nodes_count(operands_of(call)) == 2)
		check_members(linter, call);
	if (word_is_among(function, "regexp stringList*"))
		foreach_node_in (argument, operands_of(call))
			check_bare_word(linter, argument, false);
}

static void
check_node(Linter *linter, Code code)
{
	Op op = code_op(code);

	if (op_compares(op))
		check_comparison(linter, code);
	else if (op_is_logical(op))
		check_logic(linter, code);
	else if (op == OP_CONDITIONAL && code_op(left_of(code)) == OP_ADD)
		lint_warning(linter, place_of_code(linter, code), "precedence",
					 psprintf("all of %s is the condition", code_text(left_of(code))),
					 "put the conditional in brackets");
	else if ((op == OP_BIT_AND || op == OP_BIT_OR) &&
			 sort_of(linter, left_of(code)) == SORT_BOOLEAN)
		lint_warning(linter, place_of_code(linter, code), "type-mismatch",
					 "a single & or | works on the bits of integers", "write && or ||");
	else if (op == OP_ADD || op == OP_SUBTRACT)
		check_sizes(linter, code, left_of(code), right_of(code));
	else if (op == OP_CALL)
		check_arguments(linter, code);

	/* Within a comparison, that is a matter of precedence. */
	if (!op_compares(op) && !op_is_arithmetic(op))
		foreach_node_in (operand, operands_of(code))
			check_arithmetic(linter, operand);
}

void
check_operators(Linter *linter)
{
	const Subject *subject = &linter->subject;

	each_node(linter, subject->code, check_node);
	check_arithmetic(linter, subject->code);
	if (subject->role->purpose != PURPOSE_OTHER && sort_of(linter, subject->code) == SORT_STRING)
		lint_warning(linter, place_of(linter, subject->assignment), "type-mismatch",
					 psprintf("%s is a string, where a boolean or a number is needed",
							  code_text(subject->code)),
					 code_op(subject->code) == OP_STRING ? "drop the quotes" : NULL);
}
