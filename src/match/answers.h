/*
 * What opaque code has given for each slot, kept for all jobs that agree in what it read of them.
 * Jobs that differ in much else often ask the same of a slot's GPUs, for one.
 */
#ifndef CLASSAD_ANSWERS_H
#define CLASSAD_ANSWERS_H

#include "match/probe.h"

/* For the job at hand. If it is NULL, work it out and hand it to answer_keep(). */
extern const Term *answer_find(Probe *probe, Opaque *opaque, int slot);

/* An answer that cannot be kept is given as NULL. */
extern void answer_keep(Probe *probe, Opaque *opaque, int slot, const Term *answer);

#endif
