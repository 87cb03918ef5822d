/* A column has a term for each slot, coded by a dictionary of the distinct ones. */
#ifndef CLASSAD_COLUMN_H
#define CLASSAD_COLUMN_H

#include "match/slot_set.h"
#include "match/term.h"

struct Column
{
	const Term **entries;
	int entry_count;
	int32 *codes; /* NULL while there is only one entry */
	int row_count;
	bool variable;

	const Term *term; /* stands for the column, once it is finished */
	int32 chosen;     /* the code to use when a term is evaluated for no slot in particular */

	struct ColumnNumbers *numbers[3]; /* made when a sweep needs them */
};

extern void column_append(Column *column, Terms *terms, const Term *value);

/* Changes a slot's entry in a variable column that is finished. */
extern void column_set(Column *column, Terms *terms, int slot, const Term *value);

static inline const Term *
column_row(const Column *column, int row)
{
	return column->entries[column->codes ? column->codes[row] : 0];
}

/*
 * Spreads the rows over the slots and sets column->term. "slots" has each row's slot, or is NULL if
 * there is a row for each. Slots without a row get some entry.
 */
extern void column_finish(Column *column, Terms *terms, const int32 *slots, int slot_count);

#endif
