/* The items of a delimited string, such as "a, b, c". */
#ifndef CLASSAD_FUNCTIONS_ITEMS_H
#define CLASSAD_FUNCTIONS_ITEMS_H

#include "lang/eval.h"

#define USUAL_DELIMITERS BYTES(", ")

typedef struct ByteSet
{
	uint64 bits[4];
} ByteSet;

static inline ByteSet
byte_set_of(Bytes bytes)
{
	ByteSet set = {{0}};

	for (int i = 0; i < bytes.length; i++)
		set.bits[(uint8) bytes.data[i] / 64] |= UINT64CONST(1) << (uint8) bytes.data[i] % 64;
	return set;
}

static inline bool
byte_set_has(const ByteSet *set, uint8 byte)
{
	return set->bits[byte / 64] >> byte % 64 & 1;
}

typedef struct Items
{
	Eval *eval;
	const char *at;
	const char *end;
	ByteSet delimiters;
	bool trims; /* white space around an item is no part of it */
} Items;

static inline Items
items_of(Eval *eval, Bytes text, Bytes delimiters)
{
	return (Items){eval, text.data, text.data + text.length, byte_set_of(delimiters), true};
}

/* No item is empty. False after the last, or once the evaluation has failed. */
static inline bool
next_item(Items *items, Bytes *item)
{
	const char *at = items->at;
	const char *start;

	while (at < items->end &&
		   (byte_set_has(&items->delimiters, *at) || (items->trims && is_space(*at))))
		at++;
	start = at;
	while (at < items->end && !byte_set_has(&items->delimiters, *at))
		at++;
	items->at = at;
	while (items->trims && at > start && is_space(at[-1]))
		at--;
	*item = bytes_between(start, at);
	return item->length > 0 && eval_spend(items->eval, 1);
}

#endif
