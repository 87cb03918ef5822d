/* The text of the Requirements for a hand-written ad: that the job's requests fit the slot. */
#ifndef CLASSAD_REQUIREMENTS_H
#define CLASSAD_REQUIREMENTS_H

#include "lang/ad.h"
#include "lang/value.h"

extern const char *default_job_requirements(Ad *job);
extern const char *default_slot_requirements(Ad *slot);

/* Empty unless the attribute is written as a string. */
static inline Bytes
find_string(Ad *ad, NameId id)
{
	Code found = ad_find_id(ad, id);

	return found && code_op(found) == OP_STRING ? value_string(literal_value(found)) : BYTES("");
}

#endif
