/* What follows "if" or "elif". It is no ClassAd expression: HTCondor allows only a few forms. */
#ifndef CLASSAD_CONFIG_CONDITION_H
#define CLASSAD_CONFIG_CONDITION_H

#include "config/state.h"

/* Records an error if it has none of those forms. */
extern bool condition_holds(Config *config, Bytes condition);

#endif
