/* The smallest changes to a job that matches no slot, after which it matches some. */
#ifndef CLASSAD_FIXES_H
#define CLASSAD_FIXES_H

#include "match/explain/trial.h"

#define MOST_FIXES 4

typedef struct Fix
{
	Changes changes;
	int reach; /* how many slots have no other obstacles than those that it goes at */
	Code ad;   /* the attributes that it sets */
	SlotList matching;
} Fix;

typedef struct Fixes
{
	Fix items[MOST_FIXES]; /* by reach, and then the gentlest first */
	int count;
	SlotList closest; /* the slots with the fewest obstacles, and of those the most with the same */
} Fixes;

/* After survey_tally(). It has several changes in a fix only if no single one is enough. */
extern Fixes *survey_fixes(Survey *survey);

#endif
