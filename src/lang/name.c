#include "lang/code.h"

const Bytes dictionary[DICTIONARY_SIZE] = {
#define NAME(spelling) {#spelling, sizeof(#spelling) - 1},
#include "lang/dictionary.def"
#undef NAME
};

#define BUCKET_BITS 13
#define BUCKET_MASK ((1 << BUCKET_BITS) - 1)

/* Open addressing. Each holds an id plus one, or zero. */
static uint16 buckets[BUCKET_MASK + 1];

/* Of both ends of the name and its length, ignoring case. */
static uint32
first_bucket(Bytes text)
{
	const uint64 case_bits = UINT64CONST(0x2020202020202020);
	uint64 head = 0;
	uint64 tail = 0;

	if (text.length >= 8)
	{
		head = word_at(text.data);
		tail = word_at(text.data + text.length - 8);
	}
	else
		head = packed_read((const uint8 *) text.data, (const uint8 *) text.data + text.length);
	return stir(stir(text.length, head | case_bits), tail | case_bits) >> (64 - BUCKET_BITS);
}

static void
fill_buckets(void)
{
	for (int id = 0; id < DICTIONARY_SIZE; id++)
	{
		uint32 bucket = first_bucket(dictionary[id]);

		while (buckets[bucket] != 0)
			bucket = (bucket + 1) & BUCKET_MASK;
		buckets[bucket] = id + 1;
	}
}

static AdName
respelt_name(NameId id, Bytes text)
{
	AdName name = name_from_id(id);

	for (int i = 0; i < text.length; i++)
		name.flips |= (uint64) (text.data[i] != name.text.data[i]) << i;
	return name;
}

AdName
name_from_text(Bytes text)
{
	static bool filled = false;

	if (unlikely(!filled))
	{
		fill_buckets();
		filled = true;
	}
	for (uint32 bucket = first_bucket(text); buckets[bucket]; bucket = (bucket + 1) & BUCKET_MASK)
	{
		NameId id = buckets[bucket] - 1;

		if (bytes_equal(dictionary[id], text))
			return name_from_id(id);
		if (bytes_equal_folded(dictionary[id], text))
			return respelt_name(id, text);
	}
	return (AdName){text, NOT_IN_DICTIONARY, 0};
}

void
name_spell(StringInfo out, const AdName *name)
{
	int at = out->len;

	appendBinaryStringInfo(out, name->text.data, name->text.length);
	for (uint64 flips = name->flips; flips != 0; flips >>= 1, at++)
		if (flips & 1)
			out->data[at] ^= 0x20;
}

bool
name_is_plain(Bytes text)
{
	for (int i = 0; i < text.length; i++)
		if (!is_name_part(text.data[i]))
			return false;
	return text.length > 0 && !is_digit(text.data[0]);
}
