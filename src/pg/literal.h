/* From SQL's values to code. Text is always a string: only our own two types bring expressions. */
#ifndef CLASSAD_LITERAL_H
#define CLASSAD_LITERAL_H

#include "pg/datum.h"

typedef struct SqlValue
{
	Oid type;
	Datum datum;
	bool is_null;
} SqlValue;

/* "out" holds one ad or expression, and "function" is any of the extension's. */
extern void write_literal(StringInfo out, SqlValue value, Oid function);

/* Raises an error for a name that is NULL or empty. */
extern void write_attribute_name(StringInfo out, SqlValue name);

#endif
