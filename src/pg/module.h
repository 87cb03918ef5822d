/* The settings. */
#ifndef CLASSAD_MODULE_H
#define CLASSAD_MODULE_H

#include "lang/eval.h"

/* With the clock of classad.now, and the zone of TimeZone. */
extern Environment session_environment(void);

#endif
