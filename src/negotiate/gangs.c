#include "negotiate/gangs.h"

#include "common/hashfn.h"

#include "config/text.h"
#include "negotiate/claim_ad.h"
#include "negotiate/trial.h"

#define PARALLEL_UNIVERSE 11
#define MAX_HOSTS 1000000
#define MOST_ORDERS 8 /* in which a gang's procs are tried */

/* Owners in cycle->names. */
static const char waiting_gangs;
static const char running_gangs;

static bool
is_parallel(Cycle *cycle, Ad *ad)
{
	return number_or(pool_value(cycle->pool, ad, NAME_JobUniverse), 0) == PARALLEL_UNIVERSE;
}

/* Of "schedd#12.0#1700000000", the "schedd#12". Empty for anything else. */
static Bytes
cluster_of(Bytes global_id)
{
	const char *hash = text_find(global_id, '#');
	const char *dot = hash ? text_find(text_from(global_id, hash), '.') : NULL;

	return dot ? bytes_between(global_id.data, dot) : BYTES("");
}

static Gang *
gang_named(Cycle *cycle, const void *owner, Bytes name)
{
	void **place = store_place(&cycle->names, owner, name);

	if (!*place)
		*place = arena_copy(cycle->arena, &(Gang){.name = arena_bytes(cycle->arena, name)},
							sizeof(Gang));
	return *place;
}

static int
host_count(Cycle *cycle, Ad *ad, NameId id, int least)
{
	double count = number_or(pool_value(cycle->pool, ad, id), least);

	return (int) Max(least, Min(count, MAX_HOSTS));
}

static bool
is_older(const Job *a, const Job *b)
{
	return a->queued_at != b->queued_at ? a->queued_at < b->queued_at : a->id < b->id;
}

/* Claims are indexed by it, with up to four characters for a byte. Cutting it could join gangs. */
static void
shorten_name(StringInfo name)
{
	uint64 hash;

	if (name->len <= LONGEST_CLAIM_TEXT / 4)
		return;
	hash = hash_bytes_extended((const unsigned char *) name->data, name->len, 0);
	name->len = 0;
	appendStringInfo(name, UINT64_FORMAT, hash);
}

/* The submitter is part of the name, so that nobody can join another's gang. */
void
gang_enlist(Cycle *cycle, Job *job, Ad *ad)
{
	Member member = {.job = job};
	StringInfo name = &cycle->code;
	Bytes cluster;
	Gang *gang;

	if (!is_parallel(cycle, ad))
		return;
	member.least_hosts = host_count(cycle, ad, NAME_MinHosts, 1);
	member.most_hosts = host_count(cycle, ad, NAME_MaxHosts, member.least_hosts);
	name->len = 0;
	buffer_append(name, job->submitter->name);
	cluster = cluster_of(pool_string(cycle->pool, ad, NAME_GlobalJobId));
	if (cluster.length > 0)
		appendStringInfo(name, " %.*s", cluster.length, cluster.data);
	else if (ad_find_id(ad, NAME_ClusterId))
		appendStringInfo(name, " #" INT64_FORMAT, job->cluster);
	else
		appendStringInfo(name, " job " INT64_FORMAT, job->id);
	shorten_name(name);

	gang = job->gang = gang_named(cycle, &waiting_gangs, bytes_of(name));
	if (gang->member_count == 0)
		arena_append(cycle->arena, cycle->gangs, cycle->gang_count, gang);
	arena_append(cycle->arena, gang->members, gang->member_count, member);
	gang->least_hosts += member.least_hosts;
	if (!gang->oldest || is_older(job, gang->oldest))
		gang->oldest = job;
}

void
gang_note_running(Cycle *cycle, PoolSlot *slot)
{
	PassingAd claim = {0};
	Bytes name = {0};

	if (slot->claim->ad.data)
	{
		AdName attribute = GANG_NAME;
		Value value;

		ad_open(&claim.ad, slot->claim->ad, &claim.buffer);
		value = pool_attribute(cycle->pool, &claim.ad, NULL, &attribute);
		name = value.type == VALUE_STRING ? value_string(value) : name;
	}
	else if (!slot->partitionable && is_parallel(cycle, &slot->ad))
		name = cluster_of(pool_string(cycle->pool, &slot->ad, NAME_GlobalJobId));
	if (name.length > 0)
	{
		slot->gang = gang_named(cycle, &running_gangs, name);
		arena_append(cycle->arena, slot->gang->slots, slot->gang->slot_count, slot);
	}
	passing_ad_close(&claim);
}

