/* What a match changes, and the decisions that record it. */
#include "negotiate/turn.h"

/* What the slot would weigh with these holdings. */
static double
weight_with(Cycle *cycle, PoolSlot *slot, Holding *holdings)
{
	Holding *own = slot->holdings;
	double weight;

	for (int i = 0; slot->weighs_its_cpus && i < slot->resources->count; i++)
		if (slot->resources->items[i]->name.id == NAME_Cpus)
			return holdings[i].amount;
	slot->holdings = holdings;
	slot_show_holdings(cycle->pool, slot);
	weight = slot_weight(cycle, slot);
	slot->holdings = own;
	slot_show_holdings(cycle->pool, slot);
	return weight;
}

double
offer_cost(Cycle *cycle, const Offer *offer)
{
	PoolSlot *slot = offer->slot;
	Holding *left;

	if (!slot_is_carved(cycle, slot))
		return slot->weight;
	left = arena_copy(&cycle->scratch, slot->holdings, slot->resources->count * sizeof(Holding));
	for (int i = 0; i < slot->resources->count; i++)
		left[i].amount -= offer->share[i].amount;
	return Max(0, slot->weight - weight_with(cycle, slot, left));
}

static void
write_value(Cycle *cycle, NameId id, Value value)
{
	AdName name = name_from_id(id);

	code_write_name(&cycle->code, &name);
	code_write_value(&cycle->code, value);
}

static void
write_string(Cycle *cycle, NameId id, Bytes string)
{
	if (string.data)
		write_value(cycle, id, string_value(string));
}

/* The job may ask for less than the slot grants. */
static double
retirement_time(Cycle *cycle, PoolSlot *slot, Ad *job)
{
	AdName name = name_from_id(NAME_MaxJobRetirementTime);
	double granted = number_or(pool_attribute(cycle->pool, &slot->ad, job, &name), 0);

	return Min(granted, number_or(pool_attribute(cycle->pool, job, &slot->ad, &name), granted));
}

static Code
describe_claim(Cycle *cycle, const Job *job, PoolSlot *slot, const Holding *share, double rank)
{
	Pool *pool = cycle->pool;
	Ad *ad = job_open(cycle, job);
	double retirement = retirement_time(cycle, slot, ad);

	cycle->code.len = 0;
	write_string(cycle, NAME_RemoteUser, pool_string(pool, ad, NAME_User));
	write_string(cycle, NAME_RemoteOwner, pool_string(pool, ad, NAME_User));
	write_string(cycle, NAME_GlobalJobId, pool_string(pool, ad, NAME_GlobalJobId));
	if (pool_string(pool, ad, NAME_AccountingGroup).length > 0)
		write_string(cycle, NAME_AccountingGroup, job->submitter->name);
	write_string(cycle, NAME_ConcurrencyLimits, job_limits(cycle, ad, slot));
	write_value(cycle, NAME_CurrentRank, real_value(rank));
	write_value(cycle, NAME_JobStart, integer_value(pool->eval.environment.now));
	if (retirement > 0)
		write_value(cycle, NAME_RetirementTimeRemaining, amount_value(retirement));
	share_write(pool, slot, share, &cycle->code);
	code_wrap_ad(&cycle->code, 0);
	return pool_keep_code(pool, code_at(&cycle->code, 0));
}

static void
decide(Cycle *cycle, Decision decision)
{
	arena_append(cycle->arena, cycle->decisions, cycle->decision_count, decision);
}

static void
evict(Cycle *cycle, const Job *job, PoolSlot *victim, double rank)
{
	Decision eviction = {.action = ACTION_EVICT, .job = job, .slot = victim};

	eviction.preemption = rank > victim->current_rank ? PREEMPTION_RANK : PREEMPTION_PRIORITY;
	eviction.reason =
		eviction.preemption == PREEMPTION_RANK
			? psprintf("the slot's Rank is %g for the new job and %g for this one", rank,
					   victim->current_rank)
			: psprintf("PREEMPTION_REQUIREMENTS allows it, at priority %g against this one's %g",
					   submitter_priority(job->submitter), submitter_priority(victim->occupant));
	decide(cycle, eviction);
	slot_withdraw(cycle, victim);
}

static const char *
start_reason(const Offer *offer, int candidate_count)
{
	static const char *const ways[] = {"had room", "preferred it to the running job",
									   "was open to preemption by priority"};

	return psprintf("the best of %d candidate%s %s", candidate_count,
					candidate_count == 1 ? "" : "s", ways[offer->preemption]);
}

static const Holding *
whole_share(Cycle *cycle, PoolSlot *slot)
{
	if (slot->holdings)
		return slot->holdings;
	slot->resources = slot_resources(cycle->pool, slot);
	return holdings_read(cycle->pool, &cycle->scratch, slot->resources, &slot->ad);
}

void
place(Cycle *cycle, Job *job, const Offer *offer, int candidate_count)
{
	PoolSlot *slot = offer->slot;
	const Holding *share = slot->partitionable ? offer->share : whole_share(cycle, slot);
	double rank = offer->slot_rank;
	Decision start = {.action = ACTION_START,
					  .job = job,
					  .slot = slot,
					  .preemption = offer->preemption,
					  .reason = start_reason(offer, candidate_count),
					  .weight = slot->partitionable ? weight_with(cycle, slot, offer->share)
													: slot->weight,
					  .carved = slot_root(slot)->partitionable,
					  .claim = describe_claim(cycle, job, slot, share, rank)};

	/* Children that are given back keep their usage for this cycle, as in HTCondor. */
	for (int i = 0; i < offer->victim_count; i++)
		evict(cycle, job, offer->victims[i], rank);
	if (slot->occupant && !slot->partitionable)
	{
		evict(cycle, job, slot, rank);
		if (slot->holder)
			submitter_charge(slot->holder, -slot->weight);
	}
	decide(cycle, start);
	job->started = true;
	submitter_charge(job->submitter, offer->cost);
	if (slot->occupant != job->submitter)
		limits_count(cycle, job_limits(cycle, job_open(cycle, job), slot), 1);

	if (slot_is_carved(cycle, slot))
	{
		slot_take(cycle->pool, slot, share);
		slot_changed(cycle, slot);
		slot->version++;
	}
	else
		slot_withdraw(cycle, slot);
	if (!slot_is_carved(cycle, slot) || slot->weight <= 0)
		slot_release(slot);
}
