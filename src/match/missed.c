#include "match/missed.h"

#include "lang/overlay.h"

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

void
missed_add(Missed *missed, Bytes name)
{
	*store_place(&missed->store, &missed->name, folded(missed, name)) = missed;
}

static void
note_if_missed(Missed *missed, const Attribute *attribute)
{
	if (attribute->value && attribute->name.id == NOT_IN_DICTIONARY &&
		store_find(&missed->store, &missed->name, folded(missed, attribute->name.text)))
		code_write_leaf(&missed->found, OP_NAME, bytes_of(&missed->name));
}

Code
missed_names_in(Missed *missed, Ad *ad)
{
	AdCursor cursor;
	Attribute attribute;
	void **place;

	missed->found.len = 0;
	ad_cursor_begin_others(&cursor, ad);
	while (ad_cursor_next(&cursor, &attribute))
		if (!ad->overlay || !overlay_find(ad->overlay, &attribute.name))
			note_if_missed(missed, &attribute);
	ad_cursor_end(&cursor);
	for (int i = 0; ad->overlay && i < ad->overlay->count; i++)
		note_if_missed(missed, &ad->overlay->items[i]);
	if (missed->found.len == 0)
		return NULL;

	code_wrap(&missed->found, 0, OP_LIST);
	place = store_place(&missed->store, &missed->found, bytes_of(&missed->found));
	if (!*place)
		*place = arena_copy(&missed->store.arena, missed->found.data, missed->found.len);
	return *place;
}
