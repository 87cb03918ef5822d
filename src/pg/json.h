/* HTCondor's JSON, through the server's parser. */
#ifndef CLASSAD_JSON_H
#define CLASSAD_JSON_H

#include "lang/parser.h"

/* All of the text, which the splitter has found to be one object. "out" is empty at first. */
extern bool parse_json_ad(Source *source, StringInfo out);

#endif
