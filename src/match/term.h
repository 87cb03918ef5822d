/* Terms: what is left of an expression when part of a match is known. */
#ifndef CLASSAD_TERM_H
#define CLASSAD_TERM_H

#include "lang/function.h"
#include "match/store.h"

typedef enum Side
{
	SIDE_JOB,
	SIDE_SLOT
} Side;

typedef struct Term Term;
typedef struct Column Column;
typedef struct MemoNode MemoNode;

#define MEMO_LEVELS 3

/* An attribute's name, kept once, with what the matcher knows under it. */
typedef struct Symbol
{
	AdName name;

	Column *column; /* the slots' attribute, once it is filled */
	bool variable;  /* the slots' attribute may change, so it is never put into a term */
	bool mentioned; /* by the slots, perhaps as an attribute of the job */
	bool wanted;    /* as a column */

	const Term *job_term; /* the attribute of the job with this number, bound */
	uint64 job_number;

	uint64 recorded_in[MEMO_LEVELS]
					  [2]; /* by memo level and side: the last recording that saw it read */
} Symbol;

/* Code that only the evaluator can run, on the two ads themselves. */
typedef struct Opaque
{
	Side side;
	Code code;
	MemoNode *memo;
	int64 memo_loss; /* in steps: what the memo has cost, less what it has saved */
	int64 last_steps;
	bool reads_job; /* for some slot */

	/* For answers.c: a memo by the job alone, and where it leads the job with this number. */
	MemoNode *by_job;
	struct Answers *answers;
	uint64 job_number;
} Opaque;

typedef enum TermKind
{
	TERM_CONSTANT,
	TERM_ATTRIBUTE, /* of the ad on "side" */
	TERM_COLUMN,
	TERM_OPAQUE,
	TERM_UNSURE, /* too near a limit: evaluate the pair from the start */
	TERM_OPERATOR,
	TERM_CALL
} TermKind;

/* What a term holds, anywhere within it. */
#define HOLDS_ATTRIBUTE 1
#define HOLDS_VARIABLE 2 /* anything that may change with a slot */

struct Term
{
	uint8 kind;
	uint8 op;
	uint8 side; /* also of a call: where the elements of lists are evaluated */
	uint8 holds;
	int32 count;
	int32 size; /* in steps, with shared operands counted each time */
	union
	{
		Value value;
		Symbol *symbol;
		Column *column;
		Opaque *opaque;
		const Function *function;
	};
	const Term *operands[];
};

typedef struct Terms
{
	Store store;
	StringInfoData key; /* scratch */
	Symbol *known_symbols[DICTIONARY_SIZE];

	/* Attributes of the slots that jobs have named, in that order. */
	Symbol **wanted;
	int wanted_count;

	Symbol **mentioned;
	int mentioned_count;
	Symbol **variables;
	int variable_count;
	Bytes variable_prefix;  /* all names that start with this and a digit are variable too */
	uint64 variable_filter; /* as for an Overlay */

	char clause_owners[2]; /* in the store */
	int string_count;      /* of those that sweeps have numbered */
} Terms;

extern void terms_init(Terms *terms);
extern void terms_free(Terms *terms);

/* A copy in lower case, which lasts as long as a key does. */
extern Bytes terms_folded(Terms *terms, Bytes text);

extern Symbol *terms_symbol(Terms *terms, const AdName *name);
extern Opaque *terms_opaque(Terms *terms, Side side, Code code);

static inline void
terms_want(Terms *terms, Symbol *symbol)
{
	if (!symbol->wanted)
		arena_append(&terms->store.arena, terms->wanted, terms->wanted_count, symbol);
	symbol->wanted = true;
}

static inline void
terms_vary(Terms *terms, Symbol *symbol)
{
	if (!symbol->variable)
		arena_append(&terms->store.arena, terms->variables, terms->variable_count, symbol);
	symbol->variable = true;
}

static inline bool
terms_has_prefix(const Terms *terms, const AdName *name)
{
	int length = terms->variable_prefix.length;

	return length > 0 && name->text.length > length && is_digit(name->text.data[length]) &&
		   bytes_start_folded(name->text, terms->variable_prefix);
}

static inline void
terms_mention(Terms *terms, Symbol *symbol)
{
	if (!symbol->mentioned)
		arena_append(&terms->store.arena, terms->mentioned, terms->mentioned_count, symbol);
	symbol->mentioned = true;
}

/* The constants of a term, in the order of term_shape() and term_fill(). */
typedef struct Literals
{
	Arena *arena;
	const Term **items;
	int count;
} Literals;

/* Bytes that only equal terms share. They are valid until the next key, shape or symbol. */
extern Bytes term_key(Terms *terms, const Term *term);

/* The same but for the constants, which are collected instead. */
extern Bytes term_shape(Terms *terms, const Term *term, Literals *literals);

/* A copy in the store. */
extern const Term *term_keep(Terms *terms, const Term *term);

/* The same with each constant replaced by the next of these kept terms. */
extern const Term *term_fill(Terms *terms, const Term *term, const Term *const *fillings);

static inline Term *
term_new(Arena *arena, TermKind kind, int room)
{
	Term *term = arena_alloc(arena, sizeof(Term) + room * sizeof(Term *));

	*term = (Term){.kind = kind, .size = 1};
	return term;
}

static inline const Term *
term_constant(Arena *arena, Value value)
{
	Term *term = term_new(arena, TERM_CONSTANT, 0);

	term->value = value;
	if (value.type == VALUE_STRING)
		term->size += value.length / BYTES_PER_STEP;
	else if (value.type == VALUE_LIST)
		term->size += code_bytes(value.list->code).length / BYTES_PER_STEP;
	return term;
}

static inline void
term_add_operand(Term *term, const Term *operand)
{
	term->operands[term->count++] = operand;
	term->holds |= operand->holds;
	term->size = (int32) Min((int64) term->size + operand->size, PG_INT32_MAX);
}

static inline bool
term_is_operator(const Term *term, Op op)
{
	return term->kind == TERM_OPERATOR && term->op == op;
}

/* Calls back with each clause that has to be true for the term to be. Some may be constants. */
extern void term_split(const Term *term, void (*on_clause)(void *, const Term *), void *context);

#endif
