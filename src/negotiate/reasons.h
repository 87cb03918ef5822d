/* Why the jobs that a cycle did not start are still idle. */
#ifndef CLASSAD_REASONS_H
#define CLASSAD_REASONS_H

#include "negotiate/cycle.h"

typedef struct IdleReason
{
	const char *reason; /* a word or two */
	const char *detail;
} IdleReason;

/*
 * Runs a cycle that was prepared with OFFERS_ALL, which cannot be used afterwards. There is one
 * result for each of cycle->jobs, with no reason if the job starts, or if "only" is another.
 */
extern IdleReason *idle_reasons(Cycle *cycle, const Job *only);

#endif
