/* The search for the name that was meant. */
#ifndef CLASSAD_LINT_GUESS_H
#define CLASSAD_LINT_GUESS_H

#include "config/words.h"

/* The best guess so far at what a word should have been. */
typedef struct Guess
{
	Bytes word;
	int edits;        /* that the next guess may need at most */
	const char *best; /* NULL while there is none */
} Guess;

/* The longer the word, the more slips it may have. */
extern Guess guess_for(Bytes word);
extern void guess_try(Guess *guess, Bytes candidate);
extern void guess_among(Guess *guess, const Words *words);

#endif
