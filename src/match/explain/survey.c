#include "match/explain/survey.h"

#define MOST_READS 64

/* Owners in survey->store, by Side. */
static const char written_conditions[2];
static const char distinct_conditions[2];
static const char families;
static const char names;

bool
condition_reads(const Condition *condition, const AdName *name)
{
	for (int i = 0; i < condition->read_count; i++)
		if (name_equal(&condition->reads[i].name, name))
			return true;
	return condition->reads_anything;
}

static void
on_job_read(AdWatcher *watcher, const AdName *name, Code found)
{
	Survey *survey = (Survey *) watcher;
	Condition *condition = survey->watched;

	if (name && !found && (name_is_scope(name->id) || name->id == NAME_CurrentTime))
		return;
	if (!name || condition->read_count == MOST_READS)
		condition->reads_anything = true;
	else if (!condition_reads(condition, name))
		arena_append(&survey->arena, condition->reads, condition->read_count,
					 ((Attribute){survey_keep_name(survey, *name), found}));
}

/* Leaves out parentheses and the case of names, which mean nothing. */
static void
write_key(StringInfo key, Code code, bool with_literals)
{
	Op op = code_op(code = code_without_parentheses(code));

	host_poll();
	if (!with_literals && code_is_constant(code))
		appendStringInfoChar(key, '?');
	else if (op_is_literal(op))
		buffer_append(key, code_bytes(code));
	else if (op_is_name(op))
	{
		Bytes text = code_name(code).text;

		appendStringInfoChar(key, OP_NAME);
		varint_write(key, text.length);
		for (int i = 0; i < text.length; i++)
			appendStringInfoChar(key, (char) fold_case(text.data[i]));
	}
	else
	{
		appendStringInfoChar(key, (char) op);
		foreach_node_in (child, code_body(code))
			write_key(key, child, with_literals);
		appendStringInfoChar(key, OP_COUNT);
	}
}

/* Zeros at first. */
static void *
record_for(Survey *survey, const void *owner, Code code, bool with_literals, size_t size)
{
	StringInfoData key;
	void **place;

	initStringInfo(&key);
	write_key(&key, code, with_literals);
	place = store_place(&survey->store, owner, bytes_of(&key));
	pfree(key.data);
	if (!*place)
		*place = arena_zeros(&survey->arena, size);
	return *place;
}

static Condition *
condition_for(Survey *survey, Side side, const Piece *piece)
{
	Bytes written = code_bytes(piece->code);
	Condition *condition = store_find(&survey->store, &written_conditions[side], written);

	if (condition)
		return condition;
	condition =
		record_for(survey, &distinct_conditions[side], piece->code, true, sizeof(Condition));
	*store_place(&survey->store, &written_conditions[side], written) = condition;
	if (condition->code)
		return condition;
	*condition = (Condition){.side = side,
							 .code = survey_keep_code(survey, piece->code),
							 .source = survey_keep_name(survey, piece->source),
							 .place = survey->condition_count,
							 .last_slot = -1};
	if (side == SIDE_SLOT)
	{
		condition->family = record_for(survey, &families, piece->code, false, sizeof(Family));
		condition->family->size++;
	}
	arena_append(&survey->arena, survey->conditions, survey->condition_count, condition);
	return condition;
}

/* Valid until the scratch is used again. */
static int
pieces_of(Survey *survey, Side side, const Piece **pieces)
{
	survey->scratch.len = 0;
	split_requirements(&survey->ads[side], &survey->scratch);
	*pieces = (const Piece *) survey->scratch.data;
	return survey->scratch.len / (int) sizeof(Piece);
}

Survey *
survey_create(Environment environment, Bytes job)
{
	Survey *survey = palloc0(sizeof(Survey));
	const Piece *pieces;
	int count;

	survey->watcher.on_read = on_job_read;
	survey->eval.environment = environment;
	store_init(&survey->store);
	initStringInfo(&survey->scratch);
	ad_open(&survey->ads[SIDE_JOB], job, &survey->buffers[SIDE_JOB]);
	scope_pair(survey->scopes, &survey->ads[0], &survey->ads[1]);
	count = pieces_of(survey, SIDE_JOB, &pieces);
	for (int i = 0; i < count; i++)
		condition_for(survey, SIDE_JOB, &pieces[i]);
	survey->job_clause_count = survey->condition_count;
	return survey;
}

void
survey_open(Survey *survey, const SurveyedSlot *slot)
{
	Ad *ad = &survey->ads[SIDE_SLOT];

	host_poll();
	if (survey->open_slot == slot)
		return;
	survey->open_slot = slot;
	ad_open(ad, slot->stored, &survey->buffers[SIDE_SLOT]);
	ad->overlay = slot->overlay;
	ad->many_reads = true;
}

bool
survey_some_slot_has(Survey *survey, const AdName *name)
{
	for (int i = 0; i < survey->slot_count; i += sample_stride(survey->slot_count, SAMPLE_SIZE))
	{
		survey_open(survey, survey->slots[i]);
		if (ad_find(&survey->ads[SIDE_SLOT], name))
			return true;
	}
	return false;
}

static Code
first_undefined(Eval *eval, Nodes operands)
{
	foreach_node_in (operand, operands)
		if (evaluate(eval, operand).type == VALUE_UNDEFINED)
			return operand;
	return NULL;
}

