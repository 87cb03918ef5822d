/* A stored ad, read where it lies. ad_format.h has the layout. */
#ifndef CLASSAD_AD_H
#define CLASSAD_AD_H

#include "lang/ad_format.h"

typedef struct Ad Ad;

/*
 * Is told of each attribute that is sought in an ad, and of what was found. A NULL name means
 * that the whole ad was read.
 */
typedef struct AdWatcher
{
	void (*on_read)(struct AdWatcher *watcher, const AdName *name, Code found);
} AdWatcher;

/* Room for an ad's cold part. Ads that are read one after another can share one. */
typedef struct AdBuffer
{
	uint8 *data;
	uint32 capacity;
} AdBuffer;

struct Ad
{
	Bytes stored;
	AdHeader header;
	const uint8 *ids;
	const uint8 *offsets;
	const uint8 *hot;
	const uint8 *skips;
	Bytes packed;

	const uint8 *cold;
	uint32 unpacked; /* how much of cold can be read */
	bool many_reads; /* set this to have the first read unpack for those that will follow */
	AdBuffer *buffer;
	AdWatcher *watcher;
	const struct Overlay *overlay; /* seen by ad_find() and ad_to_code() */
};

/* Takes constant time. The bytes and the buffer must outlive the Ad and what is found in it. */
extern void ad_open(Ad *ad, Bytes stored, AdBuffer *buffer);

/* Starts to fetch the ids and the hot values, so that reads do not wait for one after another. */
static inline void
ad_prefetch(Bytes stored)
{
	int head = Min(stored.length, 512);
	int tail = Min(stored.length - head, 1536);

	prefetch(stored.data, head);
	prefetch(stored.data + stored.length - tail, tail);
}

/* Takes over what an earlier Ad on the same bytes has left in the buffer. */
static inline void
ad_resume(Ad *ad, uint32 unpacked)
{
	ad->cold = ad->buffer->data;
	ad->unpacked = unpacked;
}

/* NULL if the ad has no such attribute. */
extern Code ad_find(Ad *ad, const AdName *name);

/* Gives the attributes in the order of their names, and unpacks only as far as it gets. */
typedef struct AdCursor
{
	Ad *ad;
	bool keeps_marks;
	uint32 known_given;
	Code known_entry; /* the next */
	uint32 others_given;
	uint32 others_read;
	uint32 offset;    /* in cold, of the first entry that has not been read */
	Code other_value; /* of the last that has */
	StringInfoData other_name;
} AdCursor;

/* With "whole", it unpacks everything at once, which is quicker if all will be read. */
extern void ad_cursor_begin(AdCursor *cursor, Ad *ad, bool whole);

/* Only for ad_store_with_cold(): gives what lies in hot, with marks for the long values. */
extern void ad_cursor_begin_hot(AdCursor *cursor, Ad *ad);

/* Gives only the names outside the dictionary, and does not tell the watcher. */
extern void ad_cursor_begin_others(AdCursor *cursor, Ad *ad);

/* False at the end. The name is valid until the next call. */
extern bool ad_cursor_next(AdCursor *cursor, Attribute *attribute);
extern void ad_cursor_end(AdCursor *cursor);

static inline uint32
ad_attribute_count(const Ad *ad)
{
	return known_count(&ad->header) + ad->header.other_count;
}

/* False only if its code is surely no larger, however many bytes its names share. */
static inline bool
ad_may_exceed(const Ad *ad, uint32 size)
{
	return ad->header.cold_size > size / (2 * NAMES_PER_SKIP);
}

/* Appends the whole ad as one OP_AD node. */
extern void ad_to_code(Ad *ad, StringInfo out);

/* Appends the stored form of an OP_AD node. */
extern void ad_store(Code code, StringInfo out);

typedef enum AdPurpose
{
	AD_FOR_STORING,
	AD_FOR_READING /* may outgrow its page, and carry old values that nothing points to */
} AdPurpose;

/* Whether setting these attributes, or removing those without a value, can leave cold as it is. */
extern bool ad_can_keep_cold(Ad *ad, const Attribute *changes, int count, AdPurpose purpose);

/* If so, this stores the changed hot attributes, an OP_AD node, and packs nothing again. */
extern void ad_store_with_cold(Code hot, const Ad *ad, StringInfo out);

static inline Code
ad_find_id(Ad *ad, NameId id)
{
	AdName name = name_from_id(id);

	return ad_find(ad, &name);
}

#endif
