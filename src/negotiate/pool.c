#include "negotiate/pool.h"

/* Values of JobStatus. */
#define JOB_RUNNING 2
#define JOB_SUSPENDED 7

Pool *
pool_create(const Policy *policy, Environment environment)
{
	Pool *pool = palloc0(sizeof(Pool));

	pool->policy = *policy;
	pool->environment = environment;
	pool->evaluators[0].eval.environment = pool->evaluators[1].eval.environment = environment;
	pool->evaluator = &pool->evaluators[0];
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

void
pool_add_running_job(Pool *pool, int64 claim_id, Bytes stored)
{
	Bytes job = arena_bytes(&pool->arena, stored);

	*store_place(&pool->names, &pool->claims, id_key(&claim_id)) =
		arena_copy(&pool->arena, &job, sizeof(job));
}

static Bytes
claim_job(Pool *pool, Claim *claim)
{
	void (*read)(Pool *) = pool->read_running_jobs;
	const Bytes *job;

	if (claim->job.data || !claim->has_job)
		return claim->job;
	pool->read_running_jobs = NULL;
	if (read)
		read(pool);
	job = store_find(&pool->names, &pool->claims, id_key(&claim->id));
	if (job)
		claim->job = *job;
	return claim->job;
}

Ad *
claim_job_open(Pool *pool, Claim *claim, PassingAd *job)
{
	job->buffer = (AdBuffer){0};
	if (!claim || !claim_job(pool, claim).data)
		return NULL;
	ad_open(&job->ad, claim->job, &job->buffer);
	return &job->ad;
}

void
passing_ad_close(PassingAd *job)
{
	if (job->buffer.data)
		pfree(job->buffer.data);
}

Code
claim_job_code(Pool *pool, Claim *claim)
{
	uint8 room[LITERAL_ROOM];
	Attribute status = {
		name_from_id(NAME_JobStatus),
		literal_code_in(room, integer_value(claim->suspended ? JOB_SUSPENDED : JOB_RUNNING))};
	StringInfoData code;
	PassingAd job;

	if (claim->job_code || !claim_job_open(pool, claim, &job))
		return claim->job_code;
	job.ad.overlay = &(Overlay){&status, 1, overlay_bit(&status.name), NULL};
	initStringInfo(&code);
	ad_to_code(&job.ad, &code);
	claim->job_code = pool_keep_code(pool, code_at(&code, 0));
	pfree(code.data);
	passing_ad_close(&job);
	return claim->job_code;
}

Value
pool_evaluate(Pool *pool, Ad *my, Ad *target, Code code)
{
	Scope *scopes = pool->evaluator->scopes;

	if (!code)
		return UNDEFINED_VALUE;
	if (op_is_literal(code_op(code)))
		return literal_value(code);
	scope_pair(scopes, my, target);
	return eval_expression(&pool->evaluator->eval, scopes, code);
}

Value
pool_attribute(Pool *pool, Ad *my, Ad *target, const AdName *name)
{
	return pool_evaluate(pool, my, target, ad_find(my, name));
}
