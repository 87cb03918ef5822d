#include "negotiate/resources.h"

#include "negotiate/devices.h"

const UsualResource usual_resources[USUAL_RESOURCE_COUNT] = {{NAME_Cpus, NAME_RequestCpus},
															 {NAME_Memory, NAME_RequestMemory},
															 {NAME_Disk, NAME_RequestDisk},
															 {NAME_GPUs, NAME_RequestGPUs}};

/* Owners in pool->names. */
static const char resource_names;
static const char resource_lists[2];

static AdName
prefixed_name(const char *prefix, Bytes name)
{
	return name_from_text(bytes_of_string(psprintf("%s%.*s", prefix, name.length, name.data)));
}

static Resource *
resource_named(Pool *pool, Bytes name)
{
	void **place = store_place(&pool->names, &resource_names, arena_folded(&pool->arena, name));
	Resource *resource = *place;

	if (resource)
		return resource;
	resource = *place = arena_alloc(&pool->arena, sizeof(Resource));
	*resource = (Resource){.name = prefixed_name("", name),
						   .request = prefixed_name("Request", name),
						   .consumption = prefixed_name("Consumption", name),
						   .slot_total = prefixed_name("TotalSlot", name),
						   .available = prefixed_name("Available", name),
						   .require = prefixed_name("Require", name),
						   .assigned = prefixed_name("Assigned", name)};
	return resource;
}

static void
add_resource(Pool *pool, ResourceSet *set, Resource *resource)
{
	for (int i = 0; i < set->count; i++)
		if (set->items[i] == resource)
			return;
	arena_append(&pool->arena, set->items, set->count, resource);
}

/* Swap is named, but never handed out. */
static void
add_resources(Pool *pool, ResourceSet *set, Bytes list)
{
	for (Bytes name; (name = config_take_item(&list)).length > 0; host_poll())
		if (!bytes_equal_folded(name, BYTES("Swap")))
			add_resource(pool, set, resource_named(pool, name));
}

static int
place_of(const ResourceSet *set, NameId id)
{
	for (int i = 0; i < set->count; i++)
		if (set->items[i]->name.id == id)
			return i;
	return -1;
}

/* The usual ones count even if unlisted, except in a consumption policy, which goes by the list. */
const ResourceSet *
slot_resources(Pool *pool, PoolSlot *slot)
{
	Bytes list = pool_string(pool, &slot->ad, NAME_MachineResources);
	AdName consumption = name_from_text(BYTES("ConsumptionCpus"));
	bool only_listed = list.data && ad_find(&slot->ad, &consumption);
	void **place;
	ResourceSet *set;

	if (!list.data)
		list = BYTES("");
	place = store_place(&pool->names, &resource_lists[only_listed], list);
	if (*place)
		return *place;
	set = *place = arena_zeros(&pool->arena, sizeof(ResourceSet));
	add_resources(pool, set, list);
	for (int i = 0; i < USUAL_RESOURCE_COUNT; i++)
	{
		if (!only_listed)
			add_resource(pool, set,
						 resource_named(pool, name_from_id(usual_resources[i].name).text));
		set->usual[i] = place_of(set, usual_resources[i].name);
	}
	set->cpus = place_of(set, NAME_Cpus);
	for (int i = 0; i < set->count && slot->partitionable; i++)
		add_resource(pool, &pool->resources, set->items[i]);
	return set;
}

Holding *
holdings_read(Pool *pool, Arena *arena, const ResourceSet *resources, Ad *ad)
{
	Holding *holdings = arena_zeros(arena, resources->count * sizeof(Holding));

	for (int i = 0; i < resources->count; i++)
	{
		Value amount = pool_attribute(pool, ad, NULL, &resources->items[i]->name);
		Code devices = ad_find(ad, &resources->items[i]->available);

		holdings[i].stated = value_is_number(amount);
		holdings[i].amount = number_or(amount, 0);
		if (devices && code_op(devices) == OP_LIST)
			holdings[i].devices = (Code) arena_bytes(arena, code_bytes(devices)).data;
	}
	return holdings;
}

Value
amount_value(double amount)
{
	return amount == floor(amount) && fabs(amount) < 0x1p62 ? integer_value((int64) amount)
															: real_value(amount);
}

/* Each amount has a place of its own, since a cycle may change it very often. */
void
slot_show_holdings(Pool *pool, PoolSlot *slot)
{
	if (!slot->amount_codes)
		slot->amount_codes =
			arena_alloc(&pool->arena, (size_t) slot->resources->count * LITERAL_ROOM);
	for (int i = 0; i < slot->resources->count; i++)
	{
		const Resource *resource = slot->resources->items[i];
		const Holding *holding = &slot->holdings[i];

		if (holding->stated)
			overlay_set(
				&slot->overlay, &pool->arena, resource->name,
				literal_code_in(slot->amount_codes[i], amount_value(Max(0, holding->amount))));
		if (holding->devices)
			overlay_set(&slot->overlay, &pool->arena, resource->available, holding->devices);
	}
}

