/* Attributes that are laid over a stored ad, and can be changed cheaply. Zeros are an empty one. */
#ifndef CLASSAD_OVERLAY_H
#define CLASSAD_OVERLAY_H

#include "lang/arena.h"
#include "lang/value.h"

typedef struct Overlay
{
	Attribute *items; /* a NULL value hides the ad's own */
	int count;
	uint64 filter; /* has overlay_bit() of each name, so that most searches end at once */

	/* Asked about any other name that passes the filter. NULL leaves the name to the ad. */
	const Attribute *(*provide)(const struct Overlay *overlay, const AdName *name);
} Overlay;

static inline uint64
overlay_bit(const AdName *name)
{
	return UINT64CONST(1) << (name->id == NOT_IN_DICTIONARY ? name->text.length : (int) name->id) %
								 64;
}

static inline Attribute *
overlay_find(const Overlay *overlay, const AdName *name)
{
	if (overlay->filter & overlay_bit(name))
		for (int i = 0; i < overlay->count; i++)
			if (name_equal(&overlay->items[i].name, name))
				return &overlay->items[i];
	return NULL;
}

static inline const Attribute *
overlay_read(const Overlay *overlay, const AdName *name)
{
	const Attribute *item = overlay_find(overlay, name);

	if (item || !overlay->provide || !(overlay->filter & overlay_bit(name)))
		return item;
	return overlay->provide(overlay, name);
}

/* The name's text and the value must outlive the overlay. */
extern void overlay_set(Overlay *overlay, Arena *arena, AdName name, Code value);

/* More than any literal takes beyond a string's bytes, with the slack that writing wants. */
#define LITERAL_ROOM 24

/* The node for a value that is no list or ad. */
extern Code literal_code_in(uint8 *room, Value value);
extern Code literal_code(Arena *arena, Value value);

static inline void
overlay_set_value(Overlay *overlay, Arena *arena, NameId id, Value value)
{
	overlay_set(overlay, arena, name_from_id(id), literal_code(arena, value));
}

#endif
