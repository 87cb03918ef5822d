/* Names of attributes and functions. They keep their spelling and compare without case. */
#ifndef CLASSAD_NAME_H
#define CLASSAD_NAME_H

#include "lang/base.h"

typedef enum NameId
{
#define NAME(spelling) NAME_##spelling,
#include "lang/dictionary.def"
#undef NAME
	DICTIONARY_SIZE,
	NOT_IN_DICTIONARY = DICTIONARY_SIZE
} NameId;

typedef struct AdName
{
	Bytes text; /* for a name in the dictionary, as it is spelt there */
	NameId id;
	uint64 flips; /* a bit for each letter that was written in the other case than in text */
} AdName;

extern const Bytes dictionary[DICTIONARY_SIZE];

extern AdName name_from_text(Bytes text);

/* Appends the name as it was written. */
extern void name_spell(StringInfo out, const AdName *name);

/* Whether it can be written without quotes, if it is no keyword. */
extern bool name_is_plain(Bytes text);

static inline bool
is_name_part(char c)
{
	/* A branch for each class would be mispredicted in most names. */
	static const bool parts[256] = {
		['0' ... '9'] = true, ['A' ... 'Z'] = true, ['_'] = true, ['a' ... 'z'] = true};

	return parts[(uint8) c];
}

static inline AdName
name_from_id(NameId id)
{
	return (AdName){dictionary[id], id, 0};
}

static inline int
name_compare(const AdName *a, const AdName *b)
{
	if (a->id != NOT_IN_DICTIONARY && b->id != NOT_IN_DICTIONARY)
		return (int) a->id - (int) b->id;
	return bytes_compare_folded(a->text, b->text);
}

static inline bool
name_equal(const AdName *a, const AdName *b)
{
	return a->id == b->id && (a->id != NOT_IN_DICTIONARY || bytes_equal_folded(a->text, b->text));
}

#endif
