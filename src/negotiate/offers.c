/* The slots that are on offer: what the matcher is told of them, and which are still available. */
#include "negotiate/machines.h"
#include "negotiate/trial.h"

/* Such a child is not matched by itself, but may be given back to its parent. */
static bool
is_rolled_up(Cycle *cycle, PoolSlot *slot)
{
	return cycle->policy->pslot_preemption && !slot->partitionable &&
		   pool_is_true(cycle->pool, &slot->ad, NAME_PslotRollupInformation);
}

static bool
survives_trimming(Cycle *cycle, const PoolSlot *slot)
{
	/* Evicting one of them would not make it free. */
	if (slot->has_other_claims)
		return false;
	if (!cycle->policy->preemption)
		return !slot->claim || slot->partitionable;
	return cycle->policy->early_preemption || !slot->retiring;
}

static void
describe_occupant(Cycle *cycle, PoolSlot *slot)
{
	Pool *pool = cycle->pool;
	Submitter *occupant = slot->occupant;
	QuotaGroup *group = occupant->group;
	double quota = cycle->policy->regroups && !group->parent ? cycle->pool_weight : group->quota;

	slot_set(pool, slot, NAME_RemoteUserPrio, real_value((float) submitter_priority(occupant)));
	overlay_set(&slot->overlay, cycle->arena, name_from_id(NAME_RemoteUserResourcesInUse),
				listed_usage(cycle, &occupant->account));
	if (cycle->policy->group_count == 1)
		return;
	slot_set(pool, slot, NAME_RemoteGroup, string_value(group->policy->name));
	slot_set(pool, slot, NAME_RemoteGroupQuota, real_value(quota));
	overlay_set(&slot->overlay, cycle->arena, name_from_id(NAME_RemoteGroupResourcesInUse),
				listed_usage(cycle, &group->account));
}

static int
add_formula(Cycle *cycle, Code code, NumberUse use, const SlotSet *slots)
{
	if (!code)
		return NO_FORMULA;
	return matcher_add_formula(cycle->matcher, (Formula){.code = code, .use = use, .slots = slots});
}

/* HTCondor takes nothing but the boolean for a yes. */
static Code
is_boolean_true(Cycle *cycle, Code code)
{
	if (!code)
		return NULL;
	cycle->code.len = 0;
	buffer_append(&cycle->code, code_bytes(code));
	code_write_value(&cycle->code, boolean_value(true));
	code_wrap(&cycle->code, 0, OP_IS);
	return pool_keep_code(cycle->pool, code_at(&cycle->code, 0));
}

static void
add_formulas(Cycle *cycle, const SlotSet *preemptible)
{
	Policy *policy = cycle->policy;

	cycle->formulas = (Formulas){
		matcher_add_formula(cycle->matcher, (Formula){.attribute = NAME_Rank, .use = AS_KEY}),
		add_formula(cycle, policy->pre_job_rank, AS_KEY, NULL),
		add_formula(cycle, policy->post_job_rank, AS_KEY, NULL),
		add_formula(cycle, is_boolean_true(cycle, policy->preemption_requirements), AS_RANK,
					cycle->occupied),
		add_formula(cycle, policy->preemption_rank, AS_KEY, preemptible)};
}

static void
add_resources(Cycle *cycle)
{
	const ResourceSet *resources = &cycle->pool->resources;

	for (int i = 0; i < resources->count; i++)
	{
		Resource *resource = resources->items[i];

		matcher_add_variable(cycle->matcher, resource->name);
		matcher_add_variable(cycle->matcher, resource->available);
		cycle->code.len = 0;
		code_write_name(&cycle->code, &resource->consumption);
		resource->consumption_formula =
			add_formula(cycle, pool_keep_code(cycle->pool, code_at(&cycle->code, 0)), AS_KEY,
						cycle->with_consumption_policy);
	}
}

/* Whether some job might preempt it in a way that depends on its own ad. */
static bool
child_needs_matcher(Cycle *cycle, PoolSlot *child)
{
	Code rank = ad_find_id(&child->ad, NAME_Rank);
	bool varies = rank && !op_is_literal(code_op(rank));
	bool may_rank_higher =
		varies || (rank ? value_rank(literal_value(rank)) : 0) > child->current_rank;

	return !child->occupant || cycle->policy->priority_preemption ||
		   (may_rank_higher && !is_rolled_up(cycle, child));
}

static bool
is_wanted(Cycle *cycle, PoolSlot *slot, Offers offers)
{
	if (slot->excluded || slot->closed)
		return false;
	if (slot->parent && !child_needs_matcher(cycle, slot))
		return false;
	if (offers == OFFERS_OCCUPIED && !slot->occupant && slot->child_count == 0)
		return false;
	return offers == OFFERS_ALL || survives_trimming(cycle, slot);
}

