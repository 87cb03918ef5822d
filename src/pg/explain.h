/* What classad_explain() and classad_why() have in common. */
#ifndef CLASSAD_PG_EXPLAIN_H
#define CLASSAD_PG_EXPLAIN_H

#include "match/explain/tally.h"
#include "pg/rows.h"

/* Those of classad_explain(), which are also the last of a classad_why_row. */
extern void add_clause_columns(Rows *rows, Survey *survey, const Tally *tally);

#endif
