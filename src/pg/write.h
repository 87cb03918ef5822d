/* Ads as text in a dump format. */
#ifndef CLASSAD_PG_WRITE_H
#define CLASSAD_PG_WRITE_H

#include "dump/write.h"

typedef Refusal (*Writer)(StringInfo out, Code ad);

/* Raises an error if the format cannot hold the ad. */
extern char *ad_written(Code ad, Writer writer);

#endif
