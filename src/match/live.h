/*
 * The matcher as a negotiator uses it: slots change, and it asks many things about one job at a
 * time. It is created with matcher_create(), but no answer is kept for later jobs.
 */
#ifndef CLASSAD_LIVE_H
#define CLASSAD_LIVE_H

#include "lang/overlay.h"
#include "match/numbers.h"

/* These come before the first job. */

/* The slot is not copied, and the ad, which is opened on the same bytes, may have an overlay. */
extern void matcher_borrow_slot(Matcher *matcher, Bytes stored, Ad *ad);

/* Returns its number, for formula_number(). */
extern int matcher_add_formula(Matcher *matcher, Formula formula);

/* An attribute that overlays may change. Whether a slot has it at all must not change. */
extern void matcher_add_variable(Matcher *matcher, AdName name);

/* The same for all names that have this and then a digit, as "slot1_State"; those may come and go.
 */
extern void matcher_set_variable_prefix(Matcher *matcher, Bytes prefix);

/*
 * Turns to this job. The probe is for filter_slots(), job_rank() and their like, and is valid until
 * the next job. It records what they read of the job.
 */
extern Probe *matcher_focus(Matcher *matcher, Bytes job, const Overlay *overlay);

/* After a change to a variable attribute. */
extern void matcher_slot_changed(Matcher *matcher, int slot);

/* Its "mentioned" has the names that the slots and the formulas may read of a job. */
extern const Terms *matcher_terms(Matcher *matcher);

#endif
