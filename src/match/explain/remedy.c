/* No guess here has to be right: each is tried on the slots, and the one that wins most stays. */
#include "match/explain/remedy.h"

#include "lang/spelling.h"

#define SAMPLE_FOR_NAMES 20
#define MOST_GUESSES 40
#define MOST_SPOTS 6
#define MOST_REFERENCES 8
#define GREATEST_NUMBER (INT64CONST(1) << 52)

static const uint8 true_code[] = {OP_TRUE, 0};

typedef struct Search
{
	Survey *survey;
	Changes *changes;
	Change *change; /* the last of them, which is being tried */
	SlotList slots;
	Code spot; /* the node of the clause that is being replaced */

	Change best;
	int best_score;
	Code guesses[MOST_GUESSES];
	int guess_count;
} Search;

static void
write_replacing(StringInfo out, Code code, Code spot, Code replacement)
{
	int start = out->len;

	host_poll();
	if (spot < code || spot >= code_end(code) || spot == code)
	{
		buffer_append(out, code_bytes(spot == code ? replacement : code));
		return;
	}
	foreach_node_in (child, code_body(code))
		write_replacing(out, child, spot, replacement);
	code_wrap(out, start, code_op(code));
}

/* Puts the code in the attribute, or in the clause's spot. */
static void
propose(Search *search, ChangeKind kind, Code code)
{
	StringInfo clause = &search->survey->scratch;

	search->change->kind = kind;
	search->change->code = code;
	if (!search->spot)
		return;
	clause->len = 0;
	write_replacing(clause, search->change->clause->code, search->spot, code);
	search->change->code = survey_keep_code(search->survey, code_at(clause, 0));
}

static void
propose_value(Search *search, ChangeKind kind, Value value)
{
	propose(search, kind, literal_code(&search->survey->arena, value));
}

static bool
helps(Search *search, int slot)
{
	return last_change_helps(search->survey, search->changes, search->slots.items[slot]);
}

static void
keep(Search *search, int score)
{
	if (score <= search->best_score)
		return;
	search->best = *search->change;
	search->best_score = score;
}

static void
keep_if_best(Search *search)
{
	int score = 0;

	for (int i = 0; i < search->slots.count; i += sample_stride(search->slots.count, SAMPLE_SIZE))
		score += helps(search, i);
	keep(search, score);
}

/* Numbers */

/* Going from "good" toward "bad", the last number that helps the slot. */
static int64
bisect(Search *search, ChangeKind kind, int slot, int64 good, int64 bad)
{
	while (good + 1 != bad && good - 1 != bad)
	{
		int64 middle = good + (bad - good) / 2;

		propose_value(search, kind, integer_value(middle));
		*(helps(search, slot) ? &good : &bad) = middle;
	}
	return good;
}

/* Only a slot that takes a nearer number than the best so far is looked at closely. */
static void
try_nearest(Search *search, ChangeKind kind, int64 present, int64 farthest)
{
	int step = kind == CHANGE_LOWER ? 1 : -1;
	int64 wanted = farthest;

	propose_value(search, kind, integer_value(wanted));
	for (int i = 0; i < search->slots.count && (present - wanted) * step > 0; i++)
		if (helps(search, i))
		{
			wanted = bisect(search, kind, i, wanted, present) + step;
			propose_value(search, kind, integer_value(wanted));
		}
	if (wanted == farthest)
		return;
	propose_value(search, kind, integer_value(wanted - step));
	keep(search, 1);
}

/* No job runs on nothing, so a number is not lowered to 0 this way. */
static void
try_numbers(Search *search, Value present)
{
	if (present.type != VALUE_INTEGER && (present.type != VALUE_REAL || search->spot))
		return;
	if (!(fabs(value_number(present)) < (double) GREATEST_NUMBER))
		return;
	try_nearest(search, CHANGE_LOWER, (int64) ceil(value_number(present)), 1);
	if (search->best_score == 0)
		try_nearest(search, CHANGE_RAISE, (int64) floor(value_number(present)), GREATEST_NUMBER);
}

/* Values */

