/* Hashes that agree with lang/compare.h. They are in users' indexes, so they must never change. */
#ifndef CLASSAD_HASH_H
#define CLASSAD_HASH_H

#include "lang/ad.h"

/* Each of these continues from the hash that it is given. */

static inline uint64
hash_word(uint64 hash, uint64 word)
{
	const uint64 mix = UINT64CONST(0x9E3779B97F4A7C15);

	hash = (hash ^ word) * mix;
	hash = (hash ^ hash >> 32) * mix;
	return hash ^ hash >> 29;
}

extern uint64 hash_exactly(uint64 hash, Bytes bytes);

/* Equal for bytes that differ only in case. */
extern uint64 hash_folded(uint64 hash, Bytes bytes);

extern uint64 hash_code(uint64 hash, Code code);
extern uint64 hash_ad(uint64 hash, Ad *ad);

#endif
