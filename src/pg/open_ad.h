/*
 * Opens a classad argument, sharing what was unpacked for recent calls. So several reads of one
 * row's ad unpack it once, and so does a loop in which one ad stays the same.
 */
#ifndef CLASSAD_OPEN_AD_H
#define CLASSAD_OPEN_AD_H

#include "pg/datum.h"

typedef struct OpenAd
{
	Ad ad;
	struct RecentAd *recent;
	Datum datum;
} OpenAd;

/* At most two may be open at once. What is found in one stays valid until the next is opened. */
extern void open_ad(OpenAd *open, Datum datum);

/* Remembers the work. It does no harm if an error skips this. */
extern void close_ad(OpenAd *open);

#endif
