#include "match/lift.h"

#include "match/column.h"

/* A lifted clause costs each job a bitmap and each literal a column, which few slots don't repay.
 */
#define FEWEST_MEMBERS 2
#define SMALLEST_SHARE 128

typedef struct Family
{
	const Term *example;
	Column *literals; /* with a row for each member */
	int literal_count;
	int32 *members;
	int member_count;
} Family;

/* For a slot's first clause of a shape, its second, and so on. */
typedef struct Shape
{
	Family **families;
	int family_count;
	int last_slot;
	int used_by_last_slot;
} Shape;

static Family *
new_family(Lifter *lifter, const Term *clause, int literal_count)
{
	Arena *arena = &lifter->terms->store.arena;
	Family *family = arena_zeros(arena, sizeof(Family));

	family->example = term_keep(lifter->terms, clause);
	family->literals = arena_zeros(arena, literal_count * sizeof(Column));
	family->literal_count = literal_count;
	arena_append(arena, lifter->families, lifter->family_count, family);
	return family;
}

void
lifter_add(Lifter *lifter, int slot, const Term *clause, Arena *arena)
{
	Terms *terms = lifter->terms;
	Arena *kept = &terms->store.arena;
	Literals literals = {.arena = arena};
	void **place = store_place(&terms->store, lifter, term_shape(terms, clause, &literals));
	Shape *shape = *place ? *place : (*place = arena_zeros(kept, sizeof(Shape)));
	Family *family;

	if (shape->last_slot != slot)
		shape->used_by_last_slot = 0;
	shape->last_slot = slot;
	if (shape->used_by_last_slot == shape->family_count)
		arena_append(kept, shape->families, shape->family_count,
					 new_family(lifter, clause, literals.count));
	family = shape->families[shape->used_by_last_slot++];

	arena_append(kept, family->members, family->member_count, slot);
	for (int i = 0; i < literals.count; i++)
		column_append(&family->literals[i], terms, literals.items[i]);
}

static Clause *
lifted_clause(Terms *terms, Family *family, int slot_count, const Term **fillings)
{
	for (int i = 0; i < family->literal_count; i++)
	{
		column_finish(&family->literals[i], terms, family->members, slot_count);
		fillings[i] = family->literals[i].term;
	}
	return clause_for(terms, term_fill(terms, family->example, fillings));
}

static Clause *
member_clause(Terms *terms, const Family *family, int row, const Term **fillings)
{
	for (int i = 0; i < family->literal_count; i++)
		fillings[i] = column_row(&family->literals[i], row);
	return clause_for(terms, term_fill(terms, family->example, fillings));
}

void
lifter_finish(Lifter *lifter, int slot_count,
			  void (*on_clause)(void *, Clause *, const int32 *slots, int count), void *context)
{
	Terms *terms = lifter->terms;

	for (int i = 0; i < lifter->family_count; i++)
	{
		Family *family = lifter->families[i];
		const Term **fillings = palloc((family->literal_count + 1) * sizeof(Term *));

		host_poll();
		if (family->member_count >= Max(FEWEST_MEMBERS, slot_count / SMALLEST_SHARE))
			on_clause(context, lifted_clause(terms, family, slot_count, fillings), family->members,
					  family->member_count);
		else
			for (int row = 0; row < family->member_count; row++)
			{
				host_poll();
				on_clause(context, member_clause(terms, family, row, fillings),
						  &family->members[row], 1);
			}
		pfree(fillings);
	}
}
