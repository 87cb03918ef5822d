/* Tells the user where text does not parse, and why. */
#ifndef CLASSAD_SYNTAX_ERROR_H
#define CLASSAD_SYNTAX_ERROR_H

#include "lang/parser.h"

#include "nodes/nodes.h"

/* The subject is such as "ClassAd expression". Returns only if the context takes soft errors. */
extern void report_syntax_error(Node *context, const char *subject, Bytes text, SyntaxError error);

#endif
