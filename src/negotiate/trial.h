/*
 * Changes to a cycle that can be taken back, as those of a gang that does not get all its slots.
 * Whatever a placement changes, it first hands to TRIAL_SAVE. Outside a trial that does nothing.
 */
#ifndef CLASSAD_TRIAL_H
#define CLASSAD_TRIAL_H

#include "negotiate/cycle.h"

/* Trials nest. The result is for trial_end(). */
extern int trial_begin(Cycle *cycle);
extern void trial_end(Cycle *cycle, int begun, bool keep);

/* The memory must stay where it is, which an item of an array that grows does not. */
extern void trial_save(Cycle *cycle, void *at, size_t size);
#define TRIAL_SAVE(cycle, variable) trial_save(cycle, &(variable), sizeof(variable))

/* The slot's holdings, and that its ad has to be brought up to date after an undoing. */
extern void trial_save_slot(Cycle *cycle, PoolSlot *slot);

#endif
