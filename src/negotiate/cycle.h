/*
 * A negotiation cycle. It reads a pool and yields decisions, and changes nothing outside itself.
 *
 * The steps are HTCondor's, one to a file:
 *
 * weights.c     which slots count, what they weigh, and who holds them
 * offers.c      which of them the matcher is given
 * jobs.c        each submitter's queue; kinds.c says which jobs are alike
 * groups.c      quotas, and the order in which groups are served; surplus.c shares what is unused
 * shares.c      fair share: spins, and each submitter's turn
 * choose.c      the candidates for a job, best first; matching.c asks the matcher for them
 * preempt.c     whom the policy lets a job displace; allowed.c narrows that
 * room.c        which children a partitionable slot takes back
 * limits.c      concurrency limits
 * place.c       what a match changes; victims.c does the same for those it displaces
 * reasons.c     why the other jobs stay idle
 *
 * Ours alone are gangs.c, with trial.c to take one back, suspension.c, reprieve.c and machines.c.
 */
#ifndef CLASSAD_CYCLE_H
#define CLASSAD_CYCLE_H

#include "match/live.h"
#include "negotiate/resources.h"

/* Of a text that claims copy from their job. One job may have thousands of claims. */
#define LONGEST_CLAIM_TEXT 2000

/* In the order of preference. */
typedef enum Preemption
{
	PREEMPTION_NONE,
	PREEMPTION_RANK,
	PREEMPTION_PRIORITY,
	PREEMPTION_FORBIDDEN
} Preemption;

typedef struct Account
{
	double usage;    /* in slot weight */
	Code usage_code; /* for slots to read it, once one needs to */
} Account;

typedef struct QuotaGroup
{
	const GroupPolicy *policy;
	struct QuotaGroup *parent;
	struct QuotaGroup **children;
	int child_count;
	Account account; /* of its own submitters */

	Submitter **submitters; /* those that are still in play */
	int submitter_count;

	double total; /* the quota of its whole subtree */
	double quota;
	double demand;
	double allocated;
	double cap; /* in its last run */
	double unmet;
	double subtree_unmet;
} QuotaGroup;

typedef struct Kind
{
	/* Its jobs agree in the first so many names. The rest were read later, and they may differ. */
	Symbol **names;
	int agreed_count;
	int name_count;
	struct Missed *missed; /* if so, they may also differ in which of these they have */

	/* Its last job that found no slot, and in which turn. */
	struct Job *failed_job;
	int64 failed_turn;

	/* The same for a gang's, which found only this many. */
	struct Job *short_job;
	int64 short_turn;
	int short_hosts;

	struct Verdict *verdict; /* for reasons.c */
} Kind;

typedef struct Job
{
	int64 id;
	Bytes stored;
	Submitter *submitter;
	int64 priorities[5]; /* PreJobPrio1 to PostJobPrio2 */
	int64 cluster;
	int64 proc;
	int place; /* in cycle->jobs */
	int64 queued_at;
	Kind *kind;
	struct Gang *gang;
	int starts; /* more than one only in a gang */

	int64 *allowed_claims; /* which it may preempt, besides those that all may */
	int allowed_count;
} Job;

struct Submitter
{
	Bytes name;
	QuotaGroup *group;
	Account account;
	double real_priority;
	double factor;
	double floor;
	double ceiling;

	Job **jobs;
	int job_count;
	int started_before; /* all jobs before this one */
	bool takes_part;
};

typedef enum Action
{
	ACTION_START,
	ACTION_EVICT,
	ACTION_SUSPEND,
	ACTION_RESUME,
	ACTION_NONE /* a later decision has overtaken it */
} Action;

typedef struct Decision
{
	Action action;
	const Job *job; /* that starts, if any does */
	PoolSlot *slot; /* unless it is a start, that of the claim in question */
	Preemption preemption;
	const char *reason;
	bool vacates; /* of an eviction: WANT_VACATE */

	/* Of a start. */
	double weight;
	double slot_rank;
	int node;
	const Claim *claim;
} Decision;

/* The numbers of the matcher's formulas, or NO_FORMULA. */
#define NO_FORMULA (-1)
typedef struct Formulas
{
	int slot_rank;
	int pre_job_rank;
	int post_job_rank;
	int preemption_requirements;
	int preemption_rank;
} Formulas;

/* Of a partitionable slot with children to give back. These rule out most searches for room. */
typedef struct RoomBound
{
	double lowest_rank;                /* of those that are left */
	double most[USUAL_RESOURCE_COUNT]; /* that it would have with all of them */
} RoomBound;

typedef struct Cycle
{
	Pool *pool;
	Policy *policy;
	Arena *arena;
	Store names;

	Submitter **submitters; /* by name, once the cycle runs */
	QuotaGroup *groups;
	Job **jobs;
	Account **listed_accounts;
	int submitter_count;
	int job_count;
	int listed_count;
	bool restricts_victims;

	Matcher *matcher;
	Formulas formulas;
	PoolSlot **offers; /* by position */
	int offer_count;
	int available_count;
	SlotSet *available;
	SlotSet *occupied;
	SlotSet *with_consumption_policy;
	SlotSet *with_victims;
	RoomBound *room_bounds; /* of those, by position */
	double pool_weight;
	double least_weight;

	/* The job at hand. */
	Job *job;
	Probe *probe;
	Ad job_ad;
	AdBuffer job_buffer;
	Overlay job_overlay;
	double least[USUAL_RESOURCE_COUNT]; /* that it asks of any slot; set by parents_to_try() */
	int reads_checked;
	bool job_stands_alone;
	bool regrouping;     /* this run is the root's, for GROUP_AUTOREGROUP */
	QuotaGroup *serving; /* the group whose run this is */
	Arena scratch;       /* until the next job is turned to */
	struct Kinds *kinds;

	struct Gang **gangs; /* that wait */
	int gang_count;
	struct Gang *reserving;
	SlotSet *reserved;

	struct Saved *saved;
	int trial_depth;
	int saved_count;
	Arena trial_arena;

	int64 turn_count;
	Decision *decisions;
	int decision_count;
	StringInfoData code; /* scratch */
} Cycle;

