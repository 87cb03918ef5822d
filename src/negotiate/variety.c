/*
 * A kind's signature is the sum of a hash for each of its attributes. So leaving one out is a
 * subtraction, and the kinds that would merge are those whose signatures then agree.
 */
#include "negotiate/variety.h"

#include "lang/hash.h"

typedef struct Use
{
	uint64 value;
	int kind; /* its place among the signatures */
} Use;

typedef struct Uses
{
	Bytes attribute;
	Use *items;
	int count;
} Uses;

typedef struct Census
{
	Cycle *cycle;
	Store seen;
	uint64 *signatures;
	int kind_count;
	Uses **attributes;
	int attribute_count;
} Census;

/* Whether the owner has not been noted with this hash before. */
static bool
is_new(Store *seen, const void *owner, uint64 hash)
{
	void **place = store_place(seen, owner, (Bytes){(const char *) &hash, sizeof(hash)});
	bool was_empty = !*place;

	*place = seen;
	return was_empty;
}

static Uses *
uses_of(Census *census, const Symbol *symbol)
{
	Arena *arena = census->cycle->arena;
	void **place = store_place(&census->seen, symbol, BYTES(""));
	Uses *uses = *place;

	if (uses)
		return uses;
	uses = *place = arena_zeros(arena, sizeof(Uses));
	uses->attribute = symbol->name.text;
	arena_append(arena, census->attributes, census->attribute_count, uses);
	return uses;
}

static void
add_kind(Census *census, const Kind *kind, Ad *job)
{
	Arena *arena = census->cycle->arena;
	uint64 signature = 0;

	for (int i = 0; i < kind->agreed_count; i++)
	{
		Code code = ad_find(job, &kind->names[i]->name);
		Uses *uses = code ? uses_of(census, kind->names[i]) : NULL;
		Use use = {.kind = census->kind_count};

		if (!uses)
			continue;
		use.value = hash_code(hash_folded(0, uses->attribute), code);
		signature += use.value;
		arena_append(arena, uses->items, uses->count, use);
	}
	arena_append(arena, census->signatures, census->kind_count, signature);
	is_new(&census->seen, census, signature);
}

static Variety
variety_of(Census *census, const Uses *uses)
{
	Variety variety = {uses->attribute, .kinds_without = census->kind_count};
	Store seen;

	store_init(&seen);
	for (const Use *use = uses->items; use < uses->items + uses->count; use++)
	{
		uint64 rest = census->signatures[use->kind] - use->value;

		host_poll();
		variety.value_count += is_new(&seen, uses, use->value);
		variety.kinds_without -=
			store_find(&census->seen, census, (Bytes){(const char *) &rest, sizeof(rest)}) ||
			!is_new(&seen, census, rest);
	}
	store_free(&seen);
	return variety;
}

Varieties
cycle_varieties(Cycle *cycle)
{
	Census census = {.cycle = cycle};
	Variety *items;

	store_init(&census.seen);
	for (int i = 0; i < cycle->job_count; i++)
	{
		const Kind *kind = job_kind(cycle, cycle->jobs[i]);

		host_poll();
		if (is_new(&census.seen, kind, 0))
			add_kind(&census, kind, job_open(cycle, cycle->jobs[i]));
	}
	items = arena_alloc(cycle->arena, census.attribute_count * sizeof(Variety));
	for (int i = 0; i < census.attribute_count; i++)
		items[i] = variety_of(&census, census.attributes[i]);
	store_free(&census.seen);
	return (Varieties){items, census.attribute_count, census.kind_count};
}
