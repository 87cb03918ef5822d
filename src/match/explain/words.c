#include "match/explain/words.h"

#include "lang/printer.h"
#include "match/explain/tally.h"

/* The rows have every clause in full; a sentence should stay one. */
#define LONGEST_QUOTE 100
#define MOST_NAMED 3

static char *
counted(int count, const char *noun)
{
	return psprintf("%d %s%s", count, noun, count == 1 ? "" : "s");
}

char *
printed(Code code)
{
	return unconstify(char *, print_anew(code, PRINT_EXACT).data);
}

static char *
quoted(Code code)
{
	char *text = printed(code);

	if (strlen(text) <= LONGEST_QUOTE)
		return text;
	return psprintf("%.*s...", host_valid_prefix((Bytes){text, LONGEST_QUOTE}), text);
}

static char *
spelt(const AdName *name)
{
	StringInfoData code;

	initStringInfo(&code);
	code_write_name(&code, name);
	return quoted(code_at(&code, 0));
}

static const char *
separator(int place, int count)
{
	if (place == 0)
		return "";
	return place == count - 1 ? " and " : ", ";
}

static char *
describe_change(const Change *change)
{
	char *subject = change->clause ? quoted(change->clause->code) : spelt(&change->attribute.name);

	if (change->kind == CHANGE_SPELLING)
		return psprintf("with %s spelt %s", quoted(change->from), quoted(change->to));
	if (change->kind == CHANGE_REMOVE)
		return psprintf("without %s%s", change->clause ? "the clause " : "", subject);
	if (change->clause)
		return psprintf("with %s in place of %s", quoted(change->code), subject);
	switch (change->kind)
	{
		case CHANGE_LOWER:
			return psprintf("with %s of at most %s", subject, quoted(change->code));
		case CHANGE_RAISE:
			return psprintf("with %s of at least %s", subject, quoted(change->code));
		case CHANGE_ADD_ITEM:
			return psprintf("with %s added to %s", quoted(change->to), subject);
		case CHANGE_DEFINE:
			return psprintf("with %s set to a string", subject);
		default:
			return psprintf("with %s = %s", subject, quoted(change->code));
	}
}

char *
describe_fix(const Fix *fix, const char *noun)
{
	StringInfoData text;

	initStringInfo(&text);
	for (int i = 0; i < fix->changes.count; i++)
		appendStringInfo(&text, "%s%s", separator(i, fix->changes.count),
						 describe_change(&fix->changes.items[i]));
	appendStringInfo(&text, ", %s match%s", counted(fix->matching.count, noun),
					 fix->matching.count == 1 ? "es" : "");
	return text.data;
}

static void
append_job_attributes(StringInfo text, const Condition *condition)
{
	int count = 0;

	for (int i = 0; i < condition->read_count && count < MOST_NAMED; i++)
		if (condition->reads[i].value)
			appendStringInfo(text, "%s%s = %s", count++ == 0 ? " (the job has " : ", ",
							 spelt(&condition->reads[i].name), quoted(condition->reads[i].value));
	if (count > 0)
		appendStringInfoChar(text, ')');
}

static void
append_obstacle(StringInfo text, const Outcome *obstacle)
{
	const Condition *condition = obstacle->condition;

	appendStringInfo(text, "%s clause %s", condition->side == SIDE_JOB ? "the job's" : "the slots'",
					 quoted(condition->code));
	append_job_attributes(text, condition);
	if (obstacle->lacking)
		appendStringInfo(text, " is undefined for lack of %s", spelt(obstacle->lacking));
	else
		appendStringInfoString(text, obstacle->truth == TRUTH_ERROR ? " is an error" : " fails");
}

/* A request that is too large fails a clause on each side, which is one cause. */
static bool
has_one_remedy(const Fix *fix, const Outcome *a, const Outcome *b)
{
	for (int i = 0; fix && i < fix->changes.count; i++)
		if (change_affects(&fix->changes.items[i], a->condition) &&
			change_affects(&fix->changes.items[i], b->condition))
			return true;
	return a->condition->tally == b->condition->tally;
}

static int
choose_obstacles(const SurveyedSlot *slot, const Fix *fix, const Outcome **chosen)
{
	int count = 0;

	for (int i = 0; i < slot->obstacle_count && count < MOST_NAMED; i++)
	{
		bool repeats = false;

		for (int j = 0; j < count; j++)
			repeats |= has_one_remedy(fix, chosen[j], &slot->outcomes[i]);
		if (!repeats)
			chosen[count++] = &slot->outcomes[i];
	}
	return count;
}

/* It names what the best fix goes at, or else what stands in the way of the closest slots. */
char *
describe_obstacles(Survey *survey, const Fixes *fixes, const char *noun)
{
	const Fix *fix = fixes->count > 0 ? &fixes->items[0] : NULL;
	const Outcome *chosen[MOST_NAMED];
	int count = choose_obstacles((fix ? fix->matching : fixes->closest).items[0], fix, chosen);
	int closest = fix ? fix->reach : fixes->closest.count;
	bool everywhere = true;
	StringInfoData text;

	initStringInfo(&text);
	for (int i = 0; i < count; i++)
	{
		appendStringInfoString(&text, separator(i, count));
		append_obstacle(&text, chosen[i]);
		everywhere &= chosen[i]->condition->tally->failed == survey->slot_count;
	}
	if (everywhere || closest == survey->slot_count)
		appendStringInfo(&text, " on every %s", noun);
	else
		appendStringInfo(&text, " on the %s that come%s closest", counted(closest, noun),
						 closest == 1 ? "s" : "");
	return text.data;
}

char *
describe_misfit(const Survey *survey)
{
	return psprintf("Every clause passes on %s, but what it requests does not fit there, even in "
					"an empty pool: see its attributes such as RequestDisk and RequireGPUs.",
					counted(survey->match_count, "slot"));
}
