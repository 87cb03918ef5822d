/* Runs a query, which may be a user's, with the user's rights. */
#ifndef CLASSAD_QUERY_H
#define CLASSAD_QUERY_H

#include "pg/datum.h"

#include "executor/tuptable.h"

/* The callbacks run in the caller's memory context. A row is valid until its callback returns. */
typedef struct RowQuery
{
	const char *role; /* for messages, as "jobs" */
	const char *text; /* one SELECT */
	void (*on_columns)(struct RowQuery *query, TupleDesc columns);
	void (*on_row)(struct RowQuery *query, const Datum *values, const bool *nulls);
	void *context;

	TupleDesc columns;
	MemoryContext row_memory;
} RowQuery;

extern void query_run(RowQuery *query);

extern bool column_is_integer(TupleDesc columns, int place);
extern int64 column_integer(const RowQuery *query, const Datum *values, int place);
extern Bytes column_ad(const RowQuery *query, const Datum *values, int place);

typedef struct AdQuery
{
	const char *role;
	const char *text; /* one SELECT that yields (id, ad), or the name of a table with those */
	Oid ad_type;
	void (*on_ad)(void *context, int64 id, Bytes stored);
	void *context;
} AdQuery;

/* A row whose ad is NULL is skipped. */
extern void ad_query_run(AdQuery *query);

/* The same for the text in an argument of an SQL function. Nothing is run if that is NULL. */
extern void ad_query_run_argument(FunctionCallInfo fcinfo, int argument, AdQuery query);

#endif
