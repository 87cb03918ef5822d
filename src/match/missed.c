#include "match/missed.h"

#include "lang/overlay.h"

/* About a million names. Only those that are computed, as by eval(), come to more. */
#define MOST_BYTES ((size_t) 96 * 1024 * 1024)

void
missed_init(Missed *missed)
{
	store_init(&missed->store);
	initStringInfo(&missed->name);
	initStringInfo(&missed->found);
}

static Bytes
folded(Missed *missed, Bytes name)
{
	missed->name.len = 0;
	return bytes_folded_into(buffer_extend(&missed->name, name.length), name);
}

bool
missed_add(Missed *missed, Bytes name)
{
	name = folded(missed, name);
	if (store_size(&missed->store) > MOST_BYTES)
		return store_find(&missed->store, &missed->name, name) != NULL;
	*store_place(&missed->store, &missed->name, name) = missed;
	return true;
}

static void
note_if_missed(Missed *missed, const AdName *name)
{
	if (name->id == NOT_IN_DICTIONARY &&
		store_find(&missed->store, &missed->name, folded(missed, name->text)))
		code_write_leaf(&missed->found, OP_NAME, bytes_of(&missed->name));
}

static Code
keep_found(Missed *missed)
{
	void **place;

	code_wrap(&missed->found, 0, OP_LIST);
	place = store_place(&missed->store, &missed->found, bytes_of(&missed->found));
	if (!*place)
		*place = arena_copy(&missed->store.arena, missed->found.data, missed->found.len);
	return *place;
}

Code
missed_names_in(Missed *missed, Ad *ad)
{
	AdCursor cursor;
	Attribute attribute;

	missed->found.len = 0;
	ad_cursor_begin_others(&cursor, ad);
	while (ad_cursor_next(&cursor, &attribute))
		note_if_missed(missed, &attribute.name);
	ad_cursor_end(&cursor);
	return missed->found.len > 0 ? keep_found(missed) : NULL;
}

Code
missed_names_with(Missed *missed, Code in_ad, const Overlay *overlay)
{
	missed->found.len = 0;
	for (int i = 0; overlay && i < overlay->count; i++)
		note_if_missed(missed, &overlay->items[i].name);
	if (missed->found.len == 0)
		return in_ad;
	if (in_ad)
		buffer_append(&missed->found, code_bytes(in_ad));
	return keep_found(missed);
}
