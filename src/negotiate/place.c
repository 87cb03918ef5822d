/* What a match changes, and the decisions that record it. */
#include "negotiate/claim_ad.h"
#include "negotiate/gangs.h"
#include "negotiate/trial.h"

/* What the slot would weigh with these holdings. */
static double
weight_with(Cycle *cycle, PoolSlot *slot, Holding *holdings)
{
	Holding *own = slot->holdings;
	double weight;

	if (weighs_held_cpus(slot))
		return holdings[slot->resources->cpus].amount;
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
	left = arena_copy(&cycle->scratch, slot->holdings, holdings_size(slot));
	for (int i = 0; i < slot->resources->count; i++)
		holding_add(&left[i], -offer->share[i].amount);
	return Max(0, amount_sum(slot->weight, -weight_with(cycle, slot, left)));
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
	string.length = Min(string.length, LONGEST_CLAIM_TEXT);
	if (string.data)
		write_value(cycle, id, string_value(string));
}

static bool
has_child_numbered(const PoolSlot *parent, int number)
{
	for (int i = 0; i < parent->child_count; i++)
		if (parent->children[i]->child_number == number)
			return true;
	return false;
}

/* The lowest that is free, as a startd gives them. */
static int
next_child_number(Cycle *cycle, PoolSlot *parent)
{
	TRIAL_SAVE(cycle, parent->last_child_number);
	while (has_child_numbered(parent, ++parent->last_child_number))
		host_poll();
	return parent->last_child_number;
}

static void
describe_job(Cycle *cycle, const Job *job, PoolSlot *slot)
{
	Pool *pool = cycle->pool;
	Ad *ad = job_open(cycle, job);
	double retirement = retirement_time(pool, slot, ad);
	AdName gang = GANG_NAME;

	write_string(cycle, NAME_RemoteUser, pool_string(pool, ad, NAME_User));
	write_string(cycle, NAME_RemoteOwner, pool_string(pool, ad, NAME_User));
	write_string(cycle, NAME_GlobalJobId, pool_string(pool, ad, NAME_GlobalJobId));
	if (pool_string(pool, ad, NAME_AccountingGroup).length > 0)
		write_string(cycle, NAME_AccountingGroup, job->submitter->name);
	write_string(cycle, NAME_ConcurrencyLimits, job_limits(cycle, ad, slot));
	if (retirement > 0)
		write_value(cycle, NAME_RetirementTimeRemaining, amount_value(retirement));
	if (!job->gang)
		return;
	code_write_name(&cycle->code, &gang);
	code_write_value(&cycle->code, string_value(job->gang->name));
}

static Claim *
make_claim(Cycle *cycle, const Job *job, const Offer *offer, const Holding *share)
{
	PoolSlot *slot = offer->slot;
	StringInfo code = &cycle->code;
	Claim claim = {.carved = slot_root(slot)->partitionable, .job = job->stored};
	Code ad;

	code->len = 0;
	describe_job(cycle, job, slot);
	write_value(cycle, NAME_CurrentRank, real_value(offer->slot_rank));
	write_value(cycle, NAME_JobStart, integer_value(cycle->pool->environment.now));
	if (claim.carved)
		write_value(
			cycle, NAME_DSlotId,
			integer_value(slot->parent ? slot->child_number : next_child_number(cycle, slot)));
	share_write(cycle->pool, slot, share, code);
	code_wrap_ad(code, 0);

	ad = arena_copy(&cycle->scratch, code->data, code->len);
	code->len = 0;
	ad_store(ad, code);
	claim.ad = arena_bytes(cycle->arena, bytes_of(code));
	return arena_copy(cycle->arena, &claim, sizeof(claim));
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
	Claim *claim = make_claim(cycle, job, offer, share);
	double weight = slot->partitionable ? weight_with(cycle, slot, offer->share) : slot->weight;

	if (slot->occupant != job->submitter || slot->vacated)
		limits_count(cycle, job_limits(cycle, job_open(cycle, job), slot), 1);
	trial_save_slot(cycle, slot);
	claim->starting = job;
	if (slot->partitionable)
	{
		claim->share = share_keep(cycle->pool, slot, share);
		slot_take(cycle->pool, slot, share);
	}
	displace_victims(cycle, job, offer);
	decide(cycle, (Decision){.action = ACTION_START,
							 .job = job,
							 .slot = slot,
							 .preemption = offer->preemption,
							 .reason = start_reason(offer, candidate_count),
							 .weight = weight,
							 .slot_rank = offer->slot_rank,
							 .node = job->starts,
							 .claim = claim});
	TRIAL_SAVE(cycle, job->starts);
	job->starts++;
	submitter_charge(cycle, job->submitter, offer->cost);

	TRIAL_SAVE(cycle, slot->new_claim_count);
	arena_append(cycle->arena, slot->new_claims, slot->new_claim_count, claim);
	if (!slot_is_carved(cycle, slot))
		slot_withdraw(cycle, slot);
	set_cpus_aside(cycle, slot);
	slot_claims_changed(cycle, slot);
	if (!slot_is_carved(cycle, slot) || slot->weight <= 0)
		slot_release(slot);
}
