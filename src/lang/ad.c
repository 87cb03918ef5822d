#include "lang/ad.h"

#include "lang/host.h"
#include "lang/overlay.h"
#include "lang/pack.h"

static uint16
uint16_at(const uint8 *array, size_t index)
{
	uint16 number;

	memcpy(&number, array + index * sizeof(number), sizeof(number));
	return number;
}

static uint32
skip_count(const Ad *ad)
{
	return (ad->header.other_count + NAMES_PER_SKIP - 1) / NAMES_PER_SKIP;
}

static AdSkip
skip_at(const Ad *ad, size_t index)
{
	AdSkip skip;

	memcpy(&skip, ad->skips + index * sizeof(skip), sizeof(skip));
	return skip;
}

/* Where the names before this skip end. */
static uint32
names_end_before(const Ad *ad, uint32 skip)
{
	return skip < skip_count(ad) ? skip_at(ad, skip).offset : ad->header.names_end;
}

void
ad_open(Ad *ad, Bytes stored, AdBuffer *buffer)
{
	ad->stored = stored;
	memcpy(&ad->header, stored.data, sizeof(AdHeader));
	ad->ids = (const uint8 *) stored.data + sizeof(AdHeader);
	ad->offsets = ad->ids + known_count(&ad->header);
	ad->cold = ad->offsets + TYPEALIGN(ENTRIES_PER_OFFSET, known_count(&ad->header)) /
								 ENTRIES_PER_OFFSET * sizeof(uint16);
	ad->skips = (const uint8 *) stored.data + stored.length - skip_count(ad) * sizeof(AdSkip);
	ad->hot = ad->skips - ad->header.hot_size;
	ad->packed = bytes_between(ad->cold, ad->hot);
	ad->unpacked = ad->header.flags & AD_PACKED ? 0 : ad->header.cold_size;
	ad->many_reads = false;
	ad->buffer = buffer;
	ad->watcher = NULL;
	ad->overlay = NULL;
}

/*
 * LZ4 can stop early but not resume, so a second read takes all that is likely to be needed. It
 * writes the same bytes again, and what was found before stays valid.
 */
static void
unpack(Ad *ad, uint32 needed)
{
	AdBuffer *buffer = ad->buffer;

	if (needed > ad->header.expressions_end)
		needed = ad->header.cold_size;
	else if (ad->many_reads || ad->unpacked > 0)
		needed = ad->header.expressions_end;

	if (buffer->capacity < ad->header.cold_size)
	{
		uint8 *old = buffer->data;

		buffer->data = palloc(ad->header.cold_size);
		buffer->capacity = ad->header.cold_size;
		if (old)
			pfree(old);
	}
	unpack_block(ad->packed, ad->header.flags, buffer->data, (int) needed,
				 (int) ad->header.cold_size);
	ad_resume(ad, needed);
}

static inline void
need_cold(Ad *ad, uint32 end)
{
	if (ad->unpacked < end)
		unpack(ad, end);
}

static uint64
mark_number(Code mark)
{
	Nodes body = code_body(mark);

	return packed_read(body.next, body.end);
}

static inline Code
follow_mark(Ad *ad, Code value)
{
	if (likely(code_op(value) < MARK_EXPRESSION))
		return value;
	if (code_op(value) == MARK_EXPRESSION)
	{
		need_cold(ad, ad->header.expressions_end);
		return ad->cold + ad->header.names_end + mark_number(value);
	}
	need_cold(ad, ad->header.cold_size);
	return ad->cold + ad->header.expressions_end + mark_number(value);
}

static inline Code
hot_value(Code entry)
{
	return code_op(entry) == MARK_RESPELT ? code_end(code_body(entry).next) : entry;
}

static Code
find_known(Ad *ad, NameId id)
{
	const uint16 *before = &ad->header.known_before[id >> 8];
	const uint8 *found = memchr(ad->ids + before[0], rotate_id(&ad->header, id, (int) id >> 8),
								before[1] - before[0]);
	size_t place;
	Code entry;

	if (!found)
		return NULL;
	place = found - ad->ids;
	entry = ad->hot + uint16_at(ad->offsets, place / ENTRIES_PER_OFFSET);
	for (place %= ENTRIES_PER_OFFSET; place > 0; place--)
		entry = code_end(entry);
	return follow_mark(ad, hot_value(entry));
}

typedef struct ColdEntry
{
	int shared;
	Bytes rest;
	Code value;
} ColdEntry;

static inline ColdEntry
cold_entry(const uint8 *at)
{
	int shared = (int) varint_read(&at);
	int length = (int) varint_read(&at);

	return (ColdEntry){shared, {(const char *) at, length}, at + length};
}

/* Compares only the names that share as much with their forerunner as the one sought does. */
static Code
scan_names(const uint8 *at, const uint8 *end, Bytes name)
{
	int matched = 0;

	while (at < end)
	{
		ColdEntry entry = cold_entry(at);

		if (entry.shared <= matched)
		{
			const char *sought = name.data + entry.shared;
			int sought_length = name.length - entry.shared;
			int common = Min(entry.rest.length, sought_length);
			int i = 0;

			while (i < common && (entry.rest.data[i] == sought[i] ||
								  fold_case(entry.rest.data[i]) == fold_case(sought[i])))
				i++;
			if (i == sought_length)
				return i == entry.rest.length ? entry.value : NULL;
			if (i < common && fold_case(entry.rest.data[i]) > fold_case(sought[i]))
				return NULL;
			matched = entry.shared + i;
		}
		at = code_end(entry.value);
	}
	return NULL;
}

