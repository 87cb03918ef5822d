/* The long form: a line for each attribute. */
#ifndef CLASSAD_LONG_H
#define CLASSAD_LONG_H

#include "lang/parser.h"

/* One ad, up to the line that ends it, as an OP_AD node. "out" is empty at first. */
extern bool parse_long_ad(Source *source, StringInfo out);

#endif
