/* One submitter's turn, and the choice of slots within it. */
#ifndef CLASSAD_TURN_H
#define CLASSAD_TURN_H

#include "negotiate/cycle.h"

typedef enum Fate
{
	FATE_SPARED,
	FATE_SUSPENDED,
	FATE_EVICTED
} Fate;

typedef struct Victim
{
	PoolSlot *slot;
	Preemption ground;
	Fate fate;
} Victim;

/* A way for the job at hand to get a slot. */
typedef struct Offer
{
	PoolSlot *slot;
	Preemption preemption;
	Victim *victims; /* among a partitionable slot's children */
	int victim_count;
	bool ends_gang;
	Holding *holdings_before;
	bool is_shown;   /* the slot's ad has shown other holdings than those */
	bool is_indexed; /* and the matcher has seen them */
	Holding *share;  /* of a partitionable slot */
	double slot_rank;
	double cost;
} Offer;

/* Goes before all of HTCondor's keys. Without our additions, every candidate is TIER_USUAL. */
typedef enum Tier
{
	TIER_FIRST,
	TIER_USUAL,
	TIER_VICTIMS,
	TIER_GANG_VICTIMS
} Tier;

/* A candidate slot, with the keys that it sorts by. */
typedef struct Entry
{
	float pre_job_rank;
	float post_job_rank;
	double job_rank;
	float preemption_rank;
	int16 tier;
	int16 preemption;
	int32 position;
	int32 version; /* of the slot when it was found to match */
} Entry;

/* The candidates in order: first those in "front", then the heap's. */
typedef struct Entries
{
	Entry *front;
	int front_start;
	int front_end;
	Entry *heap;
	int heap_count;
	bool is_heap; /* yet */
} Entries;

typedef enum Purpose
{
	FOR_JOB,
	FOR_GANG,
	FOR_FURTHER_HOSTS, /* of a gang that has its MinHosts */
	FOR_REHEARSAL      /* of a gang in an emptied pool */
} Purpose;

typedef struct Turn
{
	Cycle *cycle;
	int64 number;
	double limit;
	double free_limit; /* for matches that preempt nothing */
	double used;
	double used_free;
	bool rank_only;
	Purpose purpose;
	Preemption worst; /* of the matches so far */
	bool held_back;   /* some job found no slot, and had a candidate that a limit refused */

	/* The candidates of cycle->job, which later jobs of its kind inherit. */
	bool has_list;
	bool list_rank_only;
	Entries entries;
	double least_cpus; /* that the list's jobs ask for */
	int candidate_count;
	bool refused; /* some candidate failed a limit test */
} Turn;

static inline double
position_rank_or(Cycle *cycle, int position, double if_no_number)
{
	double rank = formula_number(cycle->probe, cycle->formulas.slot_rank, position);

	return rank == -HUGE_VAL ? if_no_number : rank;
}

static inline double
slot_rank(Cycle *cycle, const PoolSlot *slot)
{
	return position_rank_or(cycle, slot->position, 0);
}

static inline bool
slot_is_available(const Cycle *cycle, const PoolSlot *slot)
{
	return slot_set_has(cycle->available, slot->position);
}

/* Otherwise a partitionable slot is handed over whole, as HTCondor's negotiator does. */
static inline bool
slot_is_carved(const Cycle *cycle, const PoolSlot *slot)
{
	return slot->partitionable && (slot->has_consumption_policy || cycle->policy->claims_leftovers);
}

/* Whether a match of this cost is within a limit. The first may overshoot, and so may the rounding
 * error in a sum of fractions. */
static inline bool
fits(double used, double cost, double limit)
{
	double sum = used + cost;

	return sum <= limit || (used <= 0 && limit > 0) || (sum <= limit + 1e-9 && sum != floor(sum));
}

/* choose.c: places the job, or returns false. */
extern bool turn_place(Turn *turn, Job *job);

/* The same without a look at what others of its kind have found. */
extern bool turn_take(Turn *turn, Job *job);

/* matching.c: among these slots, those where both Requirements hold for the job at hand. */
extern SlotSet *matching_slots(Cycle *cycle, const SlotSet *among);
extern bool slot_matches(Cycle *cycle, PoolSlot *slot);

/* What the job at hand would take of a partitionable slot as it stands; NULL if it has less. */
extern Holding *fitting_share(Cycle *cycle, PoolSlot *slot);

/* preempt.c: on what ground the job at hand may displace a slot's occupant. */
extern Preemption preemption_ground(Cycle *cycle, PoolSlot *slot, double rank, bool rank_only);

/* The same for a slot that the job would take whole, by its own Rank. */
extern Preemption whole_slot_ground(Cycle *cycle, PoolSlot *slot, bool rank_only);

/* Calls back with each slot whose claim the job could preempt. */
typedef void (*PreemptibleVisitor)(void *context, PoolSlot *slot, Preemption ground);
extern void each_preemptible(Cycle *cycle, Job *job, PreemptibleVisitor visit, void *context);

/*
 * room.c: gives children back to a partitionable slot until the job at hand matches it, and fills
 * in the offer. If so the slot is left enlarged, until room_undo() or a placement.
 */
extern bool room_make(Cycle *cycle, Offer *offer, bool rank_only);
extern void room_undo(Cycle *cycle, const Offer *offer);

/* A quick test, of a slot in cycle->with_victims, after parents_to_try(). */
extern bool room_is_possible(Cycle *cycle, int position, bool rank_only);

/* No child of it may be taken on a better ground than this. */
extern Preemption room_ground(Cycle *cycle, PoolSlot *parent, bool rank_only);
extern int room_possible_victims(Cycle *cycle, PoolSlot *parent, Victim **victims);

/* The partitionable slots with children to give back, less those that no room would make match. */
extern SlotSet *parents_to_try(Cycle *cycle, const SlotSet *among, bool rank_only);

/* place.c */
extern double offer_cost(Cycle *cycle, const Offer *offer);
extern void place(Cycle *cycle, Job *job, const Offer *offer, int candidate_count);

/* victims.c */
extern void displace_victims(Cycle *cycle, const Job *job, const Offer *offer);
extern void vacate_everything(Cycle *cycle); /* only within a trial */
extern void decide(Cycle *cycle, Decision decision);

/* entries.c. They live in cycle->scratch. */
extern void entries_begin(Entries *entries, Arena *arena, int capacity);
extern void entries_add(Entries *entries, Entry entry);

/* The best, or NULL. */
extern Entry *entries_first(Entries *entries);
extern void entries_drop_first(Entries *entries);

/* Moves the first back past all that it is strictly better than, as HTCondor does. */
extern void entries_demote_first(Entries *entries);

#endif
