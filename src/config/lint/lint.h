/*
 * Finds the mistakes in condor_config text.
 *
 * A noisy linter is worse than none. What may well be meant, or be settled by a file that we have
 * not seen, is at most a note.
 */
#ifndef CLASSAD_LINT_H
#define CLASSAD_LINT_H

#include "lang/eval.h"

typedef enum Severity
{
	SEVERITY_NOTE,
	SEVERITY_WARNING, /* HTCondor accepts it, but it does not do what it seems to */
	SEVERITY_ERROR    /* it does not read, or cannot be evaluated */
} Severity;

typedef struct Finding
{
	int line;
	const char *knob; /* NULL if the line sets none */
	Severity severity;
	const char *kind;
	const char *message;
	const char *fix; /* NULL if none is likely */
} Finding;

typedef struct Findings
{
	Finding *items;
	int count;
} Findings;

/* A set of kinds of ad. */
typedef enum Side
{
	SIDE_NONE = 0,
	SIDE_SLOT = 1,
	SIDE_JOB = 2,
	SIDE_ANY = SIDE_SLOT | SIDE_JOB
} Side;

typedef struct Linter Linter;

extern Linter *lint_create(Environment environment);

/* Shows it a stored ad of the pool, a slot or a job. It copies what it needs. */
extern void lint_add_ad(Linter *linter, Side side, Bytes stored);

/* In the order of their lines. Call it once. */
extern Findings lint_text(Linter *linter, Bytes text);

#endif
