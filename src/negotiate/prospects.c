#include "negotiate/prospects.h"

#include "match/explain/remedy.h"
#include "negotiate/resources.h"

typedef struct WholeSlot
{
	Overlay overlay;
	const PoolSlot *slot;
} WholeSlot;

static const Attribute *
provide_as_slot(const Overlay *overlay, const AdName *name)
{
	return overlay_read(&((const WholeSlot *) overlay)->slot->overlay, name);
}

/* The slot's own overlay if nothing has been carved from it. */
static const Overlay *
whole_overlay(Pool *pool, PoolSlot *slot)
{
	Holding *capacity = slot_capacity(pool, slot);
	PoolSlot shown = {.resources = slot->resources, .holdings = capacity};
	bool differs = false;

	for (int i = 0; i < slot->resources->count; i++)
		differs |= capacity[i].stated && capacity[i].amount != slot->holdings[i].amount;
	if (!differs)
		return &slot->overlay;
	overlay_set_all(&shown.overlay, &pool->arena, slot->overlay.items, slot->overlay.count);
	slot_show_holdings(pool, &shown);
	shown.overlay.filter |= slot->overlay.filter;
	shown.overlay.provide = provide_as_slot;
	return arena_copy(&pool->arena, &(WholeSlot){shown.overlay, slot}, sizeof(WholeSlot));
}

static bool
has_cores_left(const PoolSlot *slot)
{
	return slot->resources->cpus < 0 || !slot->holdings[slot->resources->cpus].stated ||
		   slot->holdings[slot->resources->cpus].amount > 0;
}

static void
write_reference(StringInfo out, NameId scope, const AdName *name)
{
	AdName scope_name = name_from_id(scope);
	int start = out->len;

	code_write_name(out, &scope_name);
	code_write_name(out, name);
	code_wrap(out, start, OP_SELECT);
}

/* A share has to fit, whether or not any Requirements test it. */
static Nodes
request_bounds(Pool *pool, const ResourceSet *resources)
{
	void **place = store_place(&pool->names, resources, BYTES(""));
	StringInfoData list;

	if (*place)
		return code_body(*place);
	initStringInfo(&list);
	for (int i = 0; i < resources->count; i++)
	{
		int start = list.len;

		host_poll();
		write_reference(&list, NAME_TARGET, &resources->items[i]->request);
		write_reference(&list, NAME_MY, &resources->items[i]->name);
		code_wrap(&list, start, OP_LESS_OR_EQUAL);
	}
	code_wrap(&list, 0, OP_LIST);
	return code_body(*place = list.data);
}

static void
add_slot(Pool *pool, Prospects *prospects, PoolSlot *slot)
{
	const Overlay *whole = slot->partitionable ? whole_overlay(pool, slot) : &slot->overlay;
	bool consumes = slot->partitionable && slot->resources->count > 0 &&
					ad_find(&slot->ad, &slot->resources->items[0]->consumption);
	Nodes bounds =
		slot->partitionable && !consumes ? request_bounds(pool, slot->resources) : (Nodes){0};
	const SurveyedSlot *now = survey_add_slot(prospects->whole, slot->stored, whole, bounds);

	if (whole != &slot->overlay)
		now = has_cores_left(slot)
				  ? survey_add_slot(prospects->leftovers, slot->stored, &slot->overlay, bounds)
				  : NULL;
	prospects->free_count +=
		now && now->obstacle_count == 0 && (slot->partitionable || !slot->claim);

	/* A consumption policy replaces the job's requests, and a machine's other jobs may end. */
	prospects->depends_on_cycle |= slot->machine || consumes;
}

static bool
reads_submitter(const Survey *survey)
{
	for (int i = 0; i < survey->condition_count; i++)
		for (int j = 0; j < survey->conditions[i]->read_count; j++)
			if (survey->conditions[i]->failures > 0 &&
				is_set_by_negotiator(&survey->conditions[i]->reads[j].name))
				return true;
	return false;
}

Prospects
pool_prospects(Pool *pool, Bytes job)
{
	Prospects prospects = {.whole = survey_create(pool->environment, job),
						   .leftovers = survey_create(pool->environment, job)};

	for (int i = 0; i < pool->slot_count; i++)
	{
		PoolSlot *slot = pool->slots[i];

		host_poll();
		if (!slot->parent && !slot->closed && slot_meets(pool, slot, pool->policy.slot_constraint))
			add_slot(pool, &prospects, slot);
		slot_release(slot);
	}
	prospects.depends_on_cycle |= reads_submitter(prospects.whole);
	return prospects;
}
