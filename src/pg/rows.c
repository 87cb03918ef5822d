#include "pg/rows.h"

#include "funcapi.h"
#include "utils/memutils.h"
#include "utils/tuplestore.h"

void
rows_begin(Rows *rows, FunctionCallInfo fcinfo)
{
	InitMaterializedSRF(fcinfo, 0);
	rows->result = (ReturnSetInfo *) fcinfo->resultinfo;
	rows->memory = AllocSetContextCreate(CurrentMemoryContext, "classad", ALLOCSET_DEFAULT_SIZES);
	rows->row_memory = AllocSetContextCreate(rows->memory, "classad row", ALLOCSET_DEFAULT_SIZES);
	rows->callers_memory = MemoryContextSwitchTo(rows->memory);
}

Datum
rows_end(Rows *rows)
{
	MemoryContextSwitchTo(rows->callers_memory);
	MemoryContextDelete(rows->memory);
	return (Datum) 0;
}

void
row_begin(Rows *rows)
{
	host_poll();
	rows->count = 0;
	rows->outer_memory = MemoryContextSwitchTo(rows->row_memory);
}

void
row_end(Rows *rows)
{
	while (rows->count < rows->result->setDesc->natts)
		row_add_if(rows, false, 0);
	tuplestore_putvalues(rows->result->setResult, rows->result->setDesc, rows->values, rows->nulls);
	MemoryContextSwitchTo(rows->outer_memory);
	MemoryContextReset(rows->row_memory);
}
