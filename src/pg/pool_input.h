/* Reads the tables of classad_pool into memory, with the caller's rights and snapshot. */
#ifndef CLASSAD_POOL_INPUT_H
#define CLASSAD_POOL_INPUT_H

#include "negotiate/cycle.h"
#include "pg/datum.h"

/* Raises an error if the texts, each laid over the one before, make no policy. */
extern Policy read_policy(Bytes stored, Bytes laid_over);

/* "function" is any of the extension's. The claims are laid over the slots. */
extern Pool *read_pool(Oid function, Bytes config);

/* With the accountant's submitters, but no jobs yet. */
extern Cycle *read_cycle(Oid function, Bytes config);
extern void read_idle_jobs(Oid function, Cycle *cycle);

/* Both of those. */
extern Cycle *read_cycle_with_jobs(Oid function, Bytes config);

/* A user's query that yields claim_id, and optionally job_id. */
extern void read_preemptible(Cycle *cycle, const char *text);

#endif
