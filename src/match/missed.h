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

/* False if there is no room for it. */
extern bool missed_add(Missed *missed, Bytes name);

/* Those that are stored in the ad, as code that is the same pointer for the same names, or NULL. */
extern Code missed_names_in(Missed *missed, Ad *ad);

/* Adds those in a job's overlay, which sets attributes and hides none. It may be NULL. */
extern Code missed_names_with(Missed *missed, Code in_ad, const struct Overlay *overlay);

#endif
