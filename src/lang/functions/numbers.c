/* Rounding, powers and random numbers. None of these passes undefined on. */
#include <math.h>

#include "lang/functions/call.h"
#include "lang/functions/convert.h"
#include "lang/functions/tables.h"

/* HTCondor takes a smaller real quantum for zero. */
#define LEAST_QUANTUM 1e-8

static Value
round_to_integer(const Call *call)
{
	Value number = call->args[0];

	if (number.type == VALUE_INTEGER)
		return number;
	number = to_real(call->eval, number);
	if (number.type != VALUE_REAL)
		return ERROR_VALUE;
	if (call->name == NAME_round)
		return real_to_integer(rint(number.real));
	return real_to_integer(call->name == NAME_floor ? floor(number.real) : ceil(number.real));
}

/* Wraps, as multiplication does. */
static int64
integer_power(uint64 base, int64 exponent)
{
	uint64 product = 1;

	for (; exponent > 0; exponent /= 2, base *= base)
		if (exponent % 2 == 1)
			product *= base;
	return (int64) product;
}

static Value
power(const Call *call)
{
	Value base = call->args[0];
	Value exponent = call->args[1];

	if (all_args_are(call, VALUE_INTEGER) && exponent.integer >= 0)
		return integer_value(integer_power(base.integer, exponent.integer));
	base = to_real(call->eval, base);
	exponent = to_real(call->eval, exponent);
	if (base.type != VALUE_REAL || exponent.type != VALUE_REAL)
		return ERROR_VALUE;
	return real_value(pow(base.real, exponent.real));
}

/* ceil(number / quantum) * quantum, which wraps. */
static int64
integer_multiple(int64 number, int64 quantum)
{
	int64 excess = quantum == -1 ? 0 : number % quantum;
	bool rounds_up = excess != 0 && (excess > 0) == (quantum > 0);

	return (int64) ((uint64) number - excess + (rounds_up ? quantum : 0));
}

/* With a list: its first element that is large enough, or else a multiple of its last. */
static Value
quantize(const Call *call)
{
	Value number = call->args[0];
	Value quantum = call->args[1];
	Value real_number = to_real(call->eval, number);
	Value real_quantum = real_value(0);

	if (real_number.type != VALUE_REAL)
		return ERROR_VALUE;
	if (quantum.type != VALUE_LIST)
		real_quantum = to_real(call->eval, quantum);
	else
		for (Elements steps = elements_of(call->eval, quantum);
			 real_quantum.type == VALUE_REAL && next_element(&steps, &quantum);)
		{
			real_quantum = to_real(call->eval, quantum);
			if (real_quantum.type == VALUE_REAL && real_quantum.real >= real_number.real)
				return quantum;
		}

	if (real_quantum.type != VALUE_REAL)
		return ERROR_VALUE;
	if (fabs(real_quantum.real) <= LEAST_QUANTUM)
		return number;
	if (number.type == VALUE_INTEGER && quantum.type == VALUE_INTEGER)
		return integer_value(integer_multiple(number.integer, quantum.integer));
	return real_value(ceil(real_number.real / real_quantum.real) * real_quantum.real);
}

static Value
random_below(const Call *call)
{
	Value bound = call->count > 0 ? call->args[0] : real_value(1);
	double drawn;

	call->eval->used_random = true;
	if (call->eval->environment.repeatable ||
		(bound.type != VALUE_INTEGER && bound.type != VALUE_REAL))
		return ERROR_VALUE;
	if (value_number(bound) <= 0)
		return abandon(call->eval);
	drawn = host_random() * value_number(bound);
	if (bound.type == VALUE_REAL)
		return real_value(drawn);
	return integer_value(Min((int64) drawn, bound.integer - 1));
}

const Function number_functions[] = {
	{NAME_floor, 1, 1, FUNCTION_PURE, round_to_integer},
	{NAME_ceil, 1, 1, FUNCTION_PURE, round_to_integer},
	{NAME_ceiling, 1, 1, FUNCTION_PURE, round_to_integer},
	{NAME_round, 1, 1, FUNCTION_PURE, round_to_integer},
	{NAME_pow, 2, 2, FUNCTION_PURE, power},
	{NAME_quantize, 2, 2, FUNCTION_OF_ELEMENTS, quantize},
	{NAME_random, 0, 1, FUNCTION_IMPURE, random_below},
	END_OF_FUNCTIONS,
};
