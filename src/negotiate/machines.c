#include "negotiate/machines.h"

#include "negotiate/address.h"
#include "negotiate/claim_ad.h"

/* Owners in pool->names. */
static const char machine_names;
static const char published_names;

/* A slot without a Machine is on the one that its Name ends with, or else alone. */
static Machine *
find_machine(Pool *pool, PoolSlot *slot)
{
	Bytes name = pool_string(pool, &slot->ad, NAME_Machine);
	void **place;

	if (!name.data && (name = pool_string(pool, &slot->ad, NAME_Name)).data)
	{
		Bytes domain = address_of(name).domain;

		name = domain.length > 0 ? text_from(domain, domain.data + 1) : name;
	}
	place =
		store_place(&pool->names, &machine_names,
					name.data ? arena_folded(&pool->arena, name) : bytes_between(&slot, &slot + 1));
	if (!*place)
		*place = arena_zeros(&pool->arena, sizeof(Machine));
	return *place;
}

/* These work on copies, because a slot's own Ad may be in the midst of an evaluation. */
static PoolSlot *
peek(PoolSlot *copy, const PoolSlot *slot)
{
	*copy = (PoolSlot){.stored = slot->stored, .overlay = slot->overlay};
	copy->overlay.provide = NULL;
	slot_release(copy);
	return copy;
}

static void
group_by_machine(Pool *pool)
{
	for (int i = 0; i < pool->slot_count; i++)
	{
		PoolSlot *root = slot_root(pool->slots[i]);
		PoolSlot copy;
		Machine *machine = root->machine;

		host_poll();
		if (!machine)
		{
			machine = root->machine = find_machine(pool, peek(&copy, root));
			slot_release(&copy);
		}
		pool->slots[i]->machine = machine;
		arena_append(&pool->arena, machine->slots, machine->slot_count, pool->slots[i]);
	}
}

static PoolSlot *
claimed_view(Pool *pool, PoolSlot *slot, Claim *claim)
{
	if (!claim->view)
	{
		claim->view =
			slot->partitionable ? slot_for_carved(pool, slot, claim) : slot_copy(pool, slot);
		claim->view->claim = claim;
		slot_show_claim(pool, claim->view);
	}
	return claim->view;
}

static PoolSlot *
vacated_view(Pool *pool, PoolSlot *slot)
{
	if (!slot->claim->view)
	{
		slot->claim->view = slot_copy(pool, slot);
		slot_show_unclaimed(pool, slot->claim->view);
	}
	return slot->claim->view;
}

typedef void (*SlotVisitor)(Pool *pool, Machine *machine, PoolSlot *slot);

/* With what the cycle has decided so far. */
static void
each_advertised(Pool *pool, Machine *machine, SlotVisitor visit)
{
	for (int i = 0; i < machine->slot_count; i++)
	{
		PoolSlot *slot = machine->slots[i];
		bool has_ended = slot->vacated && slot->claim;
		PoolSlot copy;

		host_poll();
		if (slot->partitionable || (slot->new_claim_count == 0 && !(has_ended && slot->parent)))
		{
			visit(pool, machine, peek(&copy, has_ended ? vacated_view(pool, slot) : slot));
			slot_release(&copy);
		}
		for (int c = 0; c < slot->new_claim_count; c++)
		{
			visit(pool, machine, peek(&copy, claimed_view(pool, slot, slot->new_claims[c])));
			slot_release(&copy);
		}
	}
}

/* "slot1_2@host" publishes as "slot1_2_". */
static void
write_prefix(Pool *pool, PoolSlot *slot, StringInfo out)
{
	double id = number_or(pool_value(pool, &slot->ad, NAME_SlotID), NAN);
	double child = number_or(pool_value(pool, &slot->ad, NAME_DSlotId), NAN);
	Address name = address_of(pool_string(pool, &slot->ad, NAME_Name));

	resetStringInfo(out);
	if (name.domain.length > 0 && name.local.length > SLOT_PREFIX.length &&
		is_digit(name.local.data[SLOT_PREFIX.length]) &&
		bytes_start_folded(name.local, SLOT_PREFIX))
		buffer_append(out, name.local);
	else if (id >= 0)
		appendStringInfo(out, child >= 0 ? "slot%.0f_%.0f" : "slot%.0f", id, child);
}

static AdName
published_name(Pool *pool, Bytes text)
{
	void **place = store_place(&pool->names, &published_names, text);

	if (!*place)
	{
		AdName name = name_from_text(arena_bytes(&pool->arena, text));

		*place = arena_copy(&pool->arena, &name, sizeof(name));
	}
	return *(AdName *) *place;
}

