/*
 * Remembers the code of recent lines in the long form, from one ad to the next: most lines of a
 * pool's dump are in the ads before too, the long expressions above all. Its size is fixed.
 */
#ifndef CLASSAD_KNOWN_LINES_H
#define CLASSAD_KNOWN_LINES_H

#include "lang/parser.h"

/* As parse_long_attribute(). */
extern bool recall_or_parse_line(Source *source, StringInfo out);

#endif
