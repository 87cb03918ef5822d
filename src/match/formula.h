/* An expression that is evaluated in each slot, with the job as TARGET, for a number. */
#ifndef CLASSAD_FORMULA_H
#define CLASSAD_FORMULA_H

#include "lang/code.h"
#include "match/slot_set.h"

/* What a value that is no number is worth. */
typedef enum NumberUse
{
	AS_RANK, /* 0 */
	AS_KEY   /* minus infinity, to sort last */
} NumberUse;

typedef struct Formula
{
	Code code; /* or else the slot's own attribute: */
	NameId attribute;
	NumberUse use;
	const SlotSet *slots; /* those that it will be asked of; NULL for all */
} Formula;

#define RANK_FORMULA ((Formula){.attribute = NAME_Rank, .use = AS_RANK})

#endif
