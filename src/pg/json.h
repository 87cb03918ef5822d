/* HTCondor's JSON, through the server's parser. */
#ifndef CLASSAD_JSON_H
#define CLASSAD_JSON_H

#include "dump/builder.h"

/* All of the text, which the splitter has found to be one object. "out" is empty at first. */
extern bool parse_json_ad(Source *source, StringInfo out);

/* As a string, or as the expression that it holds. */
extern void add_json_string(Builder *builder, Bytes string);

#endif
