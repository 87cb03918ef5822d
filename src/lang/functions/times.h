/* What times.c and format_time.c share. */
#ifndef CLASSAD_FUNCTIONS_TIMES_H
#define CLASSAD_FUNCTIONS_TIMES_H

#include "lang/function.h"

#define STEPS_PER_DATE 32

extern bool local_date(Eval *eval, int64 seconds, struct tm *date);

/* An abstime's date at its own offset, or a number's in the local zone. */
extern bool date_of(Eval *eval, Value time, struct tm *date);

extern Value format_time(const Call *call);

#endif
