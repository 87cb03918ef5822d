#include "match/explain/fixes.h"

#include "match/explain/remedy.h"
#include "match/explain/tally.h"

/* Bounds on the search, for Requirements of any size. */
#define MOST_SUBJECTS 200
#define MOST_SEARCHED 12
#define MOST_GROUPS_TRIED 20

/* An attribute or a clause of the job that stands in the way. */
typedef struct Subject
{
	Change change;
	SlotList reach;
	int place;
} Subject;

typedef struct Subjects
{
	Subject items[MOST_SUBJECTS];
	int count;
} Subjects;

/* Slots that have the same obstacles. */
typedef struct Group
{
	SlotList slots;
	int obstacles;
	int place;
} Group;

static void
add_subject(Subjects *subjects, Change change)
{
	if (subjects->count == MOST_SUBJECTS)
		return;
	subjects->items[subjects->count] = (Subject){.change = change, .place = subjects->count};
	subjects->count++;
}

static bool
has_attribute(const Subjects *subjects, const AdName *name)
{
	for (int i = 0; i < subjects->count; i++)
		if (!subjects->items[i].change.clause &&
			name_equal(&subjects->items[i].change.attribute.name, name))
			return true;
	return false;
}

static void
add_subjects_of(Survey *survey, Subjects *subjects, const Condition *obstacle)
{
	host_poll();
	for (const Attribute *read = obstacle->reads; read < obstacle->reads + obstacle->read_count;
		 read++)
		if (!has_attribute(subjects, &read->name) && is_changeable(survey, obstacle, read))
			add_subject(subjects, (Change){.attribute = *read});
	if (obstacle->place < survey->job_clause_count)
		add_subject(subjects, (Change){.clause = obstacle});
}

static int
compare_subjects(const void *a, const void *b)
{
	const Subject *first = a;
	const Subject *second = b;

	return first->reach.count != second->reach.count ? second->reach.count - first->reach.count
													 : first->place - second->place;
}

static bool
goes_before(const Fix *a, const Fix *b)
{
	return a->reach != b->reach ? a->reach > b->reach
								: a->changes.items[0].kind < b->changes.items[0].kind;
}

/* Matches again, unless there are enough better fixes. */
static void
add_fix(Survey *survey, Fixes *fixes, Fix fix)
{
	int place = fixes->count;

	while (place > 0 && goes_before(&fix, &fixes->items[place - 1]))
		place--;
	if (place == MOST_FIXES)
		return;
	fix.ad = changes_as_ad(survey, &fix.changes);
	fix.matching = slots_matching(survey, slots_in_reach(survey, &fix.changes), fix.ad);
	if (fix.matching.count == 0)
		return;
	fixes->count = Min(fixes->count + 1, MOST_FIXES);
	memmove(&fixes->items[place + 1], &fixes->items[place],
			(fixes->count - 1 - place) * sizeof(Fix));
	fixes->items[place] = fix;
}

static void
fix_subject(Survey *survey, Fixes *fixes, const Subject *subject)
{
	Fix fix = {.changes = {{subject->change}, 1}, .reach = subject->reach.count};

	if (remedy_by_altering(survey, &fix.changes, subject->reach))
	{
		add_fix(survey, fixes, fix);
		if (fix.changes.items[0].kind == CHANGE_SPELLING)
			return;
	}
	if (remedy_by_removing(survey, &fix.changes, subject->reach))
		add_fix(survey, fixes, fix);
}

static void
find_single_fixes(Survey *survey, Fixes *fixes)
{
	Subjects *subjects = arena_zeros(&survey->arena, sizeof(Subjects));

	for (int i = 0; i < survey->condition_count; i++)
		if (survey->conditions[i]->failures > 0 &&
			survey->conditions[i]->tally->shown == survey->conditions[i])
			add_subjects_of(survey, subjects, survey->conditions[i]);
	for (int i = 0; i < subjects->count; i++)
		subjects->items[i].reach =
			slots_in_reach(survey, &(Changes){{subjects->items[i].change}, 1});
	qsort(subjects->items, subjects->count, sizeof(Subject), compare_subjects);
	for (int i = 0; i < Min(subjects->count, MOST_SEARCHED); i++)
		if (subjects->items[i].reach.count > 0)
			fix_subject(survey, fixes, &subjects->items[i]);
}

