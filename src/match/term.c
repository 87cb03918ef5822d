#include "match/term.h"

void
terms_init(Terms *terms)
{
	memset(terms, 0, sizeof(*terms));
	store_init(&terms->store);
	initStringInfo(&terms->key);
}

void
terms_free(Terms *terms)
{
	store_free(&terms->store);
	pfree(terms->key.data);
}

Bytes
terms_folded(Terms *terms, Bytes text)
{
	terms->key.len = 0;
	return bytes_folded_into(buffer_extend(&terms->key, text.length), text);
}

static void **
symbol_place(Terms *terms, const AdName *name)
{
	if (name->id != NOT_IN_DICTIONARY)
		return (void **) &terms->known_symbols[name->id];
	return store_place(&terms->store, terms->known_symbols, terms_folded(terms, name->text));
}

Symbol *
terms_symbol(Terms *terms, const AdName *name)
{
	Arena *arena = &terms->store.arena;
	void **place = symbol_place(terms, name);

	if (!*place)
	{
		Symbol symbol = {.name = {arena_bytes(arena, name->text), name->id, 0}};

		*place = arena_copy(arena, &symbol, sizeof(symbol));
		if (terms_has_prefix(terms, name))
			terms_vary(terms, *place);
	}
	return *place;
}

static void
mention_name(void *terms, const AdName *name, bool of_target)
{
	terms_mention(terms, terms_symbol(terms, name));
}

Opaque *
terms_opaque(Terms *terms, Side side, Code code)
{
	static const char owners[2];
	Arena *arena = &terms->store.arena;
	void **place = store_place(&terms->store, &owners[side], code_bytes(code));
	Opaque *opaque = *place;

	if (opaque)
		return opaque;
	opaque = *place = arena_alloc(arena, sizeof(Opaque));
	*opaque = (Opaque){.side = side, .code = (Code) arena_bytes(arena, code_bytes(code)).data};
	if (side == SIDE_SLOT)
		code_each_reference(code, mention_name, terms);
	return opaque;
}

static void
write_key(StringInfo key, const Term *term, Literals *literals)
{
	*buffer_extend(key, 1) = term->kind << 1 | term->side;
	if (term->kind == TERM_CONSTANT && literals)
		arena_append(literals->arena, literals->items, literals->count, term);
	else if (term->kind == TERM_CONSTANT)
		code_write_value(key, term->value);
	else if (term->kind == TERM_OPERATOR)
		*buffer_extend(key, 1) = term->op;
	else if (term->kind != TERM_UNSURE)
		buffer_append(key, bytes_between(&term->symbol, &term->symbol + 1));

	if (term->kind < TERM_OPERATOR)
		return;
	for (int i = 0; i < term->count; i++)
		write_key(key, term->operands[i], literals);
	*buffer_extend(key, 1) = 0xFF;
}

Bytes
term_shape(Terms *terms, const Term *term, Literals *literals)
{
	terms->key.len = 0;
	write_key(&terms->key, term, literals);
	return bytes_of(&terms->key);
}

Bytes
term_key(Terms *terms, const Term *term)
{
	return term_shape(terms, term, NULL);
}

static Value
keep_value(Arena *arena, Value value)
{
	if (value.type == VALUE_STRING)
		return string_value(arena_bytes(arena, value_string(value)));
	if (value.type == VALUE_LIST)
	{
		AdList list = {.code = (Code) arena_bytes(arena, code_bytes(value.list->code)).data};

		return list_value(arena_copy(arena, &list, sizeof(list)));
	}
	return value;
}

static const Term *
copy_term(Arena *arena, const Term *term, const Term *const **fillings)
{
	Term *copy;

	if (term->kind == TERM_CONSTANT)
		return *fillings ? *(*fillings)++ : term_constant(arena, keep_value(arena, term->value));
	copy = term_new(arena, term->kind, term->count);
	*copy = *term;
	copy->count = 0;
	copy->size = 1;
	for (int i = 0; i < term->count; i++)
		term_add_operand(copy, copy_term(arena, term->operands[i], fillings));
	return copy;
}

const Term *
term_fill(Terms *terms, const Term *term, const Term *const *fillings)
{
	return copy_term(&terms->store.arena, term, &fillings);
}

const Term *
term_keep(Terms *terms, const Term *term)
{
	return term_fill(terms, term, NULL);
}

/* "false || x" and "undefined || x" are true just when x is. */
static bool
is_idle_alternative(const Term *term)
{
	Truth first;

	if (!term_is_operator(term, OP_OR) || term->count != 2 ||
		term->operands[0]->kind != TERM_CONSTANT)
		return false;
	first = value_truth(term->operands[0]->value);
	return first == TRUTH_FALSE || first == TRUTH_UNDEFINED;
}

void
term_split(const Term *term, void (*on_clause)(void *, const Term *), void *context)
{
	if (term_is_operator(term, OP_AND))
		for (int i = 0; i < term->count; i++)
			term_split(term->operands[i], on_clause, context);
	else if (is_idle_alternative(term))
		term_split(term->operands[1], on_clause, context);
	else if (term->kind != TERM_CONSTANT || value_truth(term->value) != TRUTH_TRUE)
		on_clause(context, term);
}
