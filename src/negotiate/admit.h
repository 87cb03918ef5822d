/*
 * What an ad goes through on its way into the pool: it loses its claim secrets, and gains what a
 * hand-written one leaves out.
 *
 * Each of these returns the new ad as an OP_AD node, or NULL if it is fine as it is.
 */
#ifndef CLASSAD_ADMIT_H
#define CLASSAD_ADMIT_H

#include "lang/ad.h"

/* Only removes the secrets. */
extern Code admit_record(Ad *ad);

extern Code admit_slot(Ad *slot);

/* A job that names nobody is this user's. */
extern Code admit_job(Ad *job, Bytes user);

#endif
