/* A pool in memory: the slots as HTCondor would advertise them, with the claims laid over them. */
#ifndef CLASSAD_POOL_H
#define CLASSAD_POOL_H

#include "lang/eval.h"
#include "lang/overlay.h"
#include "negotiate/policy.h"

/* For qsort(), of two numbers. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef struct Pool Pool;
typedef struct PoolSlot PoolSlot;
typedef struct Submitter Submitter;

typedef struct Claim
{
	int64 id;
	int64 slot_id;
	int64 job_id;
	bool has_job;
	bool carved;
	bool suspended;
	bool allowed; /* as a victim of any job, by a "preemptible" query */
	Bytes ad;     /* what it sets; no data if it came with its slot */

	Bytes job; /* through claim_job_open() */
	Code job_code;
	PoolSlot *view; /* for machines.c */

	/* Of one that this cycle makes. */
	struct Job *starting;
	const struct Holding *share;
} Claim;

/* Cpus, Memory, Disk and GPUs. */
#define USUAL_RESOURCE_COUNT 4

/* Something that a partitionable slot hands out, with the names that go with it. */
typedef struct Resource
{
	AdName name;
	AdName request;
	AdName consumption;
	AdName slot_total;
	AdName available; /* a list with an ad for each device */
	AdName require;
	AdName assigned;
	int consumption_formula;
} Resource;

typedef struct ResourceSet
{
	Resource **items;
	int count;
	int cpus;                        /* its place among them, or -1 */
	int usual[USUAL_RESOURCE_COUNT]; /* the same for each of those */
} ResourceSet;

/* How much of one resource. A share of a slot has one of these for each in the slot's set. */
typedef struct Holding
{
	double amount;
	Code devices; /* a list, or NULL */
	bool stated;  /* the ad has it */
} Holding;

struct PoolSlot
{
	/* A cycle reads these of every candidate for every kind of job, so they lie together. */
	int position;     /* in the matcher */
	int version;      /* counts its changes */
	int victim_count; /* of victims, below */
	bool partitionable;
	bool vacated; /* its claim is ended */
	bool weighs_its_cpus;
	bool has_consumption_policy;
	Submitter *occupant; /* who would be preempted */
	struct Gang *gang;   /* that its claim is part of */
	double weight;
	double current_rank;
	Holding *holdings; /* of partitionable slots and their children */
	const ResourceSet *resources;

	int64 id; /* a carved claim's slot has its parent's */
	Bytes stored;
	Overlay overlay;
	Ad ad;
	AdBuffer buffer;
	Pool *pool;
	struct Machine *machine; /* once something asks */
	Claim *claim;
	int configured_count;  /* the overlay starts with so many attributes of the machine policy */
	bool has_other_claims; /* from when it was partitionable */
	bool closed;           /* it takes no job, whatever its Requirements say */

	/* A suspended child holds only those of its CPUs that are set aside for it to resume with. */
	bool suspended;
	double cpus;

	PoolSlot *parent;
	PoolSlot **children;
	Holding *capacity; /* with no claims; only to say why jobs wait */
	uint8 (*amount_codes)[LITERAL_ROOM];
	int child_count;
	int child_number;      /* the 2 of slot1_2 */
	int last_child_number; /* that a new claim was given */

	/* The rest belongs to a cycle. */
	int new_claim_count;
	Claim **new_claims;
	PoolSlot **victims;   /* the children that may be given back */
	Submitter *holder;    /* who is charged for it */
	double reserved_rank; /* its Rank of the gang that it is kept for */
	int suspension;       /* the number of the decision that suspended it, or 0 */
	int eviction;         /* the same of its eviction, while it is vacated */
	bool excluded;        /* by NEGOTIATOR_SLOT_CONSTRAINT */
	bool retiring;
};

typedef struct Evaluator
{
	Eval eval;
	Scope scopes[2];
} Evaluator;

struct Pool
{
	Arena arena;
	Store names;
	Policy policy;
	Environment environment;
	Evaluator evaluators[2]; /* the second is for what the first asks to be made */
	Evaluator *evaluator;

	PoolSlot **slots; /* once settled: by id, a carved claim's after its parent */
	int slot_count;
	Claim *claims;
	int claim_count;
	ResourceSet resources; /* of all partitionable slots */

