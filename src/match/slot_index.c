#include "match/slot_index.h"

#include "lang/overlay.h"

/* Where jobs keep asking for new columns, unpacking the slots for good is the lesser cost. */
#define PASSES_BEFORE_KEEPING 3

typedef struct Pass
{
	SlotIndex *index;
	int slot;
	Symbol *symbols[COLUMNS_PER_PASS];
	int symbol_count;
} Pass;

void
slot_index_init(SlotIndex *index, Terms *terms, Slots *slots, Environment environment)
{
	*index = (SlotIndex){
		.terms = terms,
		.slots = slots,
		.specialiser = {.terms = terms, .side = SIDE_SLOT, .eval.environment = environment},
		.clause_lifter.terms = terms};
}

void
slot_index_add_formula(SlotIndex *index, Formula formula)
{
	IndexedFormula indexed = {.formula = formula, .lifter.terms = index->terms};

	arena_append(&index->terms->store.arena, index->formulas, index->formula_count, indexed);
}

void
slot_index_add_variable(SlotIndex *index, const AdName *name)
{
	terms_vary(index->terms, terms_symbol(index->terms, name));
	index->terms->variable_filter |= overlay_bit(name);
}

static void
add_column(Pass *pass, Symbol *symbol)
{
	if (symbol->column)
		return;
	symbol->column = arena_zeros(&pass->index->terms->store.arena, sizeof(Column));
	symbol->column->variable = symbol->variable;
	pass->symbols[pass->symbol_count++] = symbol;
}

static void
collect_clause(void *context, const Term *clause)
{
	Pass *pass = context;
	SlotIndex *index = pass->index;

	if (clause->kind == TERM_CONSTANT)
		slot_set_remove(index->possible, pass->slot);
	if (slot_set_has(index->possible, pass->slot))
		lifter_add(&index->clause_lifter, pass->slot, clause, &index->specialiser.eval.arena);
}

static void
collect_policy(Pass *pass)
{
	SlotIndex *index = pass->index;
	Specialiser *specialiser = &index->specialiser;

	slot_set_add(index->all, pass->slot);
	slot_set_add(index->possible, pass->slot);
	term_split(specialise_id(specialiser, NAME_Requirements), collect_clause, pass);
	for (int i = 0; i < index->formula_count; i++)
	{
		const Formula *formula = &index->formulas[i].formula;

		if (!formula->slots || slot_set_has(formula->slots, pass->slot))
			lifter_add(&index->formulas[i].lifter, pass->slot,
					   formula->code ? specialise_code(specialiser, formula->code)
									 : specialise_id(specialiser, formula->attribute),
					   &specialiser->eval.arena);
	}
}

static void
read_slot(Pass *pass, Ad *ad)
{
	SlotIndex *index = pass->index;

	host_poll();
	specialiser_begin(&index->specialiser, ad);
	if (index->passes == 0)
		collect_policy(pass);
	for (int i = 0; i < pass->symbol_count; i++)
		column_append(pass->symbols[i]->column, index->terms,
					  specialise_attribute(&index->specialiser, &pass->symbols[i]->name));
}

static void
read_slots(Pass *pass)
{
	Slots *slots = pass->index->slots;
	AdBuffer buffer = {0};
	Ad ad;

	for (pass->slot = 0; pass->slot < slots->count; pass->slot++)
	{
		const Slot *slot = &slots->items[pass->slot];

		if (pass->slot + 1 < slots->count)
			ad_prefetch(slot[1].stored);
		if (pass->index->passes >= PASSES_BEFORE_KEEPING)
		{
			read_slot(pass, slots_open(slots, pass->slot));
			continue;
		}
		ad_open(&ad, slot->stored, &buffer);
		ad.overlay = slot->open ? slot->open->overlay : NULL;
		ad.many_reads = true;
		read_slot(pass, &ad);
	}
	if (buffer.data)
		pfree(buffer.data);
}

static void
run_pass(Pass *pass)
{
	SlotIndex *index = pass->index;
	Terms *terms = index->terms;

	while (index->next_wanted < terms->wanted_count && pass->symbol_count < COLUMNS_PER_PASS)
		add_column(pass, terms->wanted[index->next_wanted++]);
	read_slots(pass);
	for (int i = 0; i < pass->symbol_count; i++)
		column_finish(pass->symbols[i]->column, terms, NULL, index->slots->count);
	index->passes++;
}

static void
index_clause(void *context, Clause *clause, const int32 *slots, int count)
{
	SlotIndex *index = context;
	Arena *arena = &index->terms->store.arena;
	SharedClause shared = {.clause = clause};

	if (count == 1)
	{
		OwnClause *own = arena_alloc(arena, sizeof(OwnClause));

		*own = (OwnClause){term_keep(index->terms, clause->term), index->own[*slots]};
		index->own[*slots] = own;
		index->own_count++;
		slot_set_add(index->with_own, *slots);
		return;
	}
	shared.slots = slot_set_new(arena, index->slots->count);
	for (int i = 0; i < count; i++)
		slot_set_add(shared.slots, slots[i]);
	arena_append(arena, index->shared, index->shared_count, shared);
}

static void
index_formula(void *context, Clause *clause, const int32 *slots, int count)
{
	IndexedFormula *formula = context;

	clause->shared |= count > 1;
	for (int i = 0; i < count; i++)
		formula->clauses[slots[i]] = clause;
}

void
slot_index_build(SlotIndex *index)
{
	Arena *arena = &index->terms->store.arena;
	int count = index->slots->count;

	index->all = slot_set_new(arena, count);
	index->possible = slot_set_new(arena, count);
	index->with_own = slot_set_new(arena, count);
	index->own = arena_zeros(arena, count * sizeof(OwnClause *));
	run_pass(&(Pass){.index = index});
	lifter_finish(&index->clause_lifter, count, index_clause, index);
	for (int i = 0; i < index->formula_count; i++)
	{
		IndexedFormula *formula = &index->formulas[i];

		formula->clauses = arena_zeros(arena, count * sizeof(Clause *));
		lifter_finish(&formula->lifter, count, index_formula, formula);
	}
}

const Term *
slot_index_column(SlotIndex *index, Symbol *symbol)
{
	if (!symbol->column)
	{
		Pass pass = {.index = index};

		add_column(&pass, symbol);
		run_pass(&pass);
	}
	return symbol->column->term;
}

void
slot_index_update(SlotIndex *index, int slot)
{
	Terms *terms = index->terms;

	specialiser_begin(&index->specialiser, slots_open(index->slots, slot));
	for (int i = 0; i < terms->variable_count; i++)
		if (terms->variables[i]->column)
			column_set(terms->variables[i]->column, terms, slot,
					   specialise_attribute(&index->specialiser, &terms->variables[i]->name));
	arena_append(&terms->store.arena, index->changes, index->change_count, slot);
	index->slots->items[slot].changes++;
}
