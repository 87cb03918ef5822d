/* Finds what to make of one attribute or clause of the job. */
#ifndef CLASSAD_REMEDY_H
#define CLASSAD_REMEDY_H

#include "match/explain/ownership.h"
#include "match/explain/trial.h"

/*
 * The last of the changes names an attribute or a clause. Each of these completes it so that it
 * helps some of the slots, or returns false. The first keeps the attribute or clause.
 */
extern bool remedy_by_altering(Survey *survey, Changes *changes, SlotList slots);
extern bool remedy_by_removing(Survey *survey, Changes *changes, SlotList slots);

#endif
