/* The text within absTime("...") and relTime("..."). */
#ifndef CLASSAD_TIME_TEXT_H
#define CLASSAD_TIME_TEXT_H

#include "lang/host.h"
#include "lang/value.h"

/* Each gives an error value for bad text. A time without an offset is local to the zone. */
extern Value abstime_from_text(Bytes text, const Zone *zone);
extern Value reltime_from_text(Bytes text);

/*
 * Appends an abstime or a reltime as HTCondor writes it. With "exact", a time which that text would
 * not give back is written in another way that does.
 */
extern void time_to_text(StringInfo out, Value time, bool exact);

#endif
