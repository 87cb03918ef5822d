/* The join node for "<=>": join_plan.c offers it to the planner, and join_exec.c runs it. */
#ifndef CLASSAD_JOIN_H
#define CLASSAD_JOIN_H

#include "postgres.h"

#include "nodes/extensible.h"

/*
 * A CustomScan with two children: the jobs are the outer, and the slots the inner. Its scan tuple
 * has the outer's columns and then the inner's, and custom_private has the JoinType.
 */
typedef enum JoinExpression
{
	JOIN_MATCH,     /* the call of classad_matches(), with the outer's ad first */
	JOIN_CONDITIONS /* the others that decide whether two rows join */
} JoinExpression;

extern const CustomScanMethods join_scan_methods;

extern bool join_enabled;
extern int join_memory_kb;

extern void join_install(void);

#endif
