/* What HTCondor does with each knob. */
#ifndef CLASSAD_LINT_KNOBS_H
#define CLASSAD_LINT_KNOBS_H

#include "config/lint/lint.h"
#include "config/lint/patterns.h"

/* What an expression's value is for. */
typedef enum Purpose
{
	PURPOSE_FILTER,  /* lets through only what it is true of */
	PURPOSE_TRIGGER, /* acts when it is true */
	PURPOSE_RANK,
	PURPOSE_AMOUNT,
	PURPOSE_SETTING, /* a number or a boolean that needs no ad */
	PURPOSE_OTHER
} Purpose;

/* Whether the slot is running a job when the expression is evaluated. */
typedef enum Occupancy
{
	OCCUPANCY_ANY,
	OCCUPANCY_TARGET, /* it is running the target */
	OCCUPANCY_RIVAL   /* it is running a job that the target would displace */
} Occupancy;

/* How a knob that holds an expression is evaluated. */
typedef struct Role
{
	const char *daemon;
	Purpose purpose;
	Side my; /* SIDE_ANY where we do not know the ads */
	Side target;
	Occupancy occupancy;
	const char *names;
} Role;

/* The name without a daemon and a dot before it. */
extern Bytes knob_without_daemon(Bytes name);

/* The name without that, and without a "SLOT_TYPE_1_". */
extern Bytes knob_base(Bytes name);

/* NULL if the knob is not known to hold an expression. */
extern const Role *knob_role(Bytes base);

extern void knobs_add_fixed(Words *words);

/* Whether it is one of a family, such as STARTD_CRON_<name>_PERIOD. */
extern bool knob_is_of_family(Bytes base);

/* What has become of a knob of earlier versions, or NULL. */
extern const char *knob_fate(Bytes base);

#define DAEMONS                                                                                    \
	"MASTER COLLECTOR NEGOTIATOR SCHEDD SHADOW STARTD STARTER TOOL SUBMIT DEFRAG GRIDMANAGER "     \
	"JOB_ROUTER SHARED_PORT CREDD DAGMAN GANGLIAD HAD REPLICATION ROOSTER KBDD"

/* The pool lays these over each slot. In them, one that was never set stands for the slot's own. */
#define MACHINE_POLICY_KNOBS "START RANK WANT_VACATE MAXJOBRETIREMENTTIME"

#define OUR_KNOBS "PREEMPTION_SUSPENDS PREEMPTION_SPARES_VICTIMS"

#endif
