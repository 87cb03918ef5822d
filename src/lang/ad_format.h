/*
 * The stored form of an ad. Nothing in it is aligned.
 *
 * header
 * ids      the low byte of the id of each attribute whose name is in the dictionary, ascending
 * offsets  a uint16 for every ENTRIES_PER_OFFSET of those: where its entry lies in hot
 * cold     in one LZ4 block (see pack.h), unless that would save little:
 *          - the other attributes, sorted. Each has, as varints, how many bytes its name shares
 *            with the one before and how many follow; those bytes; and a value
 *          - long expressions
 *          - long strings
 * hot      for each id a value, or a MARK_RESPELT around the name's flips and a value
 * skips    an AdSkip for every NAMES_PER_SKIP of the other attributes
 *
 * A value is a node of code, or for a long one a MARK_EXPRESSION or MARK_STRING that says where it
 * lies. Most reads thus unpack nothing, and few reach the long strings.
 *
 * The server tries pglz on any large row, which takes longer than packing it did, but gives up if
 * the first kilobyte has no repeats. That is why cold comes before hot, and why a large ad has
 * what lies there masked.
 */
#ifndef CLASSAD_AD_FORMAT_H
#define CLASSAD_AD_FORMAT_H

#include "lang/code.h"

#define FORMAT_VERSION 1
#define ENTRIES_PER_OFFSET 4
#define NAMES_PER_SKIP 24
#define ID_PAGES 6 /* of 256 ids */

typedef struct AdHeader
{
	uint8 version;
	uint8 flags;
	uint16 known_before[ID_PAGES + 1]; /* how many ids lie below each page, and below the end */
	uint32 hot_size;
	uint32 other_count;
	uint32 names_end; /* offsets in cold, unpacked */
	uint32 expressions_end;
	uint32 cold_size;
} AdHeader;

#define AD_PACKED 1           /* cold is compressed */
#define AD_HIDES_SCOPE_NAME 2 /* has an attribute called MY, TARGET or the like */
#define AD_MASKED 4           /* the ids and the start of the compressed block are masked */

/* The block's first whole 64-bit words are XORed with 1, 2, 3... times MASK_STEP. */
#define MASK_SIZE 1024
#define MASK_STEP UINT64CONST(0x9E3779B97F4A7C15)

/* The name at a skip shares nothing with the one before, so a search can start there. */
typedef struct AdSkip
{
	uint32 prefix;
	uint32 offset;
} AdSkip;

/* These have the shape of nodes. An offset is a packed body. */
#define MARK_RESPELT ((Op) 61)
#define MARK_EXPRESSION ((Op) 62) /* the offset among the long expressions */
#define MARK_STRING ((Op) 63)     /* the offset among the long strings */

static inline uint32
known_count(const AdHeader *header)
{
	return header->known_before[ID_PAGES];
}

/* Neighbouring ids make the same runs in every page, so a mask rotates their bits by the page. */
static inline uint8
rotate_id(const AdHeader *header, uint8 low_byte, int bits)
{
	bits &= header->flags & AD_MASKED ? 7 : 0;
	return low_byte << bits | low_byte >> (-bits & 7);
}

static inline bool
name_is_scope(NameId id)
{
	return id == NAME_MY || id == NAME_TARGET || id == NAME_other || id == NAME_self ||
		   id == NAME_parent || id == NAME_root || id == NAME_toplevel;
}

/* A name's first letters, as a number that sorts as they do. */
static inline uint32
name_prefix(Bytes name)
{
	uint32 prefix = 0;

	for (int i = 0; i < 4; i++)
		prefix = prefix << 8 | (i < name.length ? fold_case(name.data[i]) : 0);
	return prefix;
}

#endif
