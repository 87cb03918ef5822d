#include "match/explain/trial.h"

bool
change_affects(const Change *change, const Condition *condition)
{
	AdName name = change->clause ? name_from_id(NAME_Requirements) : change->attribute.name;

	return change->clause == condition || condition_reads(condition, &name);
}

static bool
is_in_reach(const Changes *changes, const SurveyedSlot *slot)
{
	for (int i = 0; i < slot->obstacle_count; i++)
	{
		bool affected = false;

		for (int j = 0; j < changes->count; j++)
			affected |= change_affects(&changes->items[j], slot->outcomes[i].condition);
		if (!affected)
			return false;
	}
	return true;
}

SlotList
slots_in_reach(Survey *survey, const Changes *changes)
{
	SlotList slots = {0};

	for (int i = 0; i < survey->slot_count; i++)
	{
		host_poll();
		if (is_in_reach(changes, survey->slots[i]))
			arena_append(&survey->arena, slots.items, slots.count, survey->slots[i]);
	}
	return slots;
}

static Code
changed_clause(const Changes *changes, const Condition *condition)
{
	for (int i = changes->count - 1; i >= 0; i--)
		if (changes->items[i].clause == condition)
			return changes->items[i].code;
	return condition->code;
}

/* "room" is for the overlay's items. */
static Overlay
changed_attributes(const Changes *changes, Attribute *room)
{
	Overlay overlay = {.items = room};

	for (int i = changes->count - 1; i >= 0; i--)
	{
		const Change *change = &changes->items[i];

		if (change->clause || overlay_find(&overlay, &change->attribute.name))
			continue;
		overlay.items[overlay.count++] = (Attribute){change->attribute.name, change->code};
		overlay.filter |= overlay_bit(&change->attribute.name);
	}
	return overlay;
}

bool
last_change_helps(Survey *survey, const Changes *changes, const SurveyedSlot *slot)
{
	Attribute room[MOST_CHANGES];
	Overlay overlay = changed_attributes(changes, room);
	bool passes = true;

	survey_open(survey, slot);
	survey->ads[SIDE_JOB].overlay = &overlay;
	for (int i = 0; i < slot->outcome_count && passes; i++)
	{
		const Condition *condition = slot->outcomes[i].condition;

		if (change_affects(&changes->items[changes->count - 1], condition))
			passes = value_truth(survey_evaluate(survey, condition->side,
												 changed_clause(changes, condition))) == TRUTH_TRUE;
	}
	survey->ads[SIDE_JOB].overlay = NULL;
	return passes;
}

/* A clause that is dropped has become "true". */
static void
write_requirements(Survey *survey, const Changes *changes, StringInfo out)
{
	int start = out->len;
	int count = 0;

	for (int i = 0; i < survey->job_clause_count; i++)
	{
		Code clause = changed_clause(changes, survey->conditions[i]);
		int clause_start = out->len;

		if (code_op(clause) == OP_TRUE)
			continue;
		buffer_append(out, code_bytes(clause));
		code_wrap(out, clause_start, OP_PARENTHESES);
		count++;
	}
	if (count == 0)
		code_write_value(out, boolean_value(true));
	if (count > 1)
		code_wrap(out, start, OP_AND);
}

Code
changes_as_ad(Survey *survey, const Changes *changes)
{
	StringInfo ad = &survey->scratch;
	AdName requirements = name_from_id(NAME_Requirements);
	bool to_clauses = false;

	ad->len = 0;
	for (const Change *change = changes->items; change < changes->items + changes->count; change++)
		if (change->clause)
			to_clauses = true;
		else
			code_write_attribute(ad, &(Attribute){change->attribute.name, change->code});
	if (to_clauses)
	{
		code_write_name(ad, &requirements);
		write_requirements(survey, changes, ad);
	}
	code_wrap_ad(ad, 0);
	return survey_keep_code(survey, code_at(ad, 0));
}

SlotList
slots_matching(Survey *survey, SlotList reach, Code attributes)
{
	SlotList matching = {.items = reach.items};
	Overlay overlay = {0};

	for (Nodes body = code_body(attributes); nodes_left(&body);)
	{
		Attribute attribute = nodes_take_attribute(&body);

		overlay_set(&overlay, &survey->arena, attribute.name, attribute.value);
	}
	survey->ads[SIDE_JOB].overlay = &overlay;
	for (int i = 0; i < reach.count; i++)
	{
		survey_open(survey, reach.items[i]);
		if (survey_matches(survey))
			matching.items[matching.count++] = reach.items[i];
	}
	survey->ads[SIDE_JOB].overlay = NULL;
	return matching;
}
