/* Cuts a text into statements: continued lines are joined, and comments and blank lines dropped. */
#ifndef CLASSAD_CONFIG_LINES_H
#define CLASSAD_CONFIG_LINES_H

#include "lang/arena.h"

typedef struct Lines
{
	Bytes rest;
	int passed;
	int number; /* of the line where the last statement began */
} Lines;

/* False at the end. A statement lies in the text or in the arena, and has no blanks before it. */
extern bool lines_next(Lines *lines, Arena *arena, Bytes *statement);

/* The next line as it stands in the text, trimmed. */
extern Bytes lines_take(Lines *lines);
extern bool lines_is_continued(Bytes line);

#endif