static int
take_hosts(Turn *turn, Job *job, int wanted)
{
	int taken = 0;

	turn->has_list = false;
	while (taken < wanted && turn_take(turn, job))
		taken++;
	return taken;
}

/*
 * Returns the member that found too few slots, if any did. Its kind then finds too few for any
 * larger gang, until slots come free.
 */
static Member *
take_in_order(Turn *turn, Gang *gang)
{
	for (Member *member = gang->members; member < gang->members + gang->member_count; member++)
	{
		Cycle *cycle = turn->cycle;
		Kind *kind = job_kind(cycle, member->job);
		int taken;

		if (kind->short_turn == turn->number && member->least_hosts > kind->short_hosts &&
			jobs_are_alike(cycle, member->job, kind->short_job))
			return member;
		taken = take_hosts(turn, member->job, member->least_hosts);
		if (taken == member->least_hosts)
			continue;
		if (member == gang->members && focus_holds_for_kind(cycle))
		{
			kind->short_turn = turn->number;
			kind->short_hosts = taken;
			kind->short_job = member->job;
		}
		return member;
	}
	return NULL;
}

/* One proc may have taken the only slots that another can use, so that one goes first next. */
static bool
take_least_hosts(Turn *turn, Gang *gang)
{
	Cycle *cycle = turn->cycle;

	for (int i = 0; i < Min(gang->member_count, MOST_ORDERS); i++)
	{
		Turn attempt = *turn;
		int trial = trial_begin(cycle);
		Member *lacking = take_in_order(&attempt, gang);
		Member moved;

		trial_end(cycle, trial, !lacking);
		if (!lacking)
			*turn = attempt;
		if (!lacking || jobs_are_alike(cycle, lacking->job, gang->members[0].job))
			return !lacking;
		moved = *lacking;
		memmove(gang->members + 1, gang->members, (lacking - gang->members) * sizeof(Member));
		gang->members[0] = moved;
	}
	return false;
}

static Turn
gang_turn(Cycle *cycle, int64 number, bool rank_only)
{
	return (Turn){.cycle = cycle,
				  .number = number,
				  .limit = HUGE_VAL,
				  .free_limit = HUGE_VAL,
				  .rank_only = rank_only,
				  .purpose = FOR_GANG};
}

/* The limit test applies once, to the whole cost. */
static bool
is_affordable(const Turn *turn, const Turn *taken, double room)
{
	if (turn->used + taken->used > room)
		return false;
	if (taken->worst == PREEMPTION_NONE)
		return !turn->rank_only && fits(turn->used_free, taken->used, turn->free_limit);
	return taken->worst == PREEMPTION_RANK || fits(turn->used, taken->used, turn->limit);
}

/* Beyond MinHosts a gang takes only free slots, and only within its share. */
static void
take_further_hosts(Turn *turn, Gang *gang, double room)
{
	Turn further = *turn;

	further.purpose = FOR_FURTHER_HOSTS;
	further.free_limit = Min(turn->free_limit, turn->used_free + room - turn->used);
	for (Member *member = gang->members; member < gang->members + gang->member_count; member++)
		take_hosts(&further, member->job, member->most_hosts - member->least_hosts);
	turn->used = further.used;
	turn->used_free = further.used_free;
}

