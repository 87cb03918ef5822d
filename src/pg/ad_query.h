/* Runs a user's query for ads, with the user's rights. */
#ifndef CLASSAD_AD_QUERY_H
#define CLASSAD_AD_QUERY_H

#include "pg/datum.h"

typedef struct AdQuery
{
	const char *role; /* for messages, as "jobs" */
	const char *text; /* one SELECT that yields (id, ad), or the name of a table with those */
	Oid ad_type;

	/* Called in the caller's memory context. The ad is valid until it returns. */
	void (*on_ad)(void *context, int64 id, Bytes stored);
	void *context;
} AdQuery;

/* A row whose ad is NULL is skipped. */
extern void ad_query_run(const AdQuery *query);

#endif
