/* What an expression evaluates to. A value owns nothing: it points into code or an arena. */
#ifndef CLASSAD_VALUE_H
#define CLASSAD_VALUE_H

#include <math.h>

#include "lang/code.h"

typedef enum ValueType
{
	VALUE_UNDEFINED,
	VALUE_ERROR,
	VALUE_BOOLEAN,
	VALUE_INTEGER,
	VALUE_REAL,
	VALUE_STRING,
	VALUE_ABSTIME,
	VALUE_RELTIME,
	VALUE_LIST,
	VALUE_AD
} ValueType;

typedef struct Scope Scope;

/* A list keeps its elements unevaluated. */
typedef struct AdList
{
	Code code;
	const Scope *home; /* where it was written; NULL if a function made it */
} AdList;

/* Sixteen bytes, so that it travels in registers. */
typedef struct Value
{
	ValueType type;
	union
	{
		int32 length; /* of a string */
		int32 offset; /* of an abstime, in seconds east of UTC */
	};
	union
	{
		int64 integer; /* also a boolean, as 0 or 1, and an abstime's seconds since 1970 */
		double real;   /* also a reltime's seconds */
		const char *string;
		const AdList *list;
		const Scope *ad;
	};
} Value;

#define UNDEFINED_VALUE ((Value){.type = VALUE_UNDEFINED})
#define ERROR_VALUE ((Value){.type = VALUE_ERROR})

static inline Value
boolean_value(bool boolean)
{
	return (Value){.type = VALUE_BOOLEAN, .integer = boolean};
}

static inline Value
integer_value(int64 integer)
{
	return (Value){.type = VALUE_INTEGER, .integer = integer};
}

static inline Value
real_value(double real)
{
	return (Value){.type = VALUE_REAL, .real = real};
}

static inline Value
string_value(Bytes string)
{
	return (Value){.type = VALUE_STRING, .length = string.length, .string = string.data};
}

static inline Value
abstime_value(int64 seconds, int32 offset)
{
	return (Value){.type = VALUE_ABSTIME, .offset = offset, .integer = seconds};
}

static inline Value
reltime_value(double seconds)
{
	return (Value){.type = VALUE_RELTIME, .real = seconds};
}

static inline Value
list_value(const AdList *list)
{
	return (Value){.type = VALUE_LIST, .list = list};
}

static inline Value
ad_value(const Scope *ad)
{
	return (Value){.type = VALUE_AD, .ad = ad};
}

static inline Bytes
value_string(Value value)
{
	return (Bytes){value.string, value.length};
}

/* Booleans count, as 0 and 1. */
static inline bool
value_is_number(Value value)
{
	return value.type >= VALUE_BOOLEAN && value.type <= VALUE_REAL;
}

static inline double
value_number(Value number)
{
	return number.type == VALUE_REAL ? number.real : (double) number.integer;
}

typedef enum Truth
{
	TRUTH_FALSE,
	TRUTH_TRUE,
	TRUTH_UNDEFINED,
	TRUTH_ERROR
} Truth;

/* Any number but zero is true. A string, even "true", is an error. */
static inline Truth
value_truth(Value value)
{
	if (value_is_number(value))
		return value_number(value) != 0 ? TRUTH_TRUE : TRUTH_FALSE;
	return value.type == VALUE_UNDEFINED ? TRUTH_UNDEFINED : TRUTH_ERROR;
}

static inline Value
truth_value(Truth truth)
{
	if (truth <= TRUTH_TRUE)
		return boolean_value(truth == TRUTH_TRUE);
	return truth == TRUTH_UNDEFINED ? UNDEFINED_VALUE : ERROR_VALUE;
}

/* What a Rank is worth. Adding zero turns -0 into 0. */
static inline double
value_rank(Value value)
{
	return value_is_number(value) && !isnan(value_number(value)) ? value_number(value) + 0.0 : 0;
}

static inline Value
literal_value(Code literal)
{
	Nodes body = code_body(literal);
	Value value = UNDEFINED_VALUE;
	uint64 zigzag;

	switch (code_op(literal))
	{
		case OP_UNDEFINED:
			return value;
		case OP_FALSE:
		case OP_TRUE:
			return boolean_value(code_op(literal) == OP_TRUE);
		case OP_INTEGER:
			zigzag = packed_read(body.next, body.end);
			return integer_value((int64) (zigzag >> 1 ^ -(zigzag & 1)));
		case OP_STRING:
			return string_value(bytes_between(body.next, body.end));
		case OP_REAL:
		case OP_RELTIME:
			value.type = code_op(literal) == OP_REAL ? VALUE_REAL : VALUE_RELTIME;
			memcpy(&value.real, body.next, sizeof(double));
			return value;
		case OP_ABSTIME:
			value.type = VALUE_ABSTIME;
			memcpy(&value.integer, body.next, sizeof(int64));
			memcpy(&value.offset, body.next + sizeof(int64), sizeof(int32));
			return value;
		default:
			return ERROR_VALUE;
	}
}

/* Whether it means the same in any scope, and so can outlive its own. */
static inline bool
value_is_constant(Value value)
{
	return value.type == VALUE_LIST ? code_is_constant(value.list->code) : value.type != VALUE_AD;
}

/* Appends the node that evaluates to this value. */
extern void code_write_value(StringInfo out, Value value);

#endif
