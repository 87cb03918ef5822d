/* Where a name is looked up: an ad, the ads around it, and the other ad of a match. */
#ifndef CLASSAD_SCOPE_H
#define CLASSAD_SCOPE_H

#include "lang/ad.h"
#include "lang/value.h"

struct Scope
{
	Ad *stored; /* a stored ad, or else */
	Code code;  /* an OP_AD node */
	const Scope *parent;
	bool is_fence; /* has no attributes, and lets only the names of scopes through */

	/* Where a bare name is sought last. On an outermost ad, this is also what TARGET means. */
	const Scope *target;
};

/* Sets up the two ads of a match, each as the other's target. */
static inline void
scope_pair(Scope pair[2], Ad *my, Ad *target)
{
	pair[0] = (Scope){.stored = my, .target = target ? &pair[1] : NULL};
	pair[1] = (Scope){.stored = target, .target = &pair[0]};
}

/* Our additions to a slot. The ads in them are closed: a name that one lacks is undefined. */
static inline bool
name_holds_closed_ads(NameId id)
{
	return id == NAME_MyRunningJob || id == NAME_MachineJobs || id == NAME_MachineSlots;
}

typedef struct Eval Eval;

/* What a name stands for: an attribute, or else a value, as for MY, or undefined. */
typedef struct Binding
{
	Code code;
	const Scope *scope; /* the ad that holds the code */
	Value value;
} Binding;

/* The ad's own attribute, or NULL. */
extern Code scope_find(Eval *eval, const Scope *scope, const AdName *name);

/* Looks in the ad and in the ads around it, as for "ad.name". */
extern Binding scope_select(Eval *eval, const Scope *scope, const AdName *name);

/* The same and then in the target, as for a bare name. */
extern Binding scope_resolve(Eval *eval, const Scope *scope, const AdName *name);

extern const Scope *scope_outermost(const Scope *scope);

/* Appends the ad as one OP_AD node. */
extern void scope_to_code(const Scope *scope, StringInfo out);

#endif