static void
add_guess(Search *search, Value value)
{
	Code guess;

	if (value.type == VALUE_LIST && code_is_constant(value.list->code))
		foreach_node_in (element, code_body(value.list->code))
			if (op_is_literal(code_op(element)))
				add_guess(search, literal_value(element));
	if (value.type < VALUE_BOOLEAN || value.type > VALUE_STRING ||
		search->guess_count == MOST_GUESSES)
		return;
	guess = literal_code(&search->survey->eval.arena, value);
	for (int i = 0; i < search->guess_count; i++)
		if (bytes_equal(code_bytes(search->guesses[i]), code_bytes(guess)))
			return;
	search->guesses[search->guess_count++] = survey_keep_code(search->survey, guess);
}

static bool
is_subject(const Search *search, Code code)
{
	AdName name;

	code = code_without_parentheses(code);
	if (search->spot || !reference_name(code))
		return code == search->spot;
	name = code_name(reference_name(code));
	return name_equal(&name, &search->change->attribute.name);
}

/* Guesses the values that the subject is compared with, or passed to a function beside. */
static void
collect_guesses(Search *search, const Scope *scope, Code code, int references)
{
	Eval *eval = &search->survey->eval;
	Nodes body = code_body(code);
	bool has_subject = false;

	if (!eval_spend(eval, 1))
		return;
	if (reference_name(code) && references < MOST_REFERENCES)
	{
		Binding binding;

		eval->scope = eval->home = scope;
		binding = eval_bind(eval, code);
		if (binding.code)
			collect_guesses(search, binding.scope, binding.code, references + 1);
	}
	if (code_op(code) == OP_CALL)
		nodes_take(&body);
	else if (code_op(code) < OP_CONDITIONAL)
		return;
	foreach_node_in (child, body)
		has_subject |= is_subject(search, child);
	foreach_node_in (child, body)
		if (!has_subject)
			collect_guesses(search, scope, child, references);
		else if (!is_subject(search, child))
			add_guess(search, evaluate_in(eval, scope, scope, child));
}

static void
guess_from_slots(Search *search)
{
	Survey *survey = search->survey;

	search->guess_count = 0;
	for (int i = 0; i < search->slots.count; i += sample_stride(search->slots.count, SAMPLE_SIZE))
	{
		const SurveyedSlot *slot = search->slots.items[i];

		survey_open(survey, slot);
		for (int j = 0; j < slot->obstacle_count; j++)
		{
			const Condition *obstacle = slot->outcomes[j].condition;

			eval_begin(&survey->eval, &survey->scopes[obstacle->side]);
			if (change_affects(search->change, obstacle))
				collect_guesses(search, survey->eval.scope, obstacle->code, 0);
		}
	}
}

static void
try_adding(Search *search, Bytes list, Code item)
{
	Bytes text = value_string(literal_value(item));
	char *longer = psprintf("%.*s,%.*s", list.length, list.data, text.length, text.data);

	propose_value(search, CHANGE_ADD_ITEM, string_value(bytes_of_string(longer)));
	search->change->to = item;
	keep_if_best(search);
	pfree(longer);
}

static void
try_values(Search *search, Value present)
{
	guess_from_slots(search);
	for (int i = 0; i < search->guess_count; i++)
		if (present.type == VALUE_STRING && code_op(search->guesses[i]) == OP_STRING)
			try_adding(search, value_string(present), search->guesses[i]);
	if (!search->spot && is_request(&search->change->attribute.name))
		add_guess(search, integer_value(1));
	else if (!search->spot && present.type <= VALUE_BOOLEAN)
		add_guess(search, boolean_value(value_truth(present) != TRUTH_TRUE));
	for (int i = 0; i < search->guess_count; i++)
	{
		propose(search, CHANGE_VALUE, search->guesses[i]);
		keep_if_best(search);
	}
}

/* Names */

static Code
name_code(Survey *survey, const AdName *name)
{
	survey->scratch.len = 0;
	code_write_name(&survey->scratch, name);
	return survey_keep_code(survey, code_at(&survey->scratch, 0));
}

static void
guess_names(Search *search, Side side, const AdName *name)
{
	AdCursor cursor;
	Attribute attribute;

	ad_cursor_begin(&cursor, &search->survey->ads[side], true);
	while (ad_cursor_next(&cursor, &attribute))
		if (search->guess_count < MOST_GUESSES &&
			is_likely_misspelling(name->text, attribute.name.text))
			search->guesses[search->guess_count++] = name_code(search->survey, &attribute.name);
	ad_cursor_end(&cursor);
}

