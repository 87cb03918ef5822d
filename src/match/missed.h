/*
 * The names outside the dictionary that the evaluator has sought in some job in vain.
 *
 * There can be thousands: a slot's AvailableGPUs lists its devices by name, and a job that counts
 * them is asked for each name first. So a memo does not note each absence, but once which of these
 * names the job has, and that is nearly always none. The set only grows, so what was noted holds.
 */
#ifndef CLASSAD_MISSED_H
#define CLASSAD_MISSED_H

#include "lang/ad.h"
#include "match/store.h"

typedef struct Missed
{
	Store store;
	StringInfoData name; /* scratch */
	StringInfoData found;
} Missed;

extern void missed_init(Missed *missed);
extern void missed_add(Missed *missed, Bytes name);

/* Those that the ad has, as code that is the same pointer for the same names. NULL for none. */
extern Code missed_names_in(Missed *missed, Ad *ad);

#endif
