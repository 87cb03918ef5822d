/* A dump must split the same way in pieces as whole, into ads that stand by themselves. */
#include "../fuzz.h"

#include "dump/long.h"
#include "dump/split.h"

static Split
split_in_pieces(Splitter *splitter, Source *source, const char *end, int first_piece)
{
	Split split;

	while ((split = split_next(splitter, source)) == SPLIT_STARVED)
	{
		source->end += Min(end - source->end, first_piece + (source->end - source->at) / 8);
		splitter->more_to_come = source->end < end;
	}
	return split;
}

static bool
starts_with_comment(Bytes ad)
{
	int at = 1;

	while (at < ad.length && is_space(ad.data[at]))
		at++;
	return at < ad.length && ad.data[at] == '/';
}

static void
check_stands_alone(const Splitter *found)
{
	Splitter splitter = {.wants_one_ad = true};
	Source source = source_of(found->ad, NULL);

	/* Out of its list, a broken ad can look like a list itself. */
	if (found->list && (found->format != DUMP_NEW || !parsed(parse_ad, found->ad)))
		return;

	/* JSON has no comments, so such an ad is broken wherever it is taken to end. */
	if (found->format == DUMP_JSON && starts_with_comment(found->ad))
		return;
	assert(split_next(&splitter, &source) == SPLIT_AD);
	assert(splitter.format == found->format && bytes_equal(splitter.ad, found->ad));
}

/* The server lets the parser find the end of an ad, and a client must find the same. */
static void
check_parser_agrees(const Splitter *found, const char *end)
{
	Source source = source_of(bytes_between(found->ad.data, end), NULL);

	if ((found->format == DUMP_LONG && parse_long_ad(&source, makeStringInfo())) ||
		(found->format == DUMP_NEW && parse_ad(&source, makeStringInfo())))
		assert(source.at == found->ad.data + found->ad.length);
}

void
fuzz(Bytes input)
{
	Source whole_text = source_of(input, NULL);
	Source piece = source_of((Bytes){input.data, 0}, NULL);
	Splitter whole = {0};
	Splitter pieces = {.more_to_come = true};

	for (;;)
	{
		Split split = split_next(&whole, &whole_text);

		assert(split == split_in_pieces(&pieces, &piece, whole_text.end, 1 + input.length % 7));
		assert(whole.count == pieces.count && whole.ad.data == pieces.ad.data &&
			   whole.ad.length == pieces.ad.length);
		assert(whole_text.error.at == piece.error.at);
		if (split != SPLIT_AD)
			return;
		check_stands_alone(&whole);
		check_parser_agrees(&whole, whole_text.end);
	}
}
