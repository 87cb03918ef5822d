/* Replaces macros with their values. After an error, the results are empty. */
#ifndef CLASSAD_CONFIG_EXPAND_H
#define CLASSAD_CONFIG_EXPAND_H

#include "config/state.h"

extern Bytes expand_text(Config *config, Bytes text);
extern Bytes expand_assignment(Config *config, Assignment *assignment);

/* Ties each mention of the knob that is being set to the value that it has had so far. */
extern Bytes bind_self_references(Config *config, Bytes name, Bytes text);

#endif
