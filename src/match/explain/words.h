/* Explanations as people read them. */
#ifndef CLASSAD_WORDS_H
#define CLASSAD_WORDS_H

#include "match/explain/fixes.h"

/* "with RequestMemory of at most 16384, 212 slots match". "noun" is as "slot". */
extern char *describe_fix(const Fix *fix, const char *noun);

/* Why none of the slots matches, in words that can follow a colon. There must be a slot. */
extern char *describe_obstacles(Survey *survey, const Fixes *fixes, const char *noun);

extern char *printed(Code code);

/* For a job that matches partitionable slots, none of which can give it a share. */
extern char *describe_misfit(const Survey *survey);

#endif
