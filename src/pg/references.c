/* classad_references(): what lang/reads.h finds, sorted and each once. */
#include "postgres.h"

#include "funcapi.h"
#include "utils/builtins.h"
#include "utils/tuplestore.h"

#include "lang/arena.h"
#include "lang/reads.h"
#include "pg/datum.h"

typedef struct Read
{
	ReadSide side;
	AdName name;
} Read;

typedef struct Reads
{
	Arena arena;
	Read *items;
	int count;
} Reads;

static void
add_read(void *context, ReadSide side, const AdName *name)
{
	Reads *reads = context;

	arena_append(&reads->arena, reads->items, reads->count, ((Read){side, *name}));
}

static int
compare_reads(const void *a, const void *b, void *unused)
{
	const Read *first = a;
	const Read *second = b;

	if (first->side != second->side)
		return (int) first->side - (int) second->side;
	return name_compare(&first->name, &second->name);
}

SQL_FUNCTION(classad_references)
{
	ReturnSetInfo *result = (ReturnSetInfo *) fcinfo->resultinfo;
	Datum sides[] = {[READ_MY] = CStringGetTextDatum("my"),
					 [READ_TARGET] = CStringGetTextDatum("target"),
					 [READ_EITHER] = 0};
	Code my = PG_NARGS() == 2 ? ad_code(PG_GETARG_DATUM(0)) : NULL;
	Reads reads = {0};

	InitMaterializedSRF(fcinfo, 0);
	find_reads(expr_code(PG_GETARG_DATUM(PG_NARGS() - 1)), my, add_read, &reads);
	qsort_interruptible(reads.items, reads.count, sizeof(Read), compare_reads, NULL);
	for (int i = 0; i < reads.count; i++)
	{
		const Read *read = &reads.items[i];

		host_poll();
		if (i == 0 || compare_reads(read - 1, read, NULL) != 0)
			tuplestore_putvalues(result->setResult, result->setDesc,
								 (Datum[]){sides[read->side], name_datum(&read->name)},
								 (bool[]){read->side == READ_EITHER, false});
	}
	return (Datum) 0;
}
