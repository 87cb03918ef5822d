/* Plans the lanes for a bound term, and runs them down all slots. */
#include "match/lane.h"
#include "match/probe.h"

/* Each level takes a few blocks of stack. */
#define MAX_LANE_DEPTH 32

/* A table this small beats any operator. A larger one has to be a small share of the slots. */
#define SMALL_TABLE_SIZE 64
#define SLOTS_PER_TABLE_ENTRY 4

#define TYPE(type) (1 << (type))
#define INTEGER_TYPES (TYPE(VALUE_BOOLEAN) | TYPE(VALUE_INTEGER))

/* What the user of a lane would do with a value that is no number. */
typedef enum Leniency
{
	STRICT,            /* tell them all apart */
	UNDEFINED_IS_ZERO, /* as || and && may, if their own user asks only for true */
	ALL_ARE_ZERO
} Leniency;

typedef enum Numbering
{
	BY_VALUE,
	BY_STRING,
	BY_FOLDED_STRING
} Numbering;

typedef struct ColumnNumbers
{
	uint8 types;
	double numbers[];
} ColumnNumbers;

static const Lane *plan(Probe *probe, const Term *term, Leniency leniency, int depth);

static Lane *
new_lane(Probe *probe, LaneKind kind)
{
	Lane *lane = arena_zeros(probe_scratch(probe), sizeof(Lane));

	lane->kind = kind;
	return lane;
}

static double
to_number(Value value, Leniency leniency, uint8 *types)
{
	if (!value_is_number(value))
		return leniency == ALL_ARE_ZERO ||
					   (leniency == UNDEFINED_IS_ZERO && value.type == VALUE_UNDEFINED)
				   ? 0
				   : NAN;
	*types |= TYPE(value.type);
	return fabs(value_number(value)) < LARGEST_EXACT ? value_number(value) : NAN;
}

static Lane *
constant_lane(Probe *probe, double constant)
{
	Lane *lane = new_lane(probe, LANE_CONSTANT);

	lane->constant = constant;
	return lane;
}

/* Equal strings, and only those, get the same number. */
static double
string_number(Terms *terms, Value value, Numbering numbering)
{
	static const char owner;
	void **place;
	Bytes text = value_string(value);

	if (value.type != VALUE_STRING)
		return NAN;
	place = store_place(&terms->store, &owner,
						numbering == BY_STRING ? text : terms_folded(terms, text));
	if (!*place)
		*place = arena_copy(&terms->store.arena, &(double){++terms->string_count}, sizeof(double));
	return *(double *) *place;
}

static double
entry_number(Probe *probe, const Term *entry, Numbering numbering, uint8 *types)
{
	host_poll();
	if (entry->kind != TERM_CONSTANT)
		return NAN;
	return numbering == BY_VALUE ? to_number(entry->value, STRICT, types)
								 : string_number(&probe->terms, entry->value, numbering);
}

static ColumnNumbers *
number_column(Probe *probe, const Column *column, Numbering numbering)
{
	int count = padded_count(probe_slot_count(probe));
	ColumnNumbers *made =
		arena_alloc(&probe->terms.store.arena, sizeof(ColumnNumbers) + count * sizeof(double));
	double *by_code = arena_alloc(probe_scratch(probe), column->entry_count * sizeof(double));

	made->types = 0;
	for (int code = 0; code < column->entry_count; code++)
		by_code[code] = entry_number(probe, column->entries[code], numbering, &made->types);
	for (int slot = 0; slot < count; slot++)
		made->numbers[slot] = by_code[column->codes[slot]];
	return made;
}

void
sweep_column_changed(Probe *probe, Column *column, int slot)
{
	for (Numbering numbering = BY_VALUE; numbering <= BY_FOLDED_STRING; numbering++)
	{
		ColumnNumbers *made = column->numbers[numbering];

		if (made)
			made->numbers[slot] =
				entry_number(probe, column_row(column, slot), numbering, &made->types);
	}
}

static const Lane *
column_lane(Probe *probe, Column *column, Numbering numbering)
{
	Lane *lane = new_lane(probe, LANE_ARRAY);

	if (!column->numbers[numbering])
		column->numbers[numbering] = number_column(probe, column, numbering);
	lane->numbers = column->numbers[numbering]->numbers;
	lane->types = column->numbers[numbering]->types;
	return lane;
}

