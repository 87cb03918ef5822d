/* Fair share. */
#ifndef CLASSAD_SHARES_H
#define CLASSAD_SHARES_H

#include "negotiate/cycle.h"

/* Of something among submitters, in inverse proportion to their priorities. */
typedef struct Split
{
	double worst_priority;
	double norm;
} Split;

extern Split split_among(Submitter *const *submitters, int count);
extern double split_fraction(Split split, const Submitter *submitter);

/* Divides this much among the submitters of cycle->serving. */
extern void shares_negotiate(Cycle *cycle, double cap);

#endif
