/* The claims to which a "preemptible" query narrows the policy. */
#include "negotiate/cycle.h"

static int
compare_claim_ids(const void *a, const void *b)
{
	return COMPARE(*(const int64 *) a, *(const int64 *) b);
}

bool
victim_is_allowed(const Cycle *cycle, const PoolSlot *slot)
{
	const Job *job = cycle->job;

	if (!cycle->restricts_victims)
		return true;
	return slot->claim && (slot->claim->allowed ||
						   (job->allowed_count > 0 &&
							bsearch(&slot->claim->id, job->allowed_claims, job->allowed_count,
									sizeof(int64), compare_claim_ids)));
}

void
cycle_allow(Cycle *cycle, int64 claim_id, const int64 *job_id)
{
	Job *job = job_id ? store_find(&cycle->names, &cycle->jobs, id_key(job_id)) : NULL;
	Claim *claim =
		job_id ? NULL : store_find(&cycle->names, &cycle->pool->claims, id_key(&claim_id));

	if (job)
		arena_append(cycle->arena, job->allowed_claims, job->allowed_count, claim_id);
	if (claim)
		claim->allowed = true;
}

static void
register_id(Cycle *cycle, const void *owner, const int64 *id, void *item)
{
	host_poll();
	*store_place(&cycle->names, owner, id_key(id)) = item;
}

void
cycle_begin_allowing(Cycle *cycle)
{
	Pool *pool = cycle->pool;

	cycle->restricts_victims = true;
	for (int i = 0; i < cycle->job_count; i++)
		register_id(cycle, &cycle->jobs, &cycle->jobs[i]->id, cycle->jobs[i]);
	for (int i = 0; i < pool->claim_count; i++)
		register_id(cycle, &pool->claims, &pool->claims[i].id, &pool->claims[i]);
}

void
cycle_end_allowing(Cycle *cycle)
{
	for (int i = 0; i < cycle->job_count; i++)
	{
		host_poll();
		qsort(cycle->jobs[i]->allowed_claims, cycle->jobs[i]->allowed_count, sizeof(int64),
			  compare_claim_ids);
	}
}
