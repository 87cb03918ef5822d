/* A survey's counts, for each clause. */
#ifndef CLASSAD_TALLY_H
#define CLASSAD_TALLY_H

#include "match/explain/survey.h"

#define MOST_LACKING 5

typedef struct Tally
{
	const Condition *shown; /* of several, the one that fails most */
	int variants;

	int slots; /* that have it */
	int failed;
	int only_obstacle;
	int undefined;
	int errors;
	const AdName *lacking[MOST_LACKING];
	int lacking_count;

	/* The last slot that each count has met: one slot may have several variants. */
	int last_having;
	int last_failing;
} Tally;

typedef struct Tallies
{
	Tally **items; /* the job's clauses, then the slots', in the order in which they were met */
	int count;
} Tallies;

/* Once all slots are in. It also gives each condition its tally. */
extern Tallies survey_tally(Survey *survey);

/* The job's attributes that the clause read, as an OP_AD node. NULL if there are none. */
extern Code tally_job_attributes(Survey *survey, const Tally *tally);

#endif
