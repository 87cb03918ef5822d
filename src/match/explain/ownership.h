/* Which of a job's attributes are its owner's to set. */
#ifndef CLASSAD_OWNERSHIP_H
#define CLASSAD_OWNERSHIP_H

#include "match/explain/survey.h"

/* Whether it makes sense to tell the job's owner to change what this clause read. */
extern bool is_changeable(Survey *survey, const Condition *reader, const Attribute *read);

/* HTCondor's negotiator adds these to the job. */
extern bool is_set_by_negotiator(const AdName *name);

/* Such as RequestMemory. */
extern bool is_request(const AdName *name);

#endif
