/* What the targets share. Each of them defines fuzz(), and need free nothing. */
#ifndef CLASSAD_FUZZ_H
#define CLASSAD_FUZZ_H

#include <assert.h>

#include "lang/ad.h"
#include "lang/parser.h"

extern void fuzz(Bytes input);

/* NULL if the text does not parse, and then the error must lie within it. */
extern Code parsed(bool (*parse)(Source *, StringInfo), Bytes text);

extern Ad *stored(Code code);

/* Aborts unless the code comes back the same from being printed and, for an ad, stored. */
extern void check_round_trips(Code code);

#endif
