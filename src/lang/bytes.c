#include "lang/base.h"

#include "port/pg_bitutils.h"

/* How many bytes of a word that is not zero are zero, from the first in memory. */
static inline int
leading_zero_bytes(uint64 word)
{
#ifdef WORDS_BIGENDIAN
	return (63 - pg_leftmost_one_pos64(word)) / 8;
#else
	return pg_rightmost_one_pos64(word) / 8;
#endif
}

/* The first place from "at" on where they differ, or else "end". */
static inline int
first_difference(const char *a, const char *b, int at, int end)
{
	/* Names that sort together tend to start alike. The last word may overlap the one before. */
	if (end - at >= 8)
		for (;; at = Min(at + 8, end - 8))
		{
			uint64 difference = word_at(a + at) ^ word_at(b + at);

			if (difference != 0)
				return at + leading_zero_bytes(difference);
			if (at == end - 8)
				return end;
		}
	while (at < end && a[at] == b[at])
		at++;
	return at;
}

int
bytes_shared_length(Bytes a, Bytes b)
{
	return first_difference(a.data, b.data, 0, Min(a.length, b.length));
}

int
bytes_compare_folded(Bytes a, Bytes b)
{
	int shorter = Min(a.length, b.length);

	for (int at = 0; (at = first_difference(a.data, b.data, at, shorter)) < shorter; at++)
		if (fold_case(a.data[at]) != fold_case(b.data[at]))
			return fold_case(a.data[at]) - fold_case(b.data[at]);
	return a.length - b.length;
}
