/* HTCondor's built-in values for the knobs and macros that policy is written with. */
#ifndef CLASSAD_CONFIG_DEFAULTS_H
#define CLASSAD_CONFIG_DEFAULTS_H

#include "lang/base.h"

/* The version of HTCondor whose defaults and templates these are. */
#define HTCONDOR_MAJOR 25
#define HTCONDOR_MINOR 7
#define HTCONDOR_PATCH 2

typedef struct Default
{
	Bytes name;
	Bytes text; /* NULL data for what HTCondor learns from its host */
} Default;

extern const Default defaults[];
extern const int default_count;

/* NULL if the name has none. */
extern const Default *default_find(Bytes name);

#endif