static bool
can_be_given_back(Cycle *cycle, PoolSlot *child)
{
	return !child->excluded && !child->closed && !child->has_other_claims && child->occupant &&
		   !child->retiring && is_rolled_up(cycle, child) &&
		   !pool_string_is(cycle->pool, &child->ad, NAME_State, BYTES("Preempting"));
}

static void
list_returnable(Cycle *cycle, PoolSlot *parent)
{
	for (int i = 0; i < parent->child_count; i++)
		if (can_be_given_back(cycle, parent->children[i]))
			arena_append(cycle->arena, parent->victims, parent->victim_count, parent->children[i]);
	if (parent->victim_count == 0)
		return;
	slot_set_add(cycle->with_victims, parent->position);
	room_measure(cycle, parent);
}

static void
index_offer(Cycle *cycle, PoolSlot *slot)
{
	host_poll();
	matcher_borrow_slot(cycle->matcher, slot->stored, &slot->ad);
	if (survives_trimming(cycle, slot) && !is_rolled_up(cycle, slot) && !slot->suspended)
		slot_restore(cycle, slot);
	if (slot->has_consumption_policy)
		slot_set_add(cycle->with_consumption_policy, slot->position);
	if (slot->occupant)
		slot_set_add(cycle->occupied, slot->position);
	if (slot->occupant && cycle->policy->preemption)
		describe_occupant(cycle, slot);
	if (cycle->policy->preemption)
		list_returnable(cycle, slot);
}

void
offers_index(Cycle *cycle, Offers offers)
{
	Pool *pool = cycle->pool;
	SlotSet *preemptible;

	for (int i = 0; i < pool->slot_count; i++)
		if (is_wanted(cycle, pool->slots[i], offers))
		{
			pool->slots[i]->position = cycle->offer_count;
			arena_append(cycle->arena, cycle->offers, cycle->offer_count, pool->slots[i]);
		}
	cycle->room_bounds = arena_alloc(cycle->arena, cycle->offer_count * sizeof(RoomBound));
	cycle->available = slot_set_new(cycle->arena, cycle->offer_count);
	cycle->occupied = slot_set_new(cycle->arena, cycle->offer_count);
	cycle->with_consumption_policy = slot_set_new(cycle->arena, cycle->offer_count);
	cycle->with_victims = slot_set_new(cycle->arena, cycle->offer_count);
	for (int i = 0; i < cycle->offer_count; i++)
		index_offer(cycle, cycle->offers[i]);

	preemptible = slot_set_copy(cycle->arena, cycle->occupied, cycle->offer_count);
	slot_set_unite(preemptible, cycle->with_victims, cycle->offer_count);
	add_formulas(cycle, preemptible);
	add_resources(cycle);
	if (cycle->policy->machine.slot_attributes.count > 0)
		matcher_set_variable_prefix(cycle->matcher, SLOT_PREFIX);
}

void
slot_changed(Cycle *cycle, PoolSlot *slot)
{
	slot_show_holdings(cycle->pool, slot);
	slot->weight = weighs_held_cpus(slot) ? Max(0, slot->holdings[slot->resources->cpus].amount)
										  : slot_weight(cycle, slot);
	if (slot->position >= 0)
		matcher_slot_changed(cycle->matcher, slot->position);
}

void
slot_claims_changed(Cycle *cycle, PoolSlot *slot)
{
	Machine *machine;

	host_poll();
	if (slot->partitionable)
		slot_changed(cycle, slot);
	if (slot->victim_count > 0)
		room_measure(cycle, slot);
	slot->version++;
	machine = machine_update(cycle->pool, slot);
	for (int i = 0; machine && i < machine->slot_count; i++)
	{
		PoolSlot *sibling = machine->slots[i];

		sibling->version++;
		if (sibling->position >= 0)
			matcher_slot_changed(cycle->matcher, sibling->position);
	}
}

static void
set_available(Cycle *cycle, const PoolSlot *slot, bool available)
{
	if (slot->position < 0 || slot_set_has(cycle->available, slot->position) == available)
		return;
	TRIAL_SAVE(cycle, cycle->available[slot->position / SLOTS_PER_WORD]);
	TRIAL_SAVE(cycle, cycle->available_count);
	cycle->available_count += available ? 1 : -1;
	(available ? slot_set_add : slot_set_remove)(cycle->available, slot->position);
}

void
slot_withdraw(Cycle *cycle, PoolSlot *slot)
{
	set_available(cycle, slot, false);
}

void
slot_restore(Cycle *cycle, PoolSlot *slot)
{
	set_available(cycle, slot, true);
}
