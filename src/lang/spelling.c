#include "lang/spelling.h"

#define MAX_GUESSED_LENGTH 64

static Bytes
after(Bytes word, int count)
{
	return (Bytes){word.data + count, word.length - count};
}

int
count_edits(Bytes a, Bytes b, int most)
{
	int fewest = most + 1;

	while (a.length > 0 && b.length > 0 && fold_case(a.data[0]) == fold_case(b.data[0]))
	{
		a = after(a, 1);
		b = after(b, 1);
	}
	if (a.length == 0 || b.length == 0)
		return a.length + b.length;
	if (most == 0 || abs(a.length - b.length) > most)
		return fewest;

	bool swapped = a.length > 1 && b.length > 1 && fold_case(a.data[0]) == fold_case(b.data[1]) &&
				   fold_case(a.data[1]) == fold_case(b.data[0]);
	static const int skips[][2] = {{1, 0}, {0, 1}, {1, 1}, {2, 2}};

	for (int i = 0; i < 3 + swapped; i++)
	{
		int edits = 1 + count_edits(after(a, skips[i][0]), after(b, skips[i][1]), most - 1);

		fewest = Min(fewest, edits);
	}
	return fewest;
}

int
likely_edits(Bytes word)
{
	if (word.length > MAX_GUESSED_LENGTH)
		return 0;
	return (word.length >= 4) + (word.length >= 11) + (word.length >= 20);
}
