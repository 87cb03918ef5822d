#include "lang/overlay.h"

/* More than any literal takes beyond a string's bytes, with the slack that writing wants. */
#define LITERAL_ROOM 24

void
overlay_set(Overlay *overlay, Arena *arena, AdName name, Code value)
{
	Attribute *present = overlay_find(overlay, &name);

	if (present)
		present->value = value;
	else
		arena_append(arena, overlay->items, overlay->count, ((Attribute){name, value}));
	overlay->filter |= overlay_bit(&name);
}

Code
literal_code(Arena *arena, Value value)
{
	int room = LITERAL_ROOM + (value.type == VALUE_STRING ? value.length : 0);
	StringInfoData code = {.data = arena_alloc(arena, room), .maxlen = room};

	code_write_value(&code, value);
	return code_at(&code, 0);
}