/* Adds the term's columns to the table's, and returns its size, or 0 if that is past the limit. */
static int64
add_columns(Lane *table, const Term *term, int64 size, int64 limit)
{
	if (term->kind == TERM_COLUMN)
	{
		for (int i = 0; i < table->column_count; i++)
			if (table->columns[i] == term->column)
				return size;
		size *= term->column->entry_count;
		if (size > limit || table->column_count == MAX_TABLE_COLUMNS)
			return 0;
		table->columns[table->column_count++] = term->column;
	}
	for (int i = 0; i < term->count && size > 0; i++)
		size = add_columns(table, term->operands[i], size, limit);
	return size;
}

/* Evaluates the term once for each combination of its columns' entries. NULL if there are many. */
static const Lane *
table_lane(Probe *probe, const Term *term, Leniency leniency, int limit)
{
	Lane table = {.kind = LANE_TABLE};
	int size = (int) add_columns(&table, term, 1, limit);
	double *numbers;

	if (size == 0)
		return NULL;
	table.numbers = numbers = arena_alloc(probe_scratch(probe), size * sizeof(double));
	for (int place = 0; place < size; place++)
	{
		Value value;

		for (int i = table.column_count - 1, rest = place; i >= 0; i--)
		{
			table.columns[i]->chosen = rest % table.columns[i]->entry_count;
			rest /= table.columns[i]->entry_count;
		}
		numbers[place] = term_value_for_slot(probe, term, NO_SLOT, &value)
							 ? to_number(value, leniency, &table.types)
							 : NAN;
	}
	if (table.column_count == 0)
	{
		table.kind = LANE_CONSTANT;
		table.constant = numbers[0];
	}
	return arena_copy(probe_scratch(probe), &table, sizeof(table));
}

static Lane *
operator_lane(Probe *probe, Op op, int count)
{
	Lane *lane = new_lane(probe, LANE_OPERATOR);

	lane->op = op;
	lane->operands = arena_alloc(probe_scratch(probe), count * sizeof(Lane *));
	lane->count = count;
	lane->types = TYPE(VALUE_BOOLEAN);
	return lane;
}

static const Lane *
binary_lane(Probe *probe, Op op, const Lane *left, const Lane *right)
{
	Lane *lane = operator_lane(probe, op, 2);

	lane->operands[0] = left;
	lane->operands[1] = right;
	return lane;
}

static Lane *
plan_operands(Probe *probe, const Term *term, Leniency leniency, int depth)
{
	Lane *lane = operator_lane(probe, term->op, term->count);

	for (int i = 0; i < term->count; i++)
		lane->operands[i] =
			plan(probe, term->operands[i], i == 0 && term->op == OP_CONDITIONAL ? STRICT : leniency,
				 depth + 1);
	return lane;
}

static const Lane *
plan_equality(Probe *probe, const Term *term, int depth)
{
	bool identity = term->op == OP_IS || term->op == OP_ISNT;
	Op op = term->op == OP_IS || term->op == OP_EQUAL ? OP_EQUAL : OP_NOT_EQUAL;
	bool constant_first = term->operands[0]->kind == TERM_CONSTANT;
	const Term *varying = term->operands[constant_first];
	const Term *other = term->operands[!constant_first];
	const Lane *left;
	const Lane *right;

	if (other->kind == TERM_CONSTANT && other->value.type == VALUE_STRING)
	{
		Numbering numbering = identity ? BY_STRING : BY_FOLDED_STRING;

		if (varying->kind != TERM_COLUMN)
			return NULL;
		right = constant_lane(probe, string_number(&probe->terms, other->value, numbering));
		return binary_lane(probe, op, column_lane(probe, varying->column, numbering), right);
	}

	left = plan(probe, varying, STRICT, depth + 1);
	if (identity && other->kind == TERM_CONSTANT && !value_is_number(other->value))
		return binary_lane(probe, op, left, constant_lane(probe, HUGE_VAL));
	right = plan(probe, other, STRICT, depth + 1);
	if (identity && pg_popcount32(left->types | right->types) > 1)
		return NULL;
	return binary_lane(probe, op, left, right);
}

