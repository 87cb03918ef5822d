/* The result of a set-returning function that does its work in a memory context of its own. */
#ifndef CLASSAD_ROWS_H
#define CLASSAD_ROWS_H

#include "pg/datum.h"

#include "nodes/execnodes.h"

#define MAX_ROW_COLUMNS 16

typedef struct Rows
{
	ReturnSetInfo *result;
	MemoryContext callers_memory;
	MemoryContext memory;
	MemoryContext row_memory;
	MemoryContext outer_memory;

	Datum values[MAX_ROW_COLUMNS];
	bool nulls[MAX_ROW_COLUMNS];
	int count;
} Rows;

/* All that is allocated between these two is freed at the end. */
extern void rows_begin(Rows *rows, FunctionCallInfo fcinfo);
extern Datum rows_end(Rows *rows);

/* And all between these two, with the row. Columns that were not added are NULL. */
extern void row_begin(Rows *rows);
extern void row_end(Rows *rows);

static inline void
row_add_if(Rows *rows, bool present, Datum value)
{
	rows->values[rows->count] = value;
	rows->nulls[rows->count++] = !present;
}

static inline void
row_add(Rows *rows, Datum value)
{
	row_add_if(rows, true, value);
}

/* NULL if it has no data. */
static inline void
row_add_bytes(Rows *rows, Bytes text)
{
	row_add_if(rows, text.data != NULL, text.data ? text_datum(text) : 0);
}

static inline void
row_add_string(Rows *rows, const char *text)
{
	row_add_bytes(rows, (Bytes){text, text ? (int) strlen(text) : 0});
}

#endif
