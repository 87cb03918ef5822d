#include "lang/operators.h"

#include <math.h>

const OperatorSyntax operator_syntax[OP_COUNT] = {
	[OP_PLUS] = {"+", 0},
	[OP_NEGATE] = {"-", 0},
	[OP_NOT] = {"!", 0},
	[OP_BIT_NOT] = {"~", 0},
	[OP_ELVIS] = {"?:", 0},
	[OP_LOOSE_ELVIS] = {"? :", 0},
	[OP_OR] = {"||", 1},
	[OP_AND] = {"&&", 2},
	[OP_BIT_OR] = {"|", 3},
	[OP_BIT_XOR] = {"^", 4},
	[OP_BIT_AND] = {"&", 5},
	[OP_IS] = {"=?=", 6},
	[OP_ISNT] = {"=!=", 6},
	[OP_EQUAL] = {"==", 6},
	[OP_NOT_EQUAL] = {"!=", 6},
	[OP_LESS] = {"<", 7},
	[OP_LESS_OR_EQUAL] = {"<=", 7},
	[OP_GREATER] = {">", 7},
	[OP_GREATER_OR_EQUAL] = {">=", 7},
	[OP_SHIFT_LEFT] = {"<<", 8},
	[OP_SHIFT_RIGHT] = {">>", 8},
	[OP_SHIFT_RIGHT_UNSIGNED] = {">>>", 8},
	[OP_ADD] = {"+", 9},
	[OP_SUBTRACT] = {"-", 9},
	[OP_MULTIPLY] = {"*", 10},
	[OP_DIVIDE] = {"/", 10},
	[OP_MODULO] = {"%", 10},
};

Value
apply_unary(Op op, Value operand)
{
	bool is_double = operand.type == VALUE_REAL || operand.type == VALUE_RELTIME;

	if (op == OP_PARENTHESES || operand.type == VALUE_UNDEFINED)
		return operand;
	if (op == OP_NOT)
		return value_is_number(operand) ? boolean_value(value_number(operand) == 0) : ERROR_VALUE;
	if (op == OP_BIT_NOT)
		return operand.type == VALUE_INTEGER ? integer_value(~operand.integer) : ERROR_VALUE;
	if (operand.type != VALUE_INTEGER && !is_double)
		return ERROR_VALUE;
	if (op == OP_NEGATE && is_double)
		operand.real = -operand.real;
	else if (op == OP_NEGATE)
		operand.integer = (int64) (0 - (uint64) operand.integer);
	return operand;
}

/* An undefined left side cannot decide the result: "undefined && false" is false. */
static Value
logic(Op op, Truth left, Truth right)
{
	Truth neutral = op == OP_AND ? TRUTH_TRUE : TRUTH_FALSE;

	if (left != neutral && left != TRUTH_UNDEFINED)
		return truth_value(left);
	return truth_value(right == neutral ? left : right);
}

static Value
identity(Eval *eval, bool wanted, Value left, Value right)
{
	if (left.type != right.type)
		return boolean_value(!wanted);
	switch (left.type)
	{
		case VALUE_UNDEFINED:
		case VALUE_ERROR:
			return boolean_value(wanted);
		case VALUE_BOOLEAN:
		case VALUE_INTEGER:
			return boolean_value((left.integer == right.integer) == wanted);
		case VALUE_REAL:
		case VALUE_RELTIME:
			return boolean_value((left.real == right.real) == wanted);
		case VALUE_ABSTIME:
			return boolean_value((left.integer == right.integer && left.offset == right.offset) ==
								 wanted);
		case VALUE_STRING:
			eval_spend_bytes(eval, Min(left.length, right.length));
			return boolean_value(bytes_equal(value_string(left), value_string(right)) == wanted);
		default:
			return ERROR_VALUE;
	}
}

/* With a NaN, none of the three holds. */
static Value
ordering(Op op, bool less, bool equal, bool greater)
{
	switch (op)
	{
		case OP_EQUAL:
			return boolean_value(equal);
		case OP_NOT_EQUAL:
			return boolean_value(!equal);
		case OP_LESS:
			return boolean_value(less);
		case OP_LESS_OR_EQUAL:
			return boolean_value(less || equal);
		case OP_GREATER:
			return boolean_value(greater);
		default:
			return boolean_value(greater || equal);
	}
}

static Value
compare_integers(Op op, int64 left, int64 right)
{
	return ordering(op, left < right, left == right, right < left);
}

static Value
compare_reals(Op op, double left, double right)
{
	return ordering(op, left < right, left == right, right < left);
}

static Value
comparison(Eval *eval, Op op, Value left, Value right)
{
	if (value_is_number(left) && value_is_number(right))
		return left.type == VALUE_REAL || right.type == VALUE_REAL
				   ? compare_reals(op, value_number(left), value_number(right))
				   : compare_integers(op, left.integer, right.integer);
	if (left.type != right.type)
		return ERROR_VALUE;
	if (left.type == VALUE_ABSTIME)
		return compare_integers(op, left.integer, right.integer);
	if (left.type == VALUE_RELTIME)
		return compare_reals(op, left.real, right.real);
	if (left.type != VALUE_STRING || !eval_spend_bytes(eval, Min(left.length, right.length)))
		return ERROR_VALUE;
	return compare_integers(op, bytes_compare_folded(value_string(left), value_string(right)), 0);
}

