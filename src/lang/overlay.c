#include "lang/overlay.h"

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

static int
room_for(Value value)
{
	return LITERAL_ROOM + (value.type == VALUE_STRING ? value.length : 0);
}

Code
literal_code_in(uint8 *room, Value value)
{
	code_write_value(&(StringInfoData){.data = (char *) room, .maxlen = room_for(value)}, value);
	return room;
}

Code
literal_code(Arena *arena, Value value)
{
	return literal_code_in(arena_alloc(arena, room_for(value)), value);
}
