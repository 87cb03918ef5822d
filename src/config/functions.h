/* The macro functions, such as $INT(NAME). Their names are in upper case only. */
#ifndef CLASSAD_CONFIG_FUNCTIONS_H
#define CLASSAD_CONFIG_FUNCTIONS_H

#include "config/state.h"

extern bool macro_function_exists(Bytes name);

/* Appends the result, or records an error. */
extern void macro_function_call(Config *config, Bytes name, Bytes arguments, StringInfo out);

#endif
