/*
 * Equality and order as SQL sees them. They are in users' indexes, so they must never change.
 *
 * Names compare without case, values by type and bytes, and expressions by tree. Nothing depends on
 * which names the dictionary has, or on how an ad was packed.
 */
#ifndef CLASSAD_COMPARE_H
#define CLASSAD_COMPARE_H

#include "lang/ad.h"

/* In the order of the operators, but with integers and reals together, by size. */
extern int code_compare(Code a, Code b);

/* By the number of attributes, and then by the first that differs. */
extern int ad_compare(Ad *a, Ad *b);

#endif