static int
compare_groups(const void *a, const void *b)
{
	const Group *first = *(Group *const *) a;
	const Group *second = *(Group *const *) b;

	host_poll();
	if (first->obstacles != second->obstacles)
		return first->obstacles - second->obstacles;
	return first->slots.count != second->slots.count ? second->slots.count - first->slots.count
													 : first->place - second->place;
}

/* The closest first. */
static int
group_slots(Survey *survey, Group ***groups)
{
	StringInfo key = &survey->scratch;
	const void *owner = arena_alloc(&survey->arena, 1);
	int count = 0;

	for (int i = 0; i < survey->slot_count; i++)
	{
		SurveyedSlot *slot = survey->slots[i];
		void **place;
		Group *group;

		host_poll();
		key->len = 0;
		for (int j = 0; j < slot->obstacle_count; j++)
			varint_write(key, slot->outcomes[j].condition->tally->shown->place);
		place = store_place(&survey->store, owner, bytes_of(key));
		if (!*place)
		{
			*place =
				arena_copy(&survey->arena, &(Group){.obstacles = slot->obstacle_count, .place = i},
						   sizeof(Group));
			arena_append(&survey->arena, *groups, count, *place);
		}
		group = *place;
		arena_append(&survey->arena, group->slots.items, group->slots.count, slot);
	}
	qsort(*groups, count, sizeof(Group *), compare_groups);
	return count;
}

static SlotList
slots_helped(Survey *survey, const Changes *changes, SlotList slots)
{
	SlotList helped = {0};

	for (int i = 0; i < slots.count; i++)
		if (last_change_helps(survey, changes, slots.items[i]))
			arena_append(&survey->arena, helped.items, helped.count, slots.items[i]);
	return helped;
}

/* Adds a change that takes this obstacle from some of the slots, and keeps only those. */
static bool
remove_obstacle(Survey *survey, Changes *changes, const Condition *obstacle, SlotList *slots)
{
	Subjects *subjects;

	for (int i = 0; i < changes->count; i++)
		if (change_affects(&changes->items[i], obstacle))
			return true;
	if (changes->count == MOST_CHANGES)
		return false;
	subjects = arena_zeros(&survey->arena, sizeof(Subjects));
	add_subjects_of(survey, subjects, obstacle);
	changes->count++;
	for (int i = 0; i < 2 * subjects->count; i++)
	{
		changes->items[changes->count - 1] = subjects->items[i % subjects->count].change;
		if ((i < subjects->count ? remedy_by_altering : remedy_by_removing)(survey, changes,
																			*slots))
		{
			*slots = slots_helped(survey, changes, *slots);
			return slots->count > 0;
		}
	}
	return false;
}

static void
fix_group(Survey *survey, Fixes *fixes, const Group *group)
{
	Fix fix = {.reach = group->slots.count};
	SlotList slots = group->slots;

	for (int i = 0; i < group->obstacles; i++)
		if (!remove_obstacle(survey, &fix.changes, slots.items[0]->outcomes[i].condition, &slots))
			return;
	add_fix(survey, fixes, fix);
}

Fixes *
survey_fixes(Survey *survey)
{
	Fixes *fixes = arena_zeros(&survey->arena, sizeof(Fixes));
	Group **groups = NULL;
	int group_count;

	if (survey->match_count > 0)
		return fixes;
	group_count = group_slots(survey, &groups);
	if (group_count == 0)
		return fixes;
	fixes->closest = groups[0]->slots;
	find_single_fixes(survey, fixes);
	for (int i = 0; i < Min(group_count, MOST_GROUPS_TRIED) && fixes->count == 0; i++)
		fix_group(survey, fixes, groups[i]);
	return fixes;
}
