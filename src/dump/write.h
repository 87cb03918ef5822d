/* An OP_AD node as text that both we and HTCondor read back to the same ad. */
#ifndef CLASSAD_WRITE_H
#define CLASSAD_WRITE_H

#include "lang/code.h"

/* Why a format cannot hold an ad. The reason is NULL if it can. */
typedef struct Refusal
{
	const char *reason;
	Code name; /* of the attribute at fault, if there is one */
} Refusal;

/* A line for each attribute. */
extern Refusal write_long_ad(StringInfo out, Code ad);

/* These write one line, without its end. */
extern Refusal write_new_ad(StringInfo out, Code ad);
extern Refusal write_json_ad(StringInfo out, Code ad);

#endif
