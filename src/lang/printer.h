/* From code to text. */
#ifndef CLASSAD_PRINTER_H
#define CLASSAD_PRINTER_H

#include "lang/code.h"

typedef enum PrintStyle
{
	/* New syntax that reads back to equal code, and is valid text for the host. */
	PRINT_EXACT,

	/* The same in the old syntax. That has no escape but \", so not every string reads back. */
	PRINT_OLD,

	/* New syntax byte for byte as HTCondor's string() gives it. */
	PRINT_HTCONDOR,

	/* The same with a line for each element and attribute, as HTCondor's unparse() gives it. */
	PRINT_INDENTED
} PrintStyle;

extern void print_code(StringInfo out, Code code, PrintStyle style);

/* The same in new memory. A NUL follows it. */
extern Bytes print_anew(Code code, PrintStyle style);

/* A string without quotes or escapes, but for octal ones where it is not valid text. */
extern void print_as_text(StringInfo out, Bytes string);

#endif