/* cycle.c */
extern Cycle *cycle_create(Pool *pool);
extern Submitter *cycle_submitter(Cycle *cycle, Bytes name);

/* Lower is better. */
extern double submitter_priority(const Submitter *submitter);

/* Which slots are given to the matcher. */
typedef enum Offers
{
	OFFERS_AVAILABLE,
	OFFERS_ALL,
	OFFERS_OCCUPIED /* with their parents */
} Offers;

/* Once the jobs and the accountant's submitters are in. */
extern void cycle_prepare(Cycle *cycle, Offers offers);
extern void cycle_run(Cycle *cycle);

/* weights.c */
extern void slots_weigh(Cycle *cycle);
extern double slot_weight(Cycle *cycle, PoolSlot *slot);
extern void submitter_charge(Cycle *cycle, Submitter *submitter, double weight);

/* Of a partitionable slot: whether its weight needs no evaluation. */
static inline bool
weighs_held_cpus(const PoolSlot *slot)
{
	return slot->weighs_its_cpus && slot->resources->cpus >= 0;
}

/* offers.c */
extern void offers_index(Cycle *cycle, Offers offers);
extern void slot_withdraw(Cycle *cycle, PoolSlot *slot);
extern void slot_restore(Cycle *cycle, PoolSlot *slot);

/* After a change to a partitionable slot's holdings. */
extern void slot_changed(Cycle *cycle, PoolSlot *slot);

/* After claims have begun or ended on any slot. Lists of candidates test its machine again. */
extern void slot_claims_changed(Cycle *cycle, PoolSlot *slot);

/* room.c: after a change to a slot in with_victims. */
extern void room_measure(Cycle *cycle, const PoolSlot *parent);

/* suspension.c */
extern bool may_be_suspended(Cycle *cycle, PoolSlot *child);

/* By the decision of this number, unless it is already. Its CPUs are the caller's to see to. */
extern void mark_suspended(Cycle *cycle, PoolSlot *child, int decision);

/* The first says whether the slot has suspended children. The second takes the CPUs back. */
extern bool set_cpus_aside(Cycle *cycle, PoolSlot *parent);
extern void recall_cpus(Cycle *cycle, PoolSlot *parent);
extern void resume_what_fits(Cycle *cycle);

/* reprieve.c */
extern void reprieve_victims(Cycle *cycle);

/* jobs.c. Only a job that is added is copied. */
extern Job job_read(Cycle *cycle, int64 id, Bytes stored);
extern void cycle_add_job(Cycle *cycle, int64 id, int64 queued_at, Bytes stored);
extern void jobs_order(Cycle *cycle);

/* Valid until the next is opened. */
extern Ad *job_open(Cycle *cycle, const Job *job);

/* Points the matcher at the job, with what a negotiator adds to its ad. */
extern void job_focus(Cycle *cycle, Job *job);

/* The same again, after changes to cycle->job_overlay. */
extern void job_refocus(Cycle *cycle);
extern Code listed_usage(Cycle *cycle, Account *account);

/* groups.c */
extern void groups_create(Cycle *cycle);
extern void groups_set_quotas(Cycle *cycle);
extern void groups_negotiate(Cycle *cycle);

/* Lists the submitters that take part in their groups, and perhaps in the root as well. */
extern void groups_enrol(Cycle *cycle, bool with_regrouping);

/* surplus.c: sets each group's allocation from the quotas and demands. */
extern void groups_allocate(Cycle *cycle);

/* allowed.c: once the jobs are in and the claims laid. Without a job, a claim is allowed to all. */
extern void cycle_begin_allowing(Cycle *cycle);
extern void cycle_allow(Cycle *cycle, int64 claim_id, const int64 *job_id);
extern void cycle_end_allowing(Cycle *cycle);
extern bool victim_is_allowed(const Cycle *cycle, const PoolSlot *slot);

/* limits.c */
extern void limits_count(Cycle *cycle, Bytes list, int jobs);

/* The job's list, on this slot or on none. No data if it has none. */
extern Bytes job_limits(Cycle *cycle, Ad *job, PoolSlot *slot);

/*
 * The first in the list that one more job would exceed. No data if there is none, and the whole
 * list if that is longer than LONGEST_CLAIM_TEXT.
 */
extern Bytes limits_exceeded(Cycle *cycle, Bytes list);

/* kinds.c: jobs of a kind agree in all that any expression mentions. */
extern Kind *job_kind(Cycle *cycle, Job *job);

/* Of one kind, equal in all else that has been read, and allowed the same victims. */
extern bool jobs_are_alike(Cycle *cycle, Job *a, Job *b);

/*
 * Whether what the matcher has found for the job at hand holds for those that jobs_are_alike() from
 * now on takes for alike.
 */
extern bool focus_holds_for_kind(Cycle *cycle);

#endif
