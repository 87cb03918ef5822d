/* The language's values as jsonb. */
#ifndef CLASSAD_JSONB_H
#define CLASSAD_JSONB_H

#include "pg/datum.h"

/* As the cast of an ad gives an attribute that has this code. */
extern Datum code_jsonb_datum(Code code);

#endif