	/* Called once, and only if a running job's ad is needed. It calls pool_add_running_job(). */
	void (*read_running_jobs)(Pool *pool);
	void *reader;
	Attribute running_job; /* for machines.c */
};

extern Pool *pool_create(const Policy *policy, Environment environment);

/* These copy what they are given. */
extern void pool_add_slot(Pool *pool, int64 id, Bytes stored);
extern void pool_add_claim(Pool *pool, Claim claim);
extern void pool_add_running_job(Pool *pool, int64 claim_id, Bytes stored);

/* The ad of the job that it runs, as an OP_AD. NULL if that is not known. */
extern Code claim_job_code(Pool *pool, Claim *claim);

/* An ad that is opened for a moment. */
typedef struct PassingAd
{
	Ad ad;
	AdBuffer buffer;
} PassingAd;

/* NULL if the job is not known. */
extern Ad *claim_job_open(Pool *pool, Claim *claim, PassingAd *job);
extern void passing_ad_close(PassingAd *job);

/* configure.c: lays the machine policy over a slot that has nothing laid over it yet. */
extern void slot_configure(Pool *pool, PoolSlot *slot);
extern bool slot_is_configured(const PoolSlot *slot, NameId id);

/* claims.c: once all are added. */
extern void pool_lay_claims(Pool *pool);

/* A slot that is in no list yet. */
extern PoolSlot *pool_new_slot(Pool *pool, int64 id, Bytes stored);

/* Frees what the slot has unpacked, which ends the life of what was found in it. */
extern void slot_release(PoolSlot *slot);

/* A value lasts until the pool's next evaluation. The target may be NULL. */
extern Value pool_evaluate(Pool *pool, Ad *my, Ad *target, Code code);
extern Value pool_attribute(Pool *pool, Ad *my, Ad *target, const AdName *name);

static inline Value
pool_value(Pool *pool, Ad *ad, NameId id)
{
	AdName name = name_from_id(id);

	return pool_attribute(pool, ad, NULL, &name);
}

static inline bool
pool_is_true(Pool *pool, Ad *ad, NameId id)
{
	return value_truth(pool_value(pool, ad, id)) == TRUTH_TRUE;
}

static inline double
number_or(Value value, double fallback)
{
	return value_is_number(value) && isfinite(value_number(value)) ? value_number(value) : fallback;
}

/* 0 unless the code is there and is a number. */
static inline double
literal_number(Code code)
{
	return code && op_is_literal(code_op(code)) ? number_or(literal_value(code), 0) : 0;
}

/* No data if it is no string. */
static inline Bytes
pool_string(Pool *pool, Ad *ad, NameId id)
{
	Value value = pool_value(pool, ad, id);

	return value.type == VALUE_STRING ? value_string(value) : (Bytes){0};
}

static inline bool
pool_string_is(Pool *pool, Ad *ad, NameId id, Bytes text)
{
	return bytes_equal_folded(pool_string(pool, ad, id), text);
}

/* Whether a constraint of the policy is true of the slot. A missing one is. */
static inline bool
slot_meets(Pool *pool, PoolSlot *slot, Code constraint)
{
	return !constraint ||
		   value_truth(pool_evaluate(pool, &slot->ad, NULL, constraint)) == TRUTH_TRUE;
}

/* The slot that decisions name. */
static inline PoolSlot *
slot_root(PoolSlot *slot)
{
	return slot->parent ? slot->parent : slot;
}

static inline void
slot_set(Pool *pool, PoolSlot *slot, NameId id, Value value)
{
	overlay_set_value(&slot->overlay, &pool->arena, id, value);
}

static inline void
overlay_set_all(Overlay *overlay, Arena *arena, const Attribute *items, int count)
{
	for (int i = 0; i < count; i++)
		overlay_set(overlay, arena, items[i].name, items[i].value);
}

/* For a Store. */
static inline Bytes
id_key(const int64 *id)
{
	return bytes_between(id, id + 1);
}

static inline Code
pool_keep_code(Pool *pool, Code code)
{
	return code ? (Code) arena_bytes(&pool->arena, code_bytes(code)).data : NULL;
}

#endif
