/* Makes code from the events of a JSON or XML parser, and keeps it to the limits. */
#ifndef CLASSAD_BUILDER_H
#define CLASSAD_BUILDER_H

#include "lang/parser.h"
#include "lang/value.h"

/* After an error, which is left in the source, every call does nothing. */
typedef struct Builder
{
	Source *source; /* whose "at" the caller keeps on the event, for errors */
	StringInfo out; /* holds nothing else */
	int depth;
	int starts[CODE_MAX_HEIGHT]; /* of the open lists and ads, in out */
} Builder;

static inline bool
builder_failed(const Builder *builder)
{
	return builder->source->error.message != NULL;
}

extern void builder_fail(Builder *builder, const char *message);

extern void builder_open(Builder *builder);
extern void builder_close(Builder *builder, Op op);
extern void builder_add_name(Builder *builder, Bytes text);
extern void builder_add_value(Builder *builder, Value value);

/* Text in new syntax. */
extern void builder_add_expression(Builder *builder, Bytes text);

#endif
