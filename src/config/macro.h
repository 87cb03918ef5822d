/* Finds the macros in a text. Whatever is not a well-formed macro is just text, as in HTCondor. */
#ifndef CLASSAD_CONFIG_MACRO_H
#define CLASSAD_CONFIG_MACRO_H

#include "config/state.h"

/* $FUNCTION(body) or $(name:fallback) */
typedef struct Macro
{
	Bytes whole;
	Bytes function; /* empty for a plain macro */
	Bytes body;
	Bytes name;
	Bytes fallback;

	/* From here on, the text may yet turn into a macro around this one, as in $(A_$(B)). */
	const char *unsettled;
} Macro;

/* The first one. False if there is none, or on an error. */
extern bool macro_find(Config *config, Bytes text, Macro *macro);

#endif
