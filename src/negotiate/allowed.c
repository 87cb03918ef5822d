/* The claims to which a "preemptible" query narrows the policy. */
#include "negotiate/cycle.h"

static int
compare_claim_ids(const void *a, const void *b)
{
	return (*(const int64 *) a > *(const int64 *) b) - (*(const int64 *) a < *(const int64 *) b);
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
	void *found = job_id
					  ? store_find(&cycle->names, &cycle->jobs, bytes_between(job_id, job_id + 1))
					  : store_find(&cycle->names, &cycle->pool->claims,
								   bytes_between(&claim_id, &claim_id + 1));
	Job *job = found;

	if (found && job_id)
		arena_append(cycle->arena, job->allowed_claims, job->allowed_count, claim_id);
	else if (found)
		((Claim *) found)->allowed = true;
}

static void
register_id(Cycle *cycle, const void *owner, const int64 *id, void *item)
{
	host_poll();
	*store_place(&cycle->names, owner, bytes_between(id, id + 1)) = item;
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
