/* The families of functions, each in a file of its own. */
#ifndef CLASSAD_FUNCTIONS_TABLES_H
#define CLASSAD_FUNCTIONS_TABLES_H

#include "lang/function.h"

extern const Function argument_functions[];
extern const Function expression_functions[];
extern const Function host_functions[];
extern const Function list_functions[];
extern const Function number_functions[];
extern const Function pattern_functions[];
extern const Function string_functions[];
extern const Function string_list_functions[];
extern const Function time_functions[];
extern const Function type_functions[];
extern const Function version_functions[];

#endif