static uint32
count_skips_below(const Ad *ad, uint64 prefix)
{
	uint32 first = 0;

	for (uint32 count = skip_count(ad); count > 1; count -= count / 2)
		first += skip_at(ad, first + count / 2).prefix < prefix ? count / 2 : 0;
	return first + (skip_at(ad, first).prefix < prefix);
}

static Code
find_other(Ad *ad, Bytes name)
{
	uint64 prefix = name_prefix(name);
	uint32 low;
	uint32 high;
	Code value;

	if (ad->header.other_count == 0)
		return NULL;
	low = count_skips_below(ad, prefix);
	high = count_skips_below(ad, prefix + 1);
	if (high == 0)
		return NULL;
	need_cold(ad, names_end_before(ad, high));

	/* The prefix cannot tell the skips from low to high apart; their names do. */
	while (low < high)
	{
		uint32 middle = (low + high) / 2;
		Bytes first_name = cold_entry(ad->cold + skip_at(ad, middle).offset).rest;

		if (bytes_compare_folded(first_name, name) <= 0)
			low = middle + 1;
		else
			high = middle;
	}
	if (low == 0)
		return NULL;
	value = scan_names(ad->cold + skip_at(ad, low - 1).offset, ad->cold + names_end_before(ad, low),
					   name);
	return value ? follow_mark(ad, value) : NULL;
}

Code
ad_find(Ad *ad, const AdName *name)
{
	const Attribute *laid = ad->overlay ? overlay_read(ad->overlay, name) : NULL;
	Code found;

	if (laid)
		found = laid->value;
	else
		found =
			name->id == NOT_IN_DICTIONARY ? find_other(ad, name->text) : find_known(ad, name->id);
	if (ad->watcher)
		ad->watcher->on_read(ad->watcher, name, found);
	return found;
}

void
ad_cursor_begin_others(AdCursor *cursor, Ad *ad)
{
	*cursor = (AdCursor){.ad = ad, .known_entry = ad->hot, .known_given = known_count(&ad->header)};
	initStringInfo(&cursor->other_name);
}

void
ad_cursor_begin(AdCursor *cursor, Ad *ad, bool whole)
{
	ad_cursor_begin_others(cursor, ad);
	cursor->known_given = 0;
	if (ad->watcher)
		ad->watcher->on_read(ad->watcher, NULL, NULL);
	if (whole)
		need_cold(ad, ad->header.cold_size);
}

void
ad_cursor_begin_hot(AdCursor *cursor, Ad *ad)
{
	ad_cursor_begin(cursor, ad, false);
	cursor->keeps_marks = true;
	cursor->others_given = cursor->others_read = ad->header.other_count;
}

static void
read_other(AdCursor *cursor)
{
	Ad *ad = cursor->ad;
	ColdEntry entry;

	if (cursor->others_read % NAMES_PER_SKIP == 0)
	{
		host_poll();
		need_cold(ad, names_end_before(ad, cursor->others_read / NAMES_PER_SKIP + 1));
	}
	entry = cold_entry(ad->cold + cursor->offset);
	cursor->others_read++;
	cursor->offset = code_end(entry.value) - ad->cold;
	cursor->other_value = entry.value;
	cursor->other_name.len = entry.shared;
	buffer_append(&cursor->other_name, entry.rest);
}

/* Takes the next attribute with a known name, unless the other name that waits sorts first. */
static bool
take_known(AdCursor *cursor, Attribute *attribute)
{
	Ad *ad = cursor->ad;
	Code entry = cursor->known_entry;
	int page = 0;

	if (cursor->known_given == known_count(&ad->header))
		return false;
	while (cursor->known_given >= ad->header.known_before[page + 1])
		page++;
	attribute->name =
		name_from_id(page << 8 | rotate_id(&ad->header, ad->ids[cursor->known_given], -page));
	if (cursor->others_given < cursor->others_read &&
		bytes_compare_folded(attribute->name.text, bytes_of(&cursor->other_name)) > 0)
		return false;
	cursor->known_given++;
	cursor->known_entry = code_end(entry);
	if (code_op(entry) == MARK_RESPELT)
		attribute->name.flips = mark_number(code_body(entry).next);
	attribute->value = cursor->keeps_marks ? hot_value(entry) : follow_mark(ad, hot_value(entry));
	return true;
}

bool
ad_cursor_next(AdCursor *cursor, Attribute *attribute)
{
	bool others_left = cursor->others_given < cursor->ad->header.other_count;

	if (others_left && cursor->others_read == cursor->others_given)
		read_other(cursor);
	if (take_known(cursor, attribute))
		return true;
	if (!others_left)
		return false;
	cursor->others_given++;
	attribute->name = (AdName){bytes_of(&cursor->other_name), NOT_IN_DICTIONARY, 0};
	attribute->value = follow_mark(cursor->ad, cursor->other_value);
	return true;
}

void
ad_cursor_end(AdCursor *cursor)
{
	pfree(cursor->other_name.data);
}

void
ad_to_code(Ad *ad, StringInfo out)
{
	int start = out->len;
	AdCursor cursor;
	Attribute attribute;

	ad_cursor_begin(&cursor, ad, true);
	while (ad_cursor_next(&cursor, &attribute))
		if (!ad->overlay || !overlay_find(ad->overlay, &attribute.name))
			code_write_attribute(out, &attribute);
	ad_cursor_end(&cursor);
	if (!ad->overlay)
	{
		code_wrap(out, start, OP_AD);
		return;
	}
	for (int i = 0; i < ad->overlay->count; i++)
		if (ad->overlay->items[i].value)
			code_write_attribute(out, &ad->overlay->items[i]);
	code_wrap_ad(out, start);
}
