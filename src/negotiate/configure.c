/* Lays the machine policy over a slot. */
#include "negotiate/pool.h"

/* The owner in pool->names. */
static const char configured_codes;

typedef struct Splice
{
	PoolSlot *slot;
	StringInfoData own;
} Splice;

static Code
own_expression(void *context, const AdName *name)
{
	Splice *splice = context;
	AdName own;
	Value otherwise;
	Code code;

	if (!stands_for_own(name, &own, &otherwise))
		return NULL;
	code = ad_find(&splice->slot->ad, &own);
	splice->own.len = 0;
	if (code)
		buffer_append(&splice->own, code_bytes(code));
	else
		code_write_value(&splice->own, otherwise);
	if (code && op_is_compound(code_op(code)) && code_op(code) != OP_PARENTHESES)
		code_wrap(&splice->own, 0, OP_PARENTHESES);
	return code_at(&splice->own, 0);
}

/* Most slots of a site come to the same code, which is kept once. */
static Code
keep_once(Pool *pool, StringInfo code)
{
	static const uint8 error[] = {OP_ERROR, 0};
	void **place;

	if (code->len > CODE_MAX_SIZE)
		return error;
	place = store_place(&pool->names, &configured_codes, bytes_of(code));
	if (!*place)
		*place = code_within_limits(code_at(code, 0))
					 ? arena_copy(&pool->arena, code->data, code->len)
					 : arena_copy(&pool->arena, error, sizeof(error));
	return *place;
}

static void
note_start(void *found, const AdName *name, bool of_target)
{
	*(bool *) found |= name->id == NAME_Start && !of_target;
}

/* A startd's Requirements always include START. Those of a hand-written slot may not. */
static void
require_start(Pool *pool, PoolSlot *slot, StringInfo code)
{
	Code requirements = ad_find_id(&slot->ad, NAME_Requirements);
	AdName start = name_from_id(NAME_Start);
	bool found = false;

	if (requirements)
		code_each_reference(requirements, note_start, &found);
	if (found || !requirements)
		return;
	code->len = 0;
	code_write_name(code, &start);
	buffer_append(code, code_bytes(requirements));
	code_wrap(code, code_bytes(code_at(code, 0)).length, OP_PARENTHESES);
	code_wrap(code, 0, OP_AND);
	overlay_set(&slot->overlay, &pool->arena, name_from_id(NAME_Requirements),
				keep_once(pool, code));
}

static const SlotPolicy *
policy_for(Pool *pool, PoolSlot *slot)
{
	const MachinePolicy *machine = &pool->policy.machine;
	double id =
		machine->slot_count > 1 ? number_or(pool_value(pool, &slot->ad, NAME_SlotID), 0) : 0;

	for (int i = 1; i < machine->slot_count; i++)
		if (machine->slots[i].slot_id == id)
			return &machine->slots[i];
	return &machine->slots[0];
}

void
slot_configure(Pool *pool, PoolSlot *slot)
{
	const SlotPolicy *policy = policy_for(pool, slot);
	Splice splice = {.slot = slot};
	Overlay configured = {0};
	StringInfoData code;

	if (policy->count == 0)
		return;
	initStringInfo(&code);
	initStringInfo(&splice.own);
	for (int i = 0; i < policy->count; i++)
	{
		code.len = 0;
		code_write_replacing(&code, policy->attributes[i].value, own_expression, &splice);
		overlay_set(&configured, &pool->arena, policy->attributes[i].name, keep_once(pool, &code));
	}
	slot->overlay = configured;
	if (slot_is_configured(slot, NAME_Start))
		require_start(pool, slot, &code);
	slot->configured_count = slot->overlay.count;
	pfree(splice.own.data);
	pfree(code.data);
}

bool
slot_is_configured(const PoolSlot *slot, NameId id)
{
	AdName name = name_from_id(id);

	return overlay_find(&slot->overlay, &name) != NULL;
}
