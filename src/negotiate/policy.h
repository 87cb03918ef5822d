/* The knobs that a cycle obeys. An expression that is set to nothing is NULL. */
#ifndef CLASSAD_POLICY_H
#define CLASSAD_POLICY_H

#include "config/config.h"
#include "match/store.h"
#include "negotiate/machine_policy.h"

typedef struct GroupPolicy
{
	Bytes name;
	int parent; /* its place among the groups; the root is the first */
	double quota;
	bool is_static; /* otherwise the quota is a fraction */
	bool accepts_surplus;
	bool regroups;
	double factor;
} GroupPolicy;

typedef struct Policy
{
	bool preemption;
	bool priority_preemption; /* PREEMPTION_REQUIREMENTS is not plainly false */
	bool early_preemption;
	bool pslot_preemption;
	bool spares_victims;
	bool claims_leftovers;
	bool forces_slot_weight;
	bool oversubscribes_quotas;
	bool regroups; /* some group does */
	int allocation_rounds;
	double default_factor;
	double priority_halflife;

	Code slot_constraint;
	Code pool_size_constraint;
	Code slot_weight; /* never NULL */
	Code pre_job_rank;
	Code post_job_rank;
	Code preemption_requirements;
	Code preemption_rank;
	Code preemption_suspends;
	Code group_order;

	GroupPolicy *groups; /* parents come before their children */
	int group_count;     /* 1 if there is only the root */

	Store limits;
	double default_limit;

	MachinePolicy machine; /* read separately, as the startd sees the configuration */
} Policy;

/* Afterwards, ask config_error(). */
extern void policy_read(Policy *policy, Config *config);

/* The concurrency limit of this name, which is in lower case. */
extern double policy_limit(Policy *policy, Bytes name);

/* The place of the deepest group that a submitter's name starts with. */
extern int policy_group_of(const Policy *policy, Bytes submitter);

#endif