/* The job may have the attribute that is sought, under a misspelt name. */
static void
try_renaming_attribute(Search *search)
{
	const AdName *sought = &search->change->attribute.name;

	search->guess_count = 0;
	guess_names(search, SIDE_JOB, sought);
	for (int i = 0; i < search->guess_count; i++)
	{
		AdName name = code_name(search->guesses[i]);

		propose(search, CHANGE_SPELLING, ad_find(&search->survey->ads[SIDE_JOB], &name));
		search->change->from = search->guesses[i];
		search->change->to = name_code(search->survey, sought);
		keep_if_best(search);
	}
}

static void
try_respelling(Search *search)
{
	Survey *survey = search->survey;
	AdName name = code_name(search->spot);

	if (name_is_scope(name.id) || ad_find(&survey->ads[SIDE_JOB], &name) ||
		survey_some_slot_has(survey, &name))
		return;
	search->guess_count = 0;
	guess_names(search, SIDE_JOB, &name);
	for (int i = 0; i < search->slots.count;
		 i += sample_stride(search->slots.count, SAMPLE_FOR_NAMES))
	{
		survey_open(survey, search->slots.items[i]);
		guess_names(search, SIDE_SLOT, &name);
	}
	for (int i = 0; i < search->guess_count; i++)
	{
		propose(search, CHANGE_SPELLING, search->guesses[i]);
		search->change->from = search->spot;
		search->change->to = search->guesses[i];
		keep_if_best(search);
	}
}

/* Attributes and clauses */

static void
alter_attribute(Search *search)
{
	Code code = search->change->attribute.value;
	Value present = UNDEFINED_VALUE;

	survey_open(search->survey, search->slots.items[0]);
	if (code)
		present = survey_evaluate(search->survey, SIDE_JOB, code);
	if (present.type == VALUE_STRING)
		present = string_value(arena_bytes(&search->survey->arena, value_string(present)));
	if (code)
		try_numbers(search, present);
	else
		try_renaming_attribute(search);
	if (search->best_score > 0)
		return;
	if (present.type == VALUE_UNDEFINED)
	{
		propose_value(search, CHANGE_DEFINE, string_value(BYTES("anything")));
		keep_if_best(search);
	}
	try_values(search, present);
}

/* Goes through the names first, and then the literals. "room" is how many more may be tried. */
static void
alter_spots(Search *search, Code code, bool literals, int *room)
{
	Op op = code_op(code);
	Nodes body = code_body(code);

	host_poll();
	if (search->best_score > 0 || *room == 0)
		return;
	search->spot = literals ? code : reference_name(code);
	if (!literals && search->spot)
	{
		(*room)--;
		try_respelling(search);
	}
	else if (literals && op >= OP_INTEGER && op <= OP_STRING)
	{
		(*room)--;
		try_numbers(search, literal_value(code));
		if (search->best_score == 0)
			try_values(search, literal_value(code));
	}
	else if (op == OP_CALL || op >= OP_CONDITIONAL)
	{
		if (op == OP_CALL)
			nodes_take(&body);
		foreach_node_in (child, body)
			alter_spots(search, child, literals, room);
	}
}

static Search
search_for(Survey *survey, Changes *changes, SlotList slots)
{
	return (Search){.survey = survey,
					.changes = changes,
					.change = &changes->items[changes->count - 1],
					.slots = slots};
}

bool
remedy_by_altering(Survey *survey, Changes *changes, SlotList slots)
{
	Search search = search_for(survey, changes, slots);
	const Condition *clause = search.change->clause;

	if (clause)
	{
		alter_spots(&search, clause->code, false, &(int){MOST_SPOTS});
		alter_spots(&search, clause->code, true, &(int){MOST_SPOTS});
	}
	else
		alter_attribute(&search);
	if (search.best_score > 0)
		*search.change = search.best;
	return search.best_score > 0;
}

bool
remedy_by_removing(Survey *survey, Changes *changes, SlotList slots)
{
	Search search = search_for(survey, changes, slots);

	propose(&search, CHANGE_REMOVE, search.change->clause ? true_code : undefined_code);
	keep_if_best(&search);
	return search.best_score > 0;
}
