/* All that differs between the versions of PostgreSQL. */
#ifndef CLASSAD_COMPAT_H
#define CLASSAD_COMPAT_H

#include "postgres.h"

#if PG_VERSION_NUM >= 160000
#include "nodes/miscnodes.h"
#include "varatt.h"

#define decode_date_time(...) DecodeDateTime(__VA_ARGS__, &(DateTimeErrorExtra){0})

#define JsonActionResult JsonParseErrorType
#define END_JSON_ACTION return JSON_SUCCESS

#define mutate_expression expression_tree_mutator
#else
#define decode_date_time(...) DecodeDateTime(__VA_ARGS__)

#define JsonActionResult void
#define END_JSON_ACTION (void) 0

/* The callback is declared without parameters, which since C23 means that it has none. */
#define mutate_expression(node, mutator, context)                                                  \
	expression_tree_mutator(node, (void *) (mutator), context)

/* An input function has no way to return its error. */
#define errsave(context, ...) ereport(ERROR, __VA_ARGS__)
#endif

#if PG_VERSION_NUM >= 170000
#define make_json_lexer(...) makeJsonLexContextCstringLen(NULL, __VA_ARGS__)
#else
#define make_json_lexer(...) makeJsonLexContextCstringLen(__VA_ARGS__)
#endif

#if PG_VERSION_NUM >= 170000
#define statistics_target(stats) ((stats)->attstattarget)
#else
#define statistics_target(stats) ((stats)->attr->attstattarget)
#endif

/* Has the server test a join's pseudoconstant clauses once, if it can. Returns the rest, anew. */
#if PG_VERSION_NUM >= 170000
#include "nodes/pathnodes.h"

static inline List *
gate_custom_join(CustomPath *path, List *clauses)
{
	List *rest = NIL;

	path->custom_restrictinfo = clauses;
	foreach_node(RestrictInfo, clause, clauses) if (!clause->pseudoconstant) rest =
		lappend(rest, clause);
	return rest;
}
#else
#define gate_custom_join(path, clauses) list_copy(clauses)
#endif

#if PG_VERSION_NUM >= 180000
#include "commands/explain_format.h"
#include "commands/explain_state.h"

#define inherit_disabled_nodes(path, outer, inner)                                                 \
	((path)->disabled_nodes = (outer)->disabled_nodes + (inner)->disabled_nodes)
#else
/* A disabled node is told by its cost. */
#define inherit_disabled_nodes(path, outer, inner) (void) 0
#endif

#endif
