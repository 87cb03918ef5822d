/* HTCondor's XML, through Expat. */
#ifndef CLASSAD_XML_H
#define CLASSAD_XML_H

#include "lang/parser.h"

/* All of the text, as one <c> element. "out" is empty at first. */
extern bool parse_xml_ad(Source *source, StringInfo out);

#endif