void
slot_take(Pool *pool, PoolSlot *slot, const Holding *share)
{
	for (int i = 0; i < slot->resources->count; i++)
	{
		Holding *holding = &slot->holdings[i];

		holding_add(holding, -share[i].amount);
		if (holding->devices && has_devices(share[i].devices))
			holding->devices = devices_without(pool, holding->devices, share[i].devices);
	}
}

void
slot_give_back(Pool *pool, PoolSlot *slot, const Holding *share)
{
	for (int i = 0; i < slot->resources->count; i++)
	{
		Holding *holding = &slot->holdings[i];

		holding_add(holding, share[i].amount);
		if (holding->devices && has_devices(share[i].devices))
			holding->devices = devices_with(pool, holding->devices, share[i].devices);
	}
}

bool
slot_holds(Pool *pool, const PoolSlot *slot, const Holding *share)
{
	for (int i = 0; i < slot->resources->count; i++)
	{
		Code held = slot->holdings[i].devices;

		if (share[i].amount > Max(0, slot->holdings[i].amount))
			return false;
		if (held && has_devices(share[i].devices) && !devices_include(pool, held, share[i].devices))
			return false;
	}
	return true;
}

const Holding *
share_keep(Pool *pool, const PoolSlot *slot, const Holding *share)
{
	Holding *kept = arena_copy(&pool->arena, share, holdings_size(slot));

	for (int i = 0; i < slot->resources->count; i++)
		kept[i].devices = pool_keep_code(pool, share[i].devices);
	return kept;
}

/* A dump may lack some of the children, so the slot's own totals count too. */
Holding *
slot_capacity(Pool *pool, PoolSlot *slot)
{
	PoolSlot emptied = *slot;

	emptied.holdings = arena_copy(&pool->arena, slot->holdings, holdings_size(slot));
	for (int i = 0; i < slot->child_count; i++)
		slot_give_back(pool, &emptied, slot->children[i]->holdings);
	for (int i = 0; i < slot->resources->count; i++)
	{
		Code total = ad_find(&slot->ad, &slot->resources->items[i]->slot_total);

		emptied.holdings[i].amount = Max(emptied.holdings[i].amount, literal_number(total));
	}
	return emptied.holdings;
}

double
in_whole_parts(double amount)
{
	double rounded = amount_sum(amount, 0);

	if (rounded > amount)
		rounded = amount_sum(rounded, -1 / PARTS_PER_UNIT);
	return amount > 0 ? Max(rounded, 1 / PARTS_PER_UNIT) : 0;
}

Holding *
share_wanted(Pool *pool, Arena *arena, PoolSlot *slot, Ad *job)
{
	Holding *share = arena_zeros(arena, holdings_size(slot));
	bool any = false;

	for (int i = 0; i < slot->resources->count; i++)
	{
		const Resource *resource = slot->resources->items[i];
		Value wanted = slot->has_consumption_policy
						   ? pool_attribute(pool, &slot->ad, job, &resource->consumption)
						   : pool_attribute(pool, job, &slot->ad, &resource->request);
		double amount = number_or(wanted, -1);

		/* A slot that does not say how much it has of something sets no bound on it. */
		if (!slot->holdings[i].stated ||
			(wanted.type == VALUE_UNDEFINED && !slot->has_consumption_policy))
			amount = 0;
		if (amount < 0)
			return NULL;
		share[i] = (Holding){.amount = in_whole_parts(amount), .stated = slot->holdings[i].stated};
		any |= amount > 0;
	}
	return any ? share : NULL;
}

bool
share_fits(Pool *pool, Arena *arena, PoolSlot *slot, Ad *job, Holding *share)
{
	static const uint8 no_devices[] = {OP_LIST, 0};

	for (int i = 0; i < slot->resources->count; i++)
		if (share[i].amount > Max(0, slot->holdings[i].amount))
			return false;
	for (int i = 0; i < slot->resources->count; i++)
	{
		share[i].devices = slot->holdings[i].devices ? no_devices : NULL;
		if (share[i].devices && share[i].amount > 0 &&
			!devices_choose(pool, arena, slot, job, i, &share[i]))
			return false;
	}
	return true;
}

void
share_write(Pool *pool, PoolSlot *slot, const Holding *share, StringInfo out)
{
	for (int i = 0; i < slot->resources->count; i++)
	{
		const Resource *resource = slot->resources->items[i];

		if (share[i].stated)
		{
			code_write_name(out, &resource->name);
			code_write_value(out, amount_value(share[i].amount));
		}
		if (share[i].devices)
			code_write_attribute(out, &(Attribute){resource->available, share[i].devices});
		if (has_devices(share[i].devices))
			devices_write_ids(pool, slot, &resource->assigned, share[i].devices, out);
	}
}
