#include "match/explain/tally.h"

/* More of the slots' clauses than this that differ only in literals are counted as one. */
#define MOST_VARIANTS 5

static void
assign_tally(Survey *survey, Tallies *tallies, Condition *condition)
{
	Family *family = condition->family;
	Tally *tally = family ? family->tally : NULL;

	if (!tally)
	{
		tally = arena_alloc(&survey->arena, sizeof(Tally));
		*tally = (Tally){.shown = condition, .last_having = -1, .last_failing = -1};
		arena_append(&survey->arena, tallies->items, tallies->count, tally);
	}
	if (family && family->size > MOST_VARIANTS)
		family->tally = tally;
	if (condition->failures > tally->shown->failures)
		tally->shown = condition;
	tally->variants++;
	condition->tally = tally;
}

static void
note_lacking(Tally *tally, const AdName *name)
{
	for (int i = 0; i < tally->lacking_count; i++)
		if (tally->lacking[i] == name)
			return;
	if (name && tally->lacking_count < MOST_LACKING)
		tally->lacking[tally->lacking_count++] = name;
}

static void
count_outcome(const Outcome *outcome, int slot)
{
	Tally *tally = outcome->condition->tally;

	tally->slots += tally->last_having != slot;
	tally->last_having = slot;
	if (outcome->truth == TRUTH_TRUE || tally->last_failing == slot)
		return;
	tally->last_failing = slot;
	tally->failed++;
	tally->undefined += outcome->truth == TRUTH_UNDEFINED;
	tally->errors += outcome->truth == TRUTH_ERROR;
	note_lacking(tally, outcome->lacking);
}

static void
count_only_obstacle(const SurveyedSlot *slot)
{
	for (int i = 1; i < slot->obstacle_count; i++)
		if (slot->outcomes[i].condition->tally != slot->outcomes[0].condition->tally)
			return;
	if (slot->obstacle_count > 0)
		slot->outcomes[0].condition->tally->only_obstacle++;
}

Tallies
survey_tally(Survey *survey)
{
	Tallies tallies = {0};

	for (int i = 0; i < survey->condition_count; i++)
		assign_tally(survey, &tallies, survey->conditions[i]);
	for (int i = 0; i < survey->slot_count; i++)
	{
		const SurveyedSlot *slot = survey->slots[i];

		host_poll();
		for (int j = 0; j < slot->outcome_count; j++)
			count_outcome(&slot->outcomes[j], i);
		count_only_obstacle(slot);
	}
	return tallies;
}

Code
tally_job_attributes(Survey *survey, const Tally *tally)
{
	StringInfo ad = &survey->scratch;

	ad->len = 0;
	for (int i = 0; i < tally->shown->read_count; i++)
		if (tally->shown->reads[i].value)
			code_write_attribute(ad, &tally->shown->reads[i]);
	if (ad->len == 0)
		return NULL;
	code_wrap_ad(ad, 0);
	return code_at(ad, 0);
}