/* A division has to know whether it is of integers. */
static const Lane *
plan_arithmetic(Probe *probe, const Term *term, int depth)
{
	Lane *lane = plan_operands(probe, term, STRICT, depth);
	bool surely_real = false;

	lane->integers = true;
	for (int i = 0; i < lane->count; i++)
	{
		lane->integers &= !(lane->operands[i]->types & TYPE(VALUE_REAL));
		surely_real |= i < 2 && !(lane->operands[i]->types & INTEGER_TYPES);
	}
	lane->types = (lane->integers ? 0 : TYPE(VALUE_REAL)) | (surely_real ? 0 : TYPE(VALUE_INTEGER));

	if (term->op == OP_NEGATE && lane->operands[0]->types & TYPE(VALUE_BOOLEAN))
		return NULL;
	if (term->op == OP_DIVIDE && !lane->integers && !surely_real)
		return NULL;
	return term->op == OP_MODULO && !lane->integers ? NULL : lane;
}

/* NULL if lanes cannot do it. */
static const Lane *
plan_operator(Probe *probe, const Term *term, Leniency leniency, int depth)
{
	Lane *lane;

	switch (term->op)
	{
		case OP_OR:
		case OP_AND:
			return plan_operands(probe, term, Min(leniency, UNDEFINED_IS_ZERO), depth);
		case OP_CONDITIONAL:
			lane = plan_operands(probe, term, leniency, depth);
			lane->types = lane->operands[1]->types | lane->operands[2]->types;
			return lane;
		case OP_ELVIS:
		case OP_LOOSE_ELVIS:
			return plan(probe, term->operands[0], STRICT, depth + 1);
		case OP_IS:
		case OP_ISNT:
		case OP_EQUAL:
		case OP_NOT_EQUAL:
			return term->count == 2 ? plan_equality(probe, term, depth) : NULL;
		case OP_NOT:
		case OP_LESS:
		case OP_LESS_OR_EQUAL:
		case OP_GREATER:
		case OP_GREATER_OR_EQUAL:
			return plan_operands(probe, term, STRICT, depth);
		case OP_NEGATE:
		case OP_ADD:
		case OP_SUBTRACT:
		case OP_MULTIPLY:
		case OP_DIVIDE:
		case OP_MODULO:
			return plan_arithmetic(probe, term, depth);
		default:
			return NULL;
	}
}

static const Lane *
plan(Probe *probe, const Term *term, Leniency leniency, int depth)
{
	int limit = probe_slot_count(probe) / SLOTS_PER_TABLE_ENTRY;
	const Lane *lane;

	if (term->kind == TERM_COLUMN && (leniency == STRICT || term->column->entry_count > limit))
		return column_lane(probe, term->column, BY_VALUE);
	lane = table_lane(probe, term, leniency, Min(limit, SMALL_TABLE_SIZE));
	if (!lane && term->kind == TERM_OPERATOR && depth < MAX_LANE_DEPTH)
		lane = plan_operator(probe, term, leniency, depth);
	if (!lane)
		lane = table_lane(probe, term, leniency, limit);
	return lane ? lane : constant_lane(probe, NAN);
}

void
sweep_clause(Probe *probe, Clause *clause)
{
	const Lane *lane =
		plan(probe, clause->term, clause->is_operand ? UNDEFINED_IS_ZERO : ALL_ARE_ZERO, 0);
	double room[SLOTS_PER_BLOCK];

	if (lane->kind == LANE_CONSTANT && isnan(lane->constant))
		return;
	for (int first = 0; first < probe_slot_count(probe); first += SLOTS_PER_BLOCK)
		lane_to_sets(lane_run(lane, first, room), clause->known + first / SLOTS_PER_WORD,
					 clause->passed + first / SLOTS_PER_WORD);
}

void
sweep_numbers(Probe *probe, const Term *term, NumberUse use, double *numbers)
{
	const Lane *lane = plan(probe, term, use == AS_RANK ? ALL_ARE_ZERO : STRICT, 0);
	double room[SLOTS_PER_BLOCK];

	for (int first = 0; first < probe_slot_count(probe); first += SLOTS_PER_BLOCK)
	{
		const double *block = lane_run(lane, first, room);

		for (int i = 0; i < SLOTS_PER_BLOCK; i++)
			numbers[first + i] = block[i] + 0.0;
	}
}
