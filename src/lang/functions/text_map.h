/*
 * Strings with values, which are added, then sorted, and then searched or read in order. All the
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
	int arrival;
} TextEntry;

typedef struct TextMap
{
	Eval *eval;
	bool ignores_case;
	TextEntry *entries;
	int count;
} TextMap;

extern void text_map_add(TextMap *map, Bytes key, Bytes value);

/* Leaves one entry for each key. */
extern void text_map_sort(TextMap *map);

extern bool text_map_has(TextMap *map, Bytes key);

#endif