void
gang_place(Turn *turn, Gang *gang, double room)
{
	Cycle *cycle = turn->cycle;
	Turn taking = gang_turn(cycle, turn->number, turn->rank_only);
	int trial;
	bool has_slots;
	bool starts;

	if (gang->last_turn == turn->number || gang->never_fits)
		return;
	gang->last_turn = turn->number;
	turn->has_list = false;

	trial = trial_begin(cycle);
	has_slots = take_least_hosts(&taking, gang);
	starts = has_slots && is_affordable(turn, &taking, room);
	trial_end(cycle, trial, starts);
	gang->was_held_back = has_slots && !starts;

	/* No later spin raises a ceiling, so the share that it keeps would go unused. */
	turn->held_back |= gang->was_held_back && turn->used + taking.used <= room;
	if (!starts)
		return;

	turn->used += taking.used;
	turn->used_free += taking.used_free;
	if (!turn->rank_only)
		take_further_hosts(turn, gang, room);
	if (cycle->reserving == gang)
		cycle->reserving = NULL;
}

bool
job_is_kept_off(const Cycle *cycle, const Job *job)
{
	return cycle->reserving && job->gang != cycle->reserving &&
		   is_older(cycle->reserving->oldest, job);
}

/* A job that the slot ranks above the gang would only evict it, and so need not wait for it. */
const SlotSet *
slots_open_to(Cycle *cycle, const Job *job)
{
	SlotSet *open;
	int position;

	if (!job_is_kept_off(cycle, job))
		return cycle->available;
	open = slot_set_copy(&cycle->scratch, cycle->available, cycle->offer_count);
	foreach_slot_in (position, cycle->reserved, cycle->offer_count)
	{
		const PoolSlot *slot = cycle->offers[position];

		if (!cycle->policy->preemption || slot_rank(cycle, slot) <= slot->reserved_rank)
			slot_set_remove(open, position);
	}
	return open;
}

/* Slots that were kept for a gang which may not run would stand idle for ever. */
static bool
may_ever_run(const Cycle *cycle, const Gang *gang, double cost)
{
	const Submitter *submitter = gang->oldest->submitter;
	const GroupPolicy *group = submitter->group->policy;

	return cost <= submitter->ceiling &&
		   (submitter->group->total >= 1 || group->accepts_surplus || group->regroups);
}

static void
reserve(Cycle *cycle, PoolSlot *slot, double rank)
{
	slot->reserved_rank = rank;
	if (slot->position >= 0)
		slot_set_add(cycle->reserved, slot->position);
}

static void
reserve_chosen(Cycle *cycle, int first_decision)
{
	cycle->reserved = slot_set_new(cycle->arena, cycle->offer_count);
	for (int i = first_decision; i < cycle->decision_count; i++)
	{
		const Decision *start = &cycle->decisions[i];

		reserve(cycle, start->slot, start->slot_rank);
		for (int c = 0; c < start->slot->child_count; c++)
			reserve(cycle, start->slot->children[c], start->slot_rank);
	}
}

static int
compare_waits(const void *a, const void *b)
{
	const Job *first = (*(Gang *const *) a)->oldest;
	const Job *second = (*(Gang *const *) b)->oldest;

	return (int) is_older(second, first) - (int) is_older(first, second);
}

/* Rehearses: ends every claim, tries the gangs one at a time, and takes it all back. */
void
gangs_reserve(Cycle *cycle, bool tries_all)
{
	Gang *reserving = NULL;
	int64 number = ++cycle->turn_count;
	int rehearsal;

	if (cycle->gang_count == 0 || cycle->offer_count == 0)
		return;
	qsort(cycle->gangs, cycle->gang_count, sizeof(Gang *), compare_waits);
	rehearsal = trial_begin(cycle);
	vacate_everything(cycle);
	for (int i = 0; i < cycle->gang_count && (tries_all || !reserving); i++)
	{
		Gang *gang = cycle->gangs[i];
		Turn turn = gang_turn(cycle, number, false);
		int first_decision = cycle->decision_count;
		int trial = trial_begin(cycle);

		turn.purpose = FOR_REHEARSAL;
		gang->never_fits = !take_least_hosts(&turn, gang);
		if (!reserving && !gang->never_fits && may_ever_run(cycle, gang, turn.used))
		{
			reserving = gang;
			reserve_chosen(cycle, first_decision);
		}
		trial_end(cycle, trial, false);
	}
	trial_end(cycle, rehearsal, false);
	cycle->reserving = reserving;
}