/* The part that makes this compound code undefined. */
static Code
undefined_part(Eval *eval, Code code)
{
	Nodes body = code_body(code);
	bool chooses = code_op(code) == OP_CONDITIONAL;

	if (code_op(code) == OP_CALL)
		chooses = code_name(nodes_take(&body)).id == NAME_ifThenElse;
	if (chooses && value_truth(evaluate(eval, body.next)) == TRUTH_FALSE)
		body.next = code_end(code_end(body.next));
	return first_undefined(eval, body);
}

/* Follows an undefined value to the name that it came from. The limit of steps ends any cycle. */
static Code
find_lacking(Eval *eval, Code code)
{
	Code name = NULL;

	while (code && eval_spend(eval, 1))
		if (reference_name(code))
		{
			Binding binding = eval_bind(eval, code);

			name = reference_name(code);
			code = binding.code;
			eval->scope = eval->home = binding.scope;
		}
		else if (op_is_compound(code_op(code)) && code_op(code) != OP_ROOT_SELECT)
		{
			name = NULL;
			code = undefined_part(eval, code);
		}
		else
			break;
	return name;
}

static const AdName *
lacking_name(Survey *survey, const Condition *condition)
{
	Code found;
	void **place;

	eval_begin(&survey->eval, &survey->scopes[condition->side]);
	found = find_lacking(&survey->eval, condition->code);
	if (!found)
		return NULL;
	place = store_place(&survey->store, &names,
						arena_folded(&survey->eval.arena, code_name(found).text));
	if (!*place)
	{
		AdName name = survey_keep_name(survey, code_name(found));

		*place = arena_copy(&survey->arena, &name, sizeof(name));
	}
	return *place;
}

/* Returns the steps that it took. */
static int64
add_outcome(Survey *survey, SurveyedSlot *slot, Condition *condition)
{
	Outcome outcome = {.condition = condition};
	int64 steps;

	survey->watched = condition;
	survey->ads[SIDE_JOB].watcher = &survey->watcher;
	outcome.truth = value_truth(survey_evaluate(survey, condition->side, condition->code));
	survey->ads[SIDE_JOB].watcher = NULL;
	steps = survey->eval.steps;
	if (condition->last_slot == survey->slot_count)
		return steps;
	condition->last_slot = survey->slot_count;
	if (outcome.truth == TRUTH_UNDEFINED)
		outcome.lacking = lacking_name(survey, condition);

	slot->outcomes[slot->outcome_count++] = outcome;
	if (outcome.truth != TRUTH_TRUE)
	{
		condition->failures++;
		slot->outcomes[slot->outcome_count - 1] = slot->outcomes[slot->obstacle_count];
		slot->outcomes[slot->obstacle_count++] = outcome;
	}
	return steps;
}

/* Clauses that each keep to the evaluator's limits may pass them together. */
static void
check_whole(Survey *survey, SurveyedSlot *slot, Side side)
{
	Piece whole = {requirements_reference(), name_from_id(NAME_Requirements)};

	if (value_truth(eval_attribute(&survey->eval, &survey->scopes[side], NAME_Requirements)) !=
		TRUTH_TRUE)
		add_outcome(survey, slot, condition_for(survey, side, &whole));
}

static bool
is_exceeded(Survey *survey, Code bound)
{
	Truth truth = value_truth(survey_evaluate(survey, SIDE_SLOT, bound));

	return truth != TRUTH_TRUE && truth != TRUTH_UNDEFINED;
}

bool
survey_matches(Survey *survey)
{
	foreach_node_in (bound, survey->open_slot->bounds)
		if (is_exceeded(survey, bound))
			return false;
	return eval_match(&survey->eval, survey->scopes);
}

/* A bound is an obstacle of its own only if no clause of the slot already refuses that request. */
static void
check_bound(Survey *survey, SurveyedSlot *slot, Code bound)
{
	AdName request = code_name(reference_name(code_body(bound).next));
	Piece piece = {bound, name_from_id(NAME_PartitionableSlot)};

	for (int i = 0; i < slot->obstacle_count; i++)
		if (slot->outcomes[i].condition->side == SIDE_SLOT &&
			condition_reads(slot->outcomes[i].condition, &request))
			return;
	if (is_exceeded(survey, bound))
		add_outcome(survey, slot, condition_for(survey, SIDE_SLOT, &piece));
}

SurveyedSlot *
survey_add_slot(Survey *survey, Bytes stored, const Overlay *overlay, Nodes bounds)
{
	SurveyedSlot *slot = arena_alloc(&survey->arena, sizeof(SurveyedSlot));
	const Piece *pieces;
	int count;
	int64 steps[2] = {0};

	*slot = (SurveyedSlot){.stored = stored, .overlay = overlay, .bounds = bounds};
	survey_open(survey, slot);
	count = pieces_of(survey, SIDE_SLOT, &pieces);
	slot->outcomes =
		arena_alloc(&survey->arena,
					(survey->job_clause_count + count + nodes_count(bounds) + 2) * sizeof(Outcome));
	for (int i = 0; i < survey->job_clause_count; i++)
		steps[SIDE_JOB] += add_outcome(survey, slot, survey->conditions[i]);
	for (int i = 0; i < count; i++)
		steps[SIDE_SLOT] += add_outcome(survey, slot, condition_for(survey, SIDE_SLOT, &pieces[i]));
	for (Side side = 0; side < 2; side++)
		if (slot->obstacle_count == 0 && steps[side] > EVAL_MAX_REFERENCES - SPLIT_MOST_NESTED)
			check_whole(survey, slot, side);
	foreach_node_in (bound, bounds)
		check_bound(survey, slot, bound);

	survey->match_count += slot->obstacle_count == 0;
	arena_append(&survey->arena, survey->slots, survey->slot_count, slot);
	return slot;
}