static void
publish_slot(Pool *pool, Machine *machine, PoolSlot *slot)
{
	const NameList *names = &pool->policy.machine.slot_attributes;
	StringInfoData text;
	int prefix;

	initStringInfo(&text);
	write_prefix(pool, slot, &text);
	prefix = text.len;
	for (int i = 0; prefix > 0 && i < names->count; i++)
	{
		Value value = pool_attribute(pool, &slot->ad, NULL, &names->items[i]);
		Code code = NULL;

		if (value.type == VALUE_LIST && value_is_constant(value))
			code = pool_keep_code(pool, value.list->code);
		else if (value.type != VALUE_UNDEFINED && value.type < VALUE_LIST)
			code = literal_code(&pool->arena, value);
		text.len = prefix;
		appendStringInfoChar(&text, '_');
		name_spell(&text, &names->items[i]);
		overlay_set(&machine->published, &pool->arena, published_name(pool, bytes_of(&text)), code);
	}
	pfree(text.data);
}

static void
publish(Pool *pool, Machine *machine)
{
	for (int i = 0; i < machine->published.count; i++)
		machine->published.items[i].value = NULL;
	each_advertised(pool, machine, publish_slot);
}

static void
list_slot(Pool *pool, Machine *machine, PoolSlot *slot)
{
	if (machine->slot_ads.code.len < CODE_MAX_SIZE)
		ad_to_code(&slot->ad, &machine->slot_ads.code);
}

static void
list_job(Pool *pool, Machine *machine, Claim *claim)
{
	Code job = claim_job_code(pool, claim);

	if (job && machine->job_ads.code.len < CODE_MAX_SIZE)
		buffer_append(&machine->job_ads.code, code_bytes(job));
}

static void
list_jobs(Pool *pool, Machine *machine)
{
	for (int i = 0; i < machine->slot_count; i++)
	{
		PoolSlot *slot = machine->slots[i];

		if (slot->claim && !slot->vacated)
			list_job(pool, machine, slot->claim);
		for (int c = 0; c < slot->new_claim_count; c++)
			list_job(pool, machine, slot->new_claims[c]);
	}
}

static const Attribute *
machine_list(Pool *pool, Machine *machine, const AdName *name)
{
	bool of_slots = name->id == NAME_MachineSlots;
	MadeList *ads = of_slots ? &machine->slot_ads : &machine->job_ads;
	StringInfo list = &ads->code;

	machine->was_read = true;
	if (ads->attribute.value)
		return &ads->attribute;
	if (!list->data)
		initStringInfo(list);
	list->len = 0;
	if (of_slots)
		each_advertised(pool, machine, list_slot);
	else
		list_jobs(pool, machine);

	/* One that is too large for the language is an error, never a part of the whole. */
	if (list->len >= CODE_MAX_SIZE)
	{
		list->len = 0;
		code_write_value(list, ERROR_VALUE);
	}
	else
		code_wrap(list, 0, OP_LIST);
	ads->attribute = (Attribute){*name, code_at(list, 0)};
	return &ads->attribute;
}

static const Attribute *
make_attribute(Pool *pool, PoolSlot *slot, const AdName *name)
{
	if (name->id == NAME_MyRunningJob)
	{
		pool->running_job.value = slot->claim ? claim_job_code(pool, slot->claim) : NULL;
		return &pool->running_job;
	}
	if (!slot->machine)
		group_by_machine(pool);
	return slot->machine ? machine_list(pool, slot->machine, name) : NULL;
}

/* This may be called within one of the pool's own evaluations, which must outlast it. */
static const Attribute *
provide(const Overlay *overlay, const AdName *name)
{
	PoolSlot *slot = (PoolSlot *) ((char *) overlay - offsetof(PoolSlot, overlay));
	Pool *pool = slot->pool;
	Evaluator *outer = pool->evaluator;
	const Attribute *made;

	if (!name_holds_closed_ads(name->id))
		return slot->machine ? overlay_find(&slot->machine->published, name) : NULL;
	if (outer == &pool->evaluators[1])
		return NULL;
	pool->evaluator = &pool->evaluators[1];
	made = make_attribute(pool, slot, name);
	pool->evaluator = outer;
	return made;
}

void
machines_publish(Pool *pool)
{
	bool publishes = pool->policy.machine.slot_attributes.count > 0;
	uint64 filter = publishes ? PG_UINT64_MAX : 0;

	for (NameId id = 0; id < DICTIONARY_SIZE; id++)
		if (name_holds_closed_ads(id))
			filter |= overlay_bit(&(AdName){.id = id});
	if (publishes)
		group_by_machine(pool);
	for (int i = 0; i < pool->slot_count; i++)
	{
		PoolSlot *slot = pool->slots[i];

		if (publishes && slot->machine->slots[0] == slot)
			publish(pool, slot->machine);
		slot->pool = pool;
		slot->overlay.provide = provide;
		slot->overlay.filter |= filter;
	}
}

Machine *
machine_update(Pool *pool, PoolSlot *slot)
{
	Machine *machine = slot->machine;
	bool publishes = pool->policy.machine.slot_attributes.count > 0;

	if (!machine || !(publishes || machine->was_read))
		return NULL;
	machine->job_ads.attribute.value = machine->slot_ads.attribute.value = NULL;
	if (publishes)
		publish(pool, machine);
	return machine;
}
