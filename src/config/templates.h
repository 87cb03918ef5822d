/* What "use CATEGORY : NAME(arguments)" stands for. */
#ifndef CLASSAD_CONFIG_TEMPLATES_H
#define CLASSAD_CONFIG_TEMPLATES_H

#include "lang/base.h"

/*
 * In the text, $(2) is the second argument, $(2:x) gives it a fallback, $(2+) runs on to the last
 * argument, and $(2?) is whether there is one.
 */
typedef struct Template
{
	const char *category;
	const char *name;
	int min_arguments;
	const char *text;
} Template;

extern bool template_category_exists(Bytes category);

/* NULL if HTCondor has no such template. */
extern const Template *template_find(Bytes category, Bytes name);

/* The first one that sets this knob, or NULL. */
extern const Template *template_setting(Bytes knob);

/* Appends the text with the arguments put in. False if there are too few. */
extern bool template_fill(const Template *template, Bytes arguments, StringInfo out);

#endif
