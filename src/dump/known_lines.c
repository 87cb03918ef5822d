#include "dump/known_lines.h"

/* For the lines of a few hundred sites. A backend that reads few ads touches little of it. */
#define BUCKET_BITS 16
#define ROOM (4 * 1024 * 1024)

#define SHORTEST_LINE 8
#define LONGEST_LINE (16 * 1024)

typedef struct KnownLine
{
	uint32 start; /* of the line in "bytes", where its code follows it */
	uint16 length;
	uint16 code_length;
} KnownLine;

/* A new line takes over its bucket. When the bytes are full, all is forgotten. */
static struct
{
	const Zone *zone; /* that the lines were read in */
	KnownLine buckets[1 << BUCKET_BITS];
	uint32 used;
	char bytes[ROOM];
} known;

static void
forget_all(void)
{
	memset(known.buckets, 0, sizeof(known.buckets));
	known.used = 0;
}

/* Four words stand for the line, so that no branch depends on its length. */
static KnownLine *
bucket_of(Bytes line)
{
	uint64 hash = line.length;

	for (int i = 0; i < 4; i++)
		hash = stir(hash, word_at(line.data + (line.length - 8) * i / 3));
	return &known.buckets[hash >> (64 - BUCKET_BITS)];
}

static void
remember(KnownLine *bucket, Bytes line, Bytes code)
{
	if (code.length > PG_UINT16_MAX)
		return;
	if (known.used + line.length + code.length > ROOM)
		forget_all();
	*bucket = (KnownLine){known.used, line.length, code.length};
	memcpy(known.bytes + known.used, line.data, line.length);
	memcpy(known.bytes + known.used + line.length, code.data, code.length);
	known.used += line.length + code.length;
}

bool
recall_or_parse_line(Source *source, StringInfo out)
{
	const char *line_feed = memchr(source->at, '\n', Min(source->end - source->at, LONGEST_LINE));
	int start = out->len;
	KnownLine *bucket;
	Bytes line;

	/* Near the limit of size, the parser has to say where it is passed. */
	if (!line_feed || line_feed + 1 - source->at < SHORTEST_LINE ||
		start > CODE_MAX_SIZE - PG_UINT16_MAX)
		return parse_long_attribute(source, out);
	if (source->zone != known.zone && known.used > 0)
		forget_all();
	known.zone = source->zone;

	line = bytes_between(source->at, line_feed + 1);
	bucket = bucket_of(line);
	if (bytes_equal(line, (Bytes){known.bytes + bucket->start, bucket->length}))
	{
		buffer_append(out, (Bytes){known.bytes + bucket->start + line.length, bucket->code_length});
		source->at += line.length;
		return true;
	}
	if (!parse_long_attribute(source, out))
		return false;

	/* A string or a comment may have run on into other lines. */
	if (source->at == line_feed + 1)
		remember(bucket, line, bytes_between(out->data + start, out->data + out->len));
	return true;
}
