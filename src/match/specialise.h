/* Puts an ad's own attributes into one of its expressions, leaving what depends on the other ad. */
#ifndef CLASSAD_SPECIALISE_H
#define CLASSAD_SPECIALISE_H

#include "match/term.h"

typedef struct Specialiser
{
	Terms *terms;
	Side side;
	Scope scope;
	Eval eval; /* its arena holds the terms, which also point into the ad */
} Specialiser;

/* Turns to another ad, and forgets the terms of the last. */
extern void specialiser_begin(Specialiser *specialiser, Ad *ad);

/* The attribute as the other ad sees it through TARGET. */
extern const Term *specialise_attribute(Specialiser *specialiser, const AdName *name);

extern const Term *specialise_code(Specialiser *specialiser, Code code);

static inline const Term *
specialise_id(Specialiser *specialiser, NameId id)
{
	AdName name = name_from_id(id);

	return specialise_attribute(specialiser, &name);
}

#endif
