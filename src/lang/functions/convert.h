/* Conversions between types. Each gives its type, or undefined for undefined, or error. */
#ifndef CLASSAD_FUNCTIONS_CONVERT_H
#define CLASSAD_FUNCTIONS_CONVERT_H

#include "lang/eval.h"
#include "lang/printer.h"

extern Value to_integer(Eval *eval, Value value);
extern Value to_real(Eval *eval, Value value);
extern Value to_string(Eval *eval, Value value);

/* Drops the fraction. Error for NaN, and past 64 bits. */
extern Value real_to_integer(double real);

extern Value code_to_string(Eval *eval, Code code, PrintStyle style);

#endif
