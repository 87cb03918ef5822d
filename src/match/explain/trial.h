/* Changes to the job, and which slots they would win. */
#ifndef CLASSAD_TRIAL_H
#define CLASSAD_TRIAL_H

#include "match/explain/survey.h"

/* From the gentlest. */
typedef enum ChangeKind
{
	CHANGE_SPELLING,
	CHANGE_LOWER,
	CHANGE_RAISE,
	CHANGE_ADD_ITEM,
	CHANGE_DEFINE,
	CHANGE_VALUE,
	CHANGE_REMOVE
} ChangeKind;

/* To one of the job's clauses, or else to an attribute. */
typedef struct Change
{
	const Condition *clause;
	Attribute attribute; /* as it is now */

	ChangeKind kind;
	Code code; /* what the clause or the attribute becomes */
	Code from; /* the misspelt name */
	Code to;   /* the right name, or the item that is added */
} Change;

#define MOST_CHANGES 6

typedef struct Changes
{
	Change items[MOST_CHANGES];
	int count;
} Changes;

typedef struct SlotList
{
	SurveyedSlot **items;
	int count;
} SlotList;

/* Whether the clause's value can depend on what the change alters. */
extern bool change_affects(const Change *change, const Condition *condition);

/* The slots that have no obstacle but those that the changes affect. */
extern SlotList slots_in_reach(Survey *survey, const Changes *changes);

/* Whether the slot would pass each clause that the last of the changes affects. */
extern bool last_change_helps(Survey *survey, const Changes *changes, const SurveyedSlot *slot);

/* The attributes that the changes set, as an OP_AD node. */
extern Code changes_as_ad(Survey *survey, const Changes *changes);

/* Those that match the job with these attributes laid over it. The list is used up. */
extern SlotList slots_matching(Survey *survey, SlotList reach, Code attributes);

#endif