/* Unsigned, so that overflow wraps. A shift counts modulo 64. */
static Value
integer_arithmetic(Op op, int64 left, int64 right)
{
	uint64 a = left;
	uint64 b = right;
	bool overflows = left == PG_INT64_MIN && right == -1;

	switch (op)
	{
		case OP_ADD:
			return integer_value((int64) (a + b));
		case OP_SUBTRACT:
			return integer_value((int64) (a - b));
		case OP_MULTIPLY:
			return integer_value((int64) (a * b));
		case OP_DIVIDE:
			return right == 0 ? ERROR_VALUE
							  : integer_value(overflows ? PG_INT64_MAX : left / right);
		case OP_MODULO:
			return right == 0 ? ERROR_VALUE : integer_value(overflows ? 0 : left % right);
		case OP_BIT_OR:
			return integer_value(left | right);
		case OP_BIT_XOR:
			return integer_value(left ^ right);
		case OP_BIT_AND:
			return integer_value(left & right);
		case OP_SHIFT_LEFT:
			return integer_value((int64) (a << b % 64));
		case OP_SHIFT_RIGHT:
			return integer_value(left >> b % 64);
		default:
			return integer_value((int64) (a >> b % 64));
	}
}

/* Of the infinities, only the positive one is an error. */
static Value
real_arithmetic(Op op, double left, double right)
{
	double result;

	if (op == OP_ADD)
		result = left + right;
	else if (op == OP_SUBTRACT)
		result = left - right;
	else if (op == OP_MULTIPLY)
		result = left * right;
	else if (op == OP_DIVIDE)
		result = left / right;
	else
		return ERROR_VALUE;
	return result == HUGE_VAL ? ERROR_VALUE : real_value(result);
}

static Value
reltime_arithmetic(Op op, double left, double right)
{
	Value result = real_arithmetic(op, left, right);

	return result.type == VALUE_REAL && isfinite(result.real) ? reltime_value(result.real)
															  : ERROR_VALUE;
}

static Value
shift_abstime(Op op, Value time, double seconds)
{
	if (fabs(seconds) >= 0x1p63)
		return ERROR_VALUE;
	time.integer = integer_arithmetic(op, time.integer, (int64) seconds).integer;
	return time;
}

static bool
is_factor(Value value)
{
	return value.type == VALUE_INTEGER || value.type == VALUE_REAL;
}

static Value
time_arithmetic(Op op, Value left, Value right)
{
	bool additive = op == OP_ADD || op == OP_SUBTRACT;

	if (left.type == VALUE_RELTIME)
	{
		if (right.type == VALUE_RELTIME && additive)
			return reltime_arithmetic(op, left.real, right.real);
		if (right.type == VALUE_ABSTIME && op == OP_ADD)
			return shift_abstime(op, right, left.real);
		if (is_factor(right) && !additive)
			return reltime_arithmetic(op, left.real, value_number(right));
	}
	else if (left.type == VALUE_ABSTIME)
	{
		if (right.type == VALUE_RELTIME && additive)
			return shift_abstime(op, left, right.real);
		if (right.type == VALUE_ABSTIME && op == OP_SUBTRACT)
			return reltime_value(value_number(integer_arithmetic(op, left.integer, right.integer)));
	}
	else if (is_factor(left) && right.type == VALUE_RELTIME && op == OP_MULTIPLY)
		return reltime_arithmetic(op, value_number(left), right.real);
	return ERROR_VALUE;
}

static Value
arithmetic(Op op, Value left, Value right)
{
	if (left.type == VALUE_INTEGER && right.type == VALUE_INTEGER)
		return integer_arithmetic(op, left.integer, right.integer);
	if (op >= OP_BIT_OR)
		return ERROR_VALUE;
	if (!value_is_number(left) || !value_is_number(right))
		return time_arithmetic(op, left, right);
	if (left.type == VALUE_REAL || right.type == VALUE_REAL)
		return real_arithmetic(op, value_number(left), value_number(right));
	return integer_arithmetic(op, left.integer, right.integer);
}

/* Unlike "ad.name", this does not look in the ads around. */
static Value
subscript_ad(Eval *eval, const Scope *ad, Bytes text)
{
	AdName name = name_from_text(text);
	Code code = scope_find(eval, ad, &name);

	return code ? eval_recover(eval, evaluate_reference(eval, ad, code)) : UNDEFINED_VALUE;
}

static Value
subscript_list(Eval *eval, const AdList *list, int64 index)
{
	foreach_node_in (element, code_body(list->code))
	{
		if (index == 0)
			return eval_recover(eval, evaluate_reference(eval, list->home, element));
		if (index-- < 0 || !eval_spend(eval, 1))
			break;
	}
	return ERROR_VALUE;
}

static Value
subscript(Eval *eval, Value left, Value right)
{
	if (eval->failure != FAILURE_NONE)
		return ERROR_VALUE;
	if (left.type == VALUE_AD && right.type == VALUE_STRING)
		return subscript_ad(eval, left.ad, value_string(right));
	if (left.type == VALUE_LIST && right.type == VALUE_INTEGER)
		return subscript_list(eval, left.list, right.integer);
	return ERROR_VALUE;
}

Value
apply_binary(Eval *eval, Op op, Value left, Value right)
{
	if (op == OP_OR || op == OP_AND)
		return logic(op, value_truth(left), value_truth(right));
	if (op == OP_IS || op == OP_ISNT)
		return identity(eval, op == OP_IS, left, right);
	if (op == OP_ELVIS || op == OP_LOOSE_ELVIS)
		return left.type == VALUE_UNDEFINED ? right : left;

	if (left.type == VALUE_ERROR || right.type == VALUE_ERROR)
		return ERROR_VALUE;
	if (left.type == VALUE_UNDEFINED || right.type == VALUE_UNDEFINED)
		return UNDEFINED_VALUE;
	if (op == OP_SUBSCRIPT)
		return subscript(eval, left, right);
	return op <= OP_GREATER_OR_EQUAL ? comparison(eval, op, left, right)
									 : arithmetic(op, left, right);
}
