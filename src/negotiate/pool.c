#include "negotiate/pool.h"

Pool *
pool_create(const Policy *policy, Environment environment)
{
	Pool *pool = palloc0(sizeof(Pool));

	pool->policy = *policy;
	pool->eval.environment = environment;
	store_init(&pool->names);
	return pool;
}

void
slot_release(PoolSlot *slot)
{
	if (slot->buffer.data)
		pfree(slot->buffer.data);
	slot->buffer = (AdBuffer){0};
	ad_open(&slot->ad, slot->stored, &slot->buffer);
	slot->ad.overlay = &slot->overlay;
	slot->ad.many_reads = true;
}

PoolSlot *
pool_new_slot(Pool *pool, int64 id, Bytes stored)
{
	PoolSlot *slot = arena_alloc(&pool->arena, sizeof(PoolSlot));

	*slot = (PoolSlot){.id = id, .stored = stored, .position = -1};
	slot_release(slot);
	return slot;
}

void
pool_add_slot(Pool *pool, int64 id, Bytes stored)
{
	PoolSlot *slot = pool_new_slot(pool, id, arena_bytes(&pool->arena, stored));

	arena_append(&pool->arena, pool->slots, pool->slot_count, slot);
}

void
pool_add_claim(Pool *pool, Claim claim)
{
	if (claim.ad.data)
		claim.ad = arena_bytes(&pool->arena, claim.ad);
	arena_append(&pool->arena, pool->claims, pool->claim_count, claim);
}

Value
pool_evaluate(Pool *pool, Ad *my, Ad *target, Code code)
{
	Scope *scopes = pool->scopes;

	if (!code)
		return UNDEFINED_VALUE;
	if (op_is_literal(code_op(code)))
		return literal_value(code);
	scope_pair(scopes, my, target);
	return eval_expression(&pool->eval, scopes, code);
}

Value
pool_attribute(Pool *pool, Ad *my, Ad *target, const AdName *name)
{
	return pool_evaluate(pool, my, target, ad_find(my, name));
}
