/*
 * Strings with values, which are added and searched, and at last may be sorted. All the
 * work is paid for, and the memory is the evaluation's. A TextMap starts as zeros but for its first
 * two fields.
 */
#ifndef CLASSAD_FUNCTIONS_TEXT_MAP_H
#define CLASSAD_FUNCTIONS_TEXT_MAP_H

#include "lang/eval.h"

typedef struct TextEntry
{
	Bytes key;   /* as it was first added */
	Bytes value; /* as it was last added */
	uint32 hash;
} TextEntry;

typedef struct TextMap
{
	Eval *eval;
	bool ignores_case;
	TextEntry *entries;
	int count;
	int capacity;
	int *buckets; /* twice as many; each has an entry's place plus one, or zero */
} TextMap;

extern void text_map_add(TextMap *map, Bytes key, Bytes value);
extern bool text_map_has(const TextMap *map, Bytes key);

/* Puts the entries in order. Nothing can be added or sought after that. */
extern void text_map_sort(TextMap *map);

#endif
