#include "config/lint/guess.h"

#include "lang/spelling.h"

Guess
guess_for(Bytes word)
{
	return (Guess){.word = word, .edits = likely_edits(word)};
}

void
guess_try(Guess *guess, Bytes candidate)
{
	int edits = count_edits(guess->word, candidate, guess->edits);

	if (edits == 0 || edits > guess->edits)
		return;
	guess->best = word_string(candidate);
	guess->edits = edits - 1;
}

static void
try_word(void *context, Bytes candidate)
{
	Guess *guess = context;

	if (guess->edits > 0)
		guess_try(guess, candidate);
}

void
guess_among(Guess *guess, const Words *words)
{
	words_visit(words, try_word, guess);
}
