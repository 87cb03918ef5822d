/* A value of the configuration as a ClassAd expression that needs no ad. */
#ifndef CLASSAD_CONFIG_CONSTANT_H
#define CLASSAD_CONFIG_CONSTANT_H

#include "config/state.h"
#include "lang/value.h"

/* Appends the result as code, unless the text does not parse or the Config has an error. */
extern bool constant_evaluate(Config *config, Bytes text, StringInfo result);

/* Undefined unless all of the text is a number as C writes it, so 010 is ten. */
extern Value constant_plain_number(Bytes text);

/* Such a number, or an expression that gives a finite number or a boolean. Undefined otherwise. */
extern Value constant_number(Config *config, Bytes text);

#endif
