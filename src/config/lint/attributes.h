/* What is known of the attributes that policy is written with. */
#ifndef CLASSAD_LINT_ATTRIBUTES_H
#define CLASSAD_LINT_ATTRIBUTES_H

#include "config/lint/lint.h"
#include "config/lint/patterns.h"

typedef enum Sort
{
	SORT_UNKNOWN,
	SORT_STRING,
	SORT_BOOLEAN,

	/* Numbers */
	SORT_NUMBER,
	SORT_KIB,
	SORT_MIB,
	SORT_DATE
} Sort;

typedef enum Presence
{
	PRESENT_MOSTLY,
	PRESENT_SOMETIMES,
	PRESENT_WHEN_RUNNING,    /* on a busy slot, or a job that has started */
	PRESENT_WHEN_NEGOTIATING /* the negotiator adds it to its own copy */
} Presence;

typedef struct Facts
{
	Side side;
	Sort sort;
	Presence presence;
	const char *names;
} Facts;

/* Each name means its Facts. */
extern void attributes_add_known(Words *words);

/* The strings that the attribute can hold, between blanks, or NULL. */
extern const char *attribute_values(Bytes name);

/* For an attribute that HTCondor no longer has, what to do instead. Otherwise NULL. */
extern const char *attribute_successor(Bytes name);

#define OUR_ATTRIBUTES "MyRunningJob MachineJobs MachineSlots"

#endif
