#include "match/lane.h"

/* The loader picks the widest vectors that the processor has. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(FRONTEND)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

#define EACH(expression)                                                                           \
	for (int i = 0; i < SLOTS_PER_BLOCK; i++)                                                      \
	out[i] = (expression)

static inline double
exact(double number)
{
	return fabs(number) < LARGEST_EXACT ? number : NAN;
}

/* 0 or 1, unless an operand is NaN. */
static inline double
verdict(bool holds, double a, double b)
{
	return isunordered(a, b) ? NAN : holds ? 1.0 : 0.0;
}

VECTORISED static void
run_binary(const Lane *lane, const double *a, const double *b, double *restrict out)
{
	switch (lane->op)
	{
		case OP_OR:
			EACH(a[i] == 0 ? verdict(b[i] != 0, b[i], b[i]) : verdict(true, a[i], a[i]));
			break;
		case OP_AND:
			EACH(verdict((a[i] != 0) & (b[i] != 0), a[i], b[i]));
			break;
		case OP_EQUAL:
			EACH(verdict(a[i] == b[i], a[i], b[i]));
			break;
		case OP_NOT_EQUAL:
			EACH(verdict(a[i] != b[i], a[i], b[i]));
			break;
		case OP_LESS:
			EACH(verdict(a[i] < b[i], a[i], b[i]));
			break;
		case OP_LESS_OR_EQUAL:
			EACH(verdict(a[i] <= b[i], a[i], b[i]));
			break;
		case OP_GREATER:
			EACH(verdict(a[i] > b[i], a[i], b[i]));
			break;
		case OP_GREATER_OR_EQUAL:
			EACH(verdict(a[i] >= b[i], a[i], b[i]));
			break;
		case OP_ADD:
			EACH(exact(a[i] + b[i]));
			break;
		case OP_SUBTRACT:
			EACH(exact(a[i] - b[i]));
			break;
		case OP_MULTIPLY:
			EACH(exact(a[i] * b[i]));
			break;
		case OP_DIVIDE:
			EACH(exact(a[i] / b[i]));
			if (lane->integers)
				EACH(trunc(out[i]));
			break;
		default:
			EACH(a[i] - trunc(exact(a[i] / b[i])) * b[i]);
	}
}

static const double *
run_conditional(const Lane *lane, int first, const double *condition, double *out)
{
	double rooms[2][SLOTS_PER_BLOCK];
	const double *then = lane_run(lane->operands[1], first, rooms[0]);
	const double *otherwise = lane_run(lane->operands[2], first, rooms[1]);

	EACH(isnan(condition[i]) ? NAN : condition[i] != 0 ? then[i] : otherwise[i]);
	return out;
}

/* A chain such as a + b + c, from left to right. */
static void
run_chain(const Lane *lane, int first, const double *a, double *left_room, double *out)
{
	double room[SLOTS_PER_BLOCK];

	run_binary(lane, a, lane_run(lane->operands[1], first, room), out);
	for (int next = 2; next < lane->count; next++)
	{
		/* The loops are only vectorised if they do not write where they read. */
		a = memcpy(left_room, out, sizeof(room));
		run_binary(lane, a, lane_run(lane->operands[next], first, room), out);
	}
}

static const double *
run_operator(const Lane *lane, int first, double *out)
{
	double room[SLOTS_PER_BLOCK];
	const double *a = lane_run(lane->operands[0], first, room);

	if (lane->op == OP_CONDITIONAL)
		return run_conditional(lane, first, a, out);
	if (lane->op == OP_NOT)
		EACH(verdict(a[i] == 0, a[i], a[i]));
	else if (lane->op == OP_NEGATE)
		EACH(-a[i]);
	else
		run_chain(lane, first, a, room, out);
	return out;
}

static const double *
run_table(const Lane *lane, int first, double *restrict out)
{
	int32 combined[SLOTS_PER_BLOCK];
	const int32 *places = lane->columns[0]->codes + first;

	for (int c = 1; c < lane->column_count; c++)
	{
		const int32 *codes = lane->columns[c]->codes + first;
		int32 entry_count = lane->columns[c]->entry_count;

		for (int i = 0; i < SLOTS_PER_BLOCK; i++)
			combined[i] = places[i] * entry_count + codes[i];
		places = combined;
	}
	EACH(lane->numbers[places[i]]);
	return out;
}

const double *
lane_run(const Lane *lane, int first, double *room)
{
	double *restrict out = room;

	host_poll();
	switch (lane->kind)
	{
		case LANE_CONSTANT:
			EACH(lane->constant);
			return out;
		case LANE_ARRAY:
			return lane->numbers + first;
		case LANE_TABLE:
			return run_table(lane, first, out);
		default:
			return run_operator(lane, first, out);
	}
}

VECTORISED static void
set_bits(const double *block, SlotSet *known, SlotSet *passed)
{
	for (int word = 0; word < SLOTS_PER_BLOCK / SLOTS_PER_WORD; word++, block += SLOTS_PER_WORD)
	{
		uint64 numbers = 0;
		uint64 nonzero = 0;

		for (uint64 i = 0; i < SLOTS_PER_WORD; i++)
		{
			numbers |= (uint64) !isnan(block[i]) << i;
			nonzero |= (uint64) (fabs(block[i]) > 0) << i;
		}
		known[word] |= numbers;
		passed[word] |= nonzero;
	}
}

void
lane_to_sets(const double *block, SlotSet *known, SlotSet *passed)
{
	set_bits(block, known, passed);
}
