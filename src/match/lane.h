/*
 * A lane computes a term for a block of slots as an array of doubles, in loops that the compiler
 * vectorises. NaN means "ask the evaluator": it stands for undefined, error, strings, and numbers
 * too large for a double to be exact.
 */
#ifndef CLASSAD_LANE_H
#define CLASSAD_LANE_H

#include "match/column.h"

#define LARGEST_EXACT 0x1p52
#define MAX_TABLE_COLUMNS 6

typedef enum LaneKind
{
	LANE_CONSTANT,
	LANE_ARRAY, /* a number for each slot */
	LANE_TABLE, /* a number for each combination of the entries of some columns */
	LANE_OPERATOR
} LaneKind;

typedef struct Lane
{
	LaneKind kind;
	uint8 types; /* a bit for each ValueType that its numbers may have had */

	double constant;
	const double *numbers;
	Column *columns[MAX_TABLE_COLUMNS];
	int column_count;

	Op op;
	bool integers; /* for a division */
	const struct Lane **operands;
	int count;
} Lane;

/* The block from this slot on. The result is in "room", or somewhere better. */
extern const double *lane_run(const Lane *lane, int first, double *room);

/* Which numbers of a block are not NaN, and which of those are not zero. */
extern void lane_to_sets(const double *block, SlotSet *known, SlotSet *passed);

#endif
