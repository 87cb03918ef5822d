/* From text to the two types. These return zero after an error, if the context takes soft ones. */
#ifndef CLASSAD_READ_H
#define CLASSAD_READ_H

#include "pg/datum.h"

#include "nodes/nodes.h"

/* Exactly one ad, in any format. */
extern Datum ad_from_text(Bytes text, Node *context);

extern Datum expr_from_text(Bytes text, Node *context);

#endif
