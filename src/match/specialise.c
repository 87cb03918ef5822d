/*
 * This walks code as the evaluator does, but knows only the plain ways to name an attribute: "x",
 * "MY.x" and "TARGET.x". Whatever else involves a scope becomes opaque, and is left to the
 * evaluator.
 */
#include "match/specialise.h"

#include "lang/overlay.h"
#include "match/budget.h"
#include "match/fold.h"

#define SPARE_TERM_SIZE 1024

static const Term *specialise(Specialiser *self, Code code);

void
specialiser_begin(Specialiser *specialiser, Ad *ad)
{
	specialiser->scope = (Scope){.stored = ad};
	eval_begin(&specialiser->eval, NULL);
}

static const Term *
constant(Specialiser *self, Value value)
{
	return term_constant(&self->eval.arena, value);
}

/* A string or a list is paid for here, since it will be copied and hashed. */
static const Term *
literal(Specialiser *self, Code code)
{
	if (!eval_spend_bytes(&self->eval, code_bytes(code).length))
		return &unsure_term;
	return constant(self, op_is_literal(code_op(code)) ? literal_value(code)
													   : evaluate(&self->eval, code));
}

static const Term *
give_up(Specialiser *self)
{
	eval_fail(&self->eval, FAILURE_LIMIT);
	return &unsure_term;
}

static const Term *
opaque(Specialiser *self, Code code)
{
	Term *term = term_new(&self->eval.arena, TERM_OPAQUE, 0);

	if (!eval_spend_bytes(&self->eval, code_bytes(code).length))
		return &unsure_term;
	term->opaque = terms_opaque(self->terms, self->side, code);
	term->holds = HOLDS_VARIABLE;
	return term;
}

static const Term *
attribute_term(Specialiser *self, Side side, Symbol *symbol)
{
	Term *term = term_new(&self->eval.arena, TERM_ATTRIBUTE, 0);

	term->symbol = symbol;
	term->side = side;
	term->holds = HOLDS_ATTRIBUTE;
	if (side == SIDE_SLOT)
		terms_want(self->terms, symbol);
	else
		terms_mention(self->terms, symbol);
	return term;
}

static const Term *
other_attribute(Specialiser *self, const AdName *name)
{
	return attribute_term(self, self->side == SIDE_JOB ? SIDE_SLOT : SIDE_JOB,
						  terms_symbol(self->terms, name));
}

/* One that goes by its prefix may come and go, so the job is never asked for it instead. */
static bool
is_variable(Specialiser *self, const AdName *name, bool present)
{
	if (self->side != SIDE_SLOT)
		return false;
	return terms_has_prefix(self->terms, name) ||
		   (present && (self->terms->variable_filter & overlay_bit(name)) &&
			terms_symbol(self->terms, name)->variable);
}

/* One opaque term then serves all ads, whatever each has under the name. */
static const Term *
opaque_name(Specialiser *self, const AdName *name)
{
	int room = name->text.length + LITERAL_ROOM;
	StringInfoData code = {.data = arena_alloc(&self->eval.arena, room), .maxlen = room};

	code_write_name(&code, name);
	return opaque(self, code_at(&code, 0));
}

static bool
needs_its_scope(const AdName *name, Code code)
{
	return code_op(code) == OP_AD || (code_op(code) == OP_LIST &&
									  (name_holds_closed_ads(name->id) || !code_is_constant(code)));
}

/* NULL if the ad has none. */
static const Term *
own_attribute(Specialiser *self, const AdName *name, bool as_reference)
{
	Code code = scope_find(&self->eval, &self->scope, name);
	const Term *term;

	if (!code && name->id == NAME_CurrentTime)
		return constant(self, integer_value(self->eval.environment.now));
	if (as_reference && is_variable(self, name, code != NULL))
		return attribute_term(self, SIDE_SLOT, terms_symbol(self->terms, name));
	if (!code)
		return NULL;
	if (needs_its_scope(name, code))
		return opaque_name(self, name);
	if (self->eval.references >= EVAL_MAX_REFERENCES)
		return give_up(self);
	self->eval.references++;
	term = specialise(self, code);
	self->eval.references--;
	return term;
}

static const Term *
or_undefined(Specialiser *self, const Term *term)
{
	return term ? term : constant(self, UNDEFINED_VALUE);
}

static const Term *
specialise_name(Specialiser *self, Code code)
{
	AdName name = code_name(code);
	const Term *term = own_attribute(self, &name, true);

	if (term)
		return term;
	return name_is_scope(name.id) ? opaque(self, code) : other_attribute(self, &name);
}

