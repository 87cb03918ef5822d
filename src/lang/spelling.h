/* Whether one word may be a slip for another. Case does not count. */
#ifndef CLASSAD_SPELLING_H
#define CLASSAD_SPELLING_H

#include "lang/base.h"

/* Letters added, dropped, changed or swapped with the next. Stops counting once past "most". */
extern int count_edits(Bytes a, Bytes b, int most);

/* The longer the word, the more slips it may have. */
extern int likely_edits(Bytes word);

static inline bool
is_likely_misspelling(Bytes word, Bytes other)
{
	int edits = count_edits(word, other, likely_edits(word));

	return edits > 0 && edits <= likely_edits(word);
}

#endif
