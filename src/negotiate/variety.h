/* Which attributes multiply the kinds of job, and so the work of a cycle. */
#ifndef CLASSAD_VARIETY_H
#define CLASSAD_VARIETY_H

#include "negotiate/cycle.h"

typedef struct Variety
{
	Bytes attribute;
	int value_count;
	int kinds_without; /* that would be left if nothing mentioned the attribute */
} Variety;

typedef struct Varieties
{
	Variety *items; /* for each attribute that some job has, and that its kind depends on */
	int count;
	int kind_count;
} Varieties;

/* For a prepared cycle. */
extern Varieties cycle_varieties(Cycle *cycle);

#endif
