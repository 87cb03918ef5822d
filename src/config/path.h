/* The parts of a file's name that $F, with its option letters, picks. No file is looked at. */
#ifndef CLASSAD_CONFIG_PATH_H
#define CLASSAD_CONFIG_PATH_H

#include "lang/base.h"

extern bool path_options_valid(Bytes options);
extern void path_append_parts(StringInfo out, Bytes path, Bytes options);

#endif