static const Term *
specialise_selection(Specialiser *self, Code code)
{
	Code operand = code_body(code).next;
	AdName name = code_name(code_end(operand));
	AdName scope;

	if (code_op(operand) != OP_KNOWN_NAME || name_is_scope(name.id))
		return opaque(self, code);
	scope = code_name(operand);
	if (!name_is_scope(scope.id) || scope_find(&self->eval, &self->scope, &scope))
		return opaque(self, code);
	if (scope.id == NAME_TARGET || scope.id == NAME_other)
		return other_attribute(self, &name);
	if (scope.id == NAME_MY || scope.id == NAME_self)
		return or_undefined(self, own_attribute(self, &name, true));
	return opaque(self, code);
}

static inline const Term *
specialise_operands(Specialiser *self, Fold fold, Nodes operands,
					const Term *(*specialise_one)(Specialiser *, Code))
{
	foreach_node_in (operand, operands)
		if (fold_wants(&fold))
			fold_add(&fold, specialise_one(self, operand));
	return fold_end(&fold);
}

static const Term *
specialise_operator(Specialiser *self, Op op, Nodes operands)
{
	int count = nodes_count(operands);

	if (!eval_spend(&self->eval, count))
		return &unsure_term;
	return specialise_operands(self, fold_operator(&self->eval, op, count), operands, specialise);
}

/* A list that is written in the call, as in "max({a, b})", need not be left to the evaluator. */
static const Term *
specialise_elements(Specialiser *self, Code argument)
{
	int count;

	if (code_op(argument) != OP_LIST || code_is_constant(argument))
		return specialise(self, argument);
	count = nodes_count(code_body(argument));
	if (!eval_spend(&self->eval, count))
		return &unsure_term;
	return specialise_operands(self, fold_call(&self->eval, &list_of_values, self->side, count),
							   code_body(argument), specialise);
}

static const Term *
specialise_call(Specialiser *self, Code code)
{
	Nodes body = code_body(code);
	NameId name = code_name(nodes_take(&body)).id;
	int count = nodes_count(body);
	const Function *function = function_find(name, count);

	if (name == NAME_ifThenElse && count == 3)
		return specialise_operator(self, OP_CONDITIONAL, body);
	if (!eval_spend(&self->eval, count))
		return &unsure_term;
	if (!function)
		return constant(self, ERROR_VALUE);
	if (function->kind >= FUNCTION_IMPURE)
		return opaque(self, code);
	return specialise_operands(self, fold_call(&self->eval, function, self->side, count), body,
							   function->kind == FUNCTION_OF_ELEMENTS ? specialise_elements
																	  : specialise);
}

static const Term *
specialise_node(Specialiser *self, Code code)
{
	switch (code_op(code))
	{
		case OP_NAME:
		case OP_KNOWN_NAME:
			return specialise_name(self, code);
		case OP_SELECT:
			return specialise_selection(self, code);
		case OP_CALL:
			return specialise_call(self, code);
		case OP_PARENTHESES:
			return specialise(self, code_body(code).next);
		case OP_LIST:
			return code_is_constant(code) ? literal(self, code) : opaque(self, code);
		case OP_AD:
		case OP_ROOT_SELECT:
			return opaque(self, code);
		default:
			return specialise_operator(self, code_op(code), code_body(code));
	}
}

static const Term *
specialise(Specialiser *self, Code code)
{
	const Term *term;

	if (op_is_literal(code_op(code)))
		return literal(self, code);
	/* One level is kept in hand for literal(). */
	if (!eval_spend(&self->eval, 1) || self->eval.depth + 1 >= EVAL_MAX_DEPTH)
		return give_up(self);
	self->eval.depth++;
	term = specialise_node(self, code);
	self->eval.depth--;
	return term;
}

/* A slot's terms are kept, and a few references can make megabytes of a small ad. */
static bool
outgrows_slot(const Specialiser *self, const Term *term)
{
	const AdHeader *ad = &self->scope.stored->header;

	return self->side == SIDE_SLOT &&
		   term->size > (int64) ad->hot_size + ad->cold_size + SPARE_TERM_SIZE;
}

const Term *
specialise_attribute(Specialiser *specialiser, const AdName *name)
{
	const Term *term;

	budget_for_piece(&specialiser->eval);
	term = or_undefined(specialiser, own_attribute(specialiser, name, false));
	return outgrows_slot(specialiser, term) ? &unsure_term : term;
}

const Term *
specialise_code(Specialiser *specialiser, Code code)
{
	budget_for_piece(&specialiser->eval);
	return specialise(specialiser, code);
}
