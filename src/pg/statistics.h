/* How the sample of ads is kept in pg_statistic. */
#ifndef CLASSAD_STATISTICS_H
#define CLASSAD_STATISTICS_H

#include "postgres.h"

/* From the range that pg_statistic.h leaves for private use. */
#define STATISTIC_KIND_SAMPLE_ADS 17243

#endif
