/* Streams dumps to the server. */
#ifndef CLASSAD_STAGE_H
#define CLASSAD_STAGE_H

#include "cli/connection.h"

/* Begins a transaction, and fills its table classad_input. The paths end with NULL. */
extern void stage_dumps(PGconn *connection, const char *kind, char **paths, bool may_be_by_hand);

#endif
