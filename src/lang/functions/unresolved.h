/* The names that an expression needs and that its ad does not define, for unresolved(). */
#ifndef CLASSAD_FUNCTIONS_UNRESOLVED_H
#define CLASSAD_FUNCTIONS_UNRESOLVED_H

#include "lang/functions/text_map.h"

/* Adds them as keys, some with a prefix such as "TARGET.". False on a cycle or a bad selection. */
extern bool find_unresolved(TextMap *names, Binding binding);

#endif
