#include "match/column.h"

/* A quick test for the usual kinds of value. It may miss some that are the same. */
static inline bool
same_constant(const Term *a, const Term *b)
{
	if (a->kind != TERM_CONSTANT || b->kind != TERM_CONSTANT || a->value.type != b->value.type)
		return false;
	if (a->value.type == VALUE_STRING)
		return bytes_equal(value_string(a->value), value_string(b->value));
	return a->value.type <= VALUE_ERROR ||
		   (a->value.type <= VALUE_REAL && a->value.integer == b->value.integer);
}

/* Most columns have very few entries, and comparing with those is quicker than hashing. */
#define ENTRIES_TO_COMPARE 4

static int32
find_code(Column *column, Terms *terms, const Term *value)
{
	void **place;

	if (column->entry_count <= ENTRIES_TO_COMPARE)
		for (int code = 0; code < column->entry_count; code++)
			if (same_constant(column->entries[code], value))
				return code;

	/* The place holds the code plus one. */
	place = store_place(&terms->store, column, term_key(terms, value));
	if (!*place)
	{
		arena_append(&terms->store.arena, column->entries, column->entry_count,
					 term_keep(terms, value));
		*place = (void *) (intptr_t) column->entry_count; /* NOLINT(performance-no-int-to-ptr) */
	}
	return (int32) (intptr_t) *place - 1;
}

void
column_append(Column *column, Terms *terms, const Term *value)
{
	Arena *arena = &terms->store.arena;
	int32 code = find_code(column, terms, value);

	if (code > 0 && !column->codes)
		column->codes = arena_zeros(arena, pg_nextpower2_32(column->row_count) * sizeof(int32));
	if (column->codes)
		arena_append(arena, column->codes, column->row_count, code);
	else
		column->row_count++;
}

void
column_set(Column *column, Terms *terms, int slot, const Term *value)
{
	column->codes[slot] = find_code(column, terms, value);
}

void
column_finish(Column *column, Terms *terms, const int32 *slots, int slot_count)
{
	Arena *arena = &terms->store.arena;
	int32 *codes;
	Term *term;

	if (!column->variable && column->entry_count == 1 && column->entries[0]->kind == TERM_CONSTANT)
	{
		column->term = column->entries[0];
		return;
	}
	codes = arena_zeros(arena, padded_count(slot_count) * sizeof(int32));
	for (int row = 0; column->codes && row < column->row_count; row++)
		codes[slots ? slots[row] : row] = column->codes[row];
	column->codes = codes;

	term = term_new(arena, TERM_COLUMN, 0);
	term->column = column;
	term->holds = column->variable ? HOLDS_VARIABLE : 0;
	for (int code = 0; code < column->entry_count; code++)
		term->holds |= column->entries[code]->holds & HOLDS_VARIABLE;
	column->term = term;
}
