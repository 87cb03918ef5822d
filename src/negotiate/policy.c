#include "negotiate/policy.h"

#include <float.h>

#include "negotiate/address.h"

#define ROOT_GROUP "<none>"
#define MAX_GROUPS 10000
#define MAX_ALLOCATION_ROUNDS 1000
#define SMALLEST_SETTING 1e-9 /* of what is divided by */

/* Owners in policy->limits. */
static const char named_limits;
static const char default_limits;

static const char *
knob_for(const char *prefix, Bytes group)
{
	return psprintf("%s_%.*s", prefix, group.length, group.data);
}

static double
bounded_number(Config *config, const char *name, double fallback, double least, double most)
{
	double number = config_number(config, name, fallback);

	if (number >= least && number <= most)
		return number;
	config_reject(config, name,
				  most < DBL_MAX ? psprintf("must be between %g and %g", least, most)
								 : psprintf("must be at least %g", least));
	return fallback;
}

/* Also of groups, which begin with their names. */
static int
compare_names(const void *a, const void *b)
{
	return bytes_compare_folded(*(const Bytes *) a, *(const Bytes *) b);
}

/* -1 if there is none. The root is not found by name. */
static int
find_group(const Policy *policy, Bytes name)
{
	const GroupPolicy *found = bsearch(&name, policy->groups + 1, policy->group_count - 1,
									   sizeof(GroupPolicy), compare_names);

	return found ? (int) (found - policy->groups) : -1;
}

int
policy_group_of(const Policy *policy, Bytes submitter)
{
	Bytes name = address_of(submitter).local;

	while (policy->group_count > 1 && (name = text_before_last_dot(name)).length > 0)
	{
		int place = find_group(policy, name);

		host_poll();
		if (place >= 0)
			return place;
	}
	return 0;
}

static void
add_group(Policy *policy, Config *config, Bytes name)
{
	Bytes parent = text_before_last_dot(name);
	const char *quota = knob_for("GROUP_QUOTA", name);
	const char *factor = knob_for("GROUP_PRIO_FACTOR", name);
	GroupPolicy group = {
		.name = name,
		.parent = parent.length > 0 ? find_group(policy, parent) : 0,
		.is_static = config_knob(config, quota).value.length > 0,
		.accepts_surplus = config_boolean(config, knob_for("GROUP_ACCEPT_SURPLUS", name),
										  config_boolean(config, "GROUP_ACCEPT_SURPLUS", false)),
		.regroups = config_boolean(config, knob_for("GROUP_AUTOREGROUP", name),
								   config_boolean(config, "GROUP_AUTOREGROUP", false)),
		.factor = bounded_number(config, factor, 0, 0, DBL_MAX)};

	group.quota = group.is_static
					  ? bounded_number(config, quota, 0, 0, DBL_MAX)
					  : bounded_number(config, knob_for("GROUP_QUOTA_DYNAMIC", name), 0, 0, 1);
	if (group.factor == 0)
		group.factor = policy->default_factor;

	/* HTCondor too ignores a group that is named twice, or whose parent is not named. */
	if (group.parent < 0 || find_group(policy, name) >= 0)
		return;
	policy->groups[policy->group_count++] = group;
	policy->regroups |= group.regroups;
}

static void
read_groups(Policy *policy, Config *config)
{
	Bytes list = config_knob(config, "GROUP_NAMES").value;
	Bytes *names = palloc((Min(list.length, MAX_GROUPS) + 1) * sizeof(Bytes));
	int count = 0;

	while (count <= MAX_GROUPS && (names[count] = config_take_item(&list)).length > 0)
		count++;
	if (count > MAX_GROUPS)
		config_reject(config, "GROUP_NAMES", "names more than " CppAsString2(MAX_GROUPS) " groups");
	qsort(names, count, sizeof(Bytes), compare_names);

	policy->groups = palloc((count + 1) * sizeof(GroupPolicy));
	policy->groups[policy->group_count++] = (GroupPolicy){.name = BYTES(ROOT_GROUP),
														  .parent = -1,
														  .accepts_surplus = true,
														  .factor = policy->default_factor};
	for (int i = 0; i < count; i++)
		add_group(policy, config, names[i]);
}

/*
 * Other knobs end in _LIMIT too, and HTCondor reads one only when a job names it. So one that is no
 * number is not an error, but lets no such job start. NaN if it is set to nothing.
 */
static double
possible_limit(Config *config, const char *knob)
{
	double limit = config_number(config, knob, NAN);

	if (!config_error(config))
		return limit;
	config_clear_error(config);
	return 0;
}

static void
keep_limit(Policy *policy, const void *owner, Bytes name, double limit)
{
	if (!isnan(limit))
		*store_place(&policy->limits, owner, name) =
			arena_copy(&policy->limits.arena, &limit, sizeof(limit));
}

static void
read_limits(Policy *policy, Config *config)
{
	const Bytes prefix = BYTES("concurrency_limit_default_");
	const Bytes suffix = BYTES("_limit");
	int position = 0;

	store_init(&policy->limits);
	policy->default_limit = config_number(config, "CONCURRENCY_LIMIT_DEFAULT", HUGE_VAL);
	for (const char *knob;
		 !config_error(config) && (knob = config_next_written(config, &position));)
	{
		Bytes name = arena_folded(&policy->limits.arena, bytes_of_string(knob));
		const char *end = text_end(name);

		if (name.length > prefix.length && memcmp(name.data, prefix.data, prefix.length) == 0)
			keep_limit(policy, &default_limits, bytes_between(name.data + prefix.length, end),
					   config_number(config, knob, NAN));
		else if (name.length > suffix.length &&
				 memcmp(end - suffix.length, suffix.data, suffix.length) == 0)
			keep_limit(policy, &named_limits, bytes_between(name.data, end - suffix.length),
					   possible_limit(config, knob));
	}
}

double
policy_limit(Policy *policy, Bytes name)
{
	const double *limit = store_find(&policy->limits, &named_limits, name);
	const char *dot = text_find(name, '.');

	if (!limit && dot)
		limit = store_find(&policy->limits, &default_limits, bytes_between(name.data, dot));
	return limit ? *limit : policy->default_limit;
}

/* Set to nothing, it still has its default. */
static Code
read_slot_weight(Config *config)
{
	Code weight = config_expression(config, "SLOT_WEIGHT");
	AdName cpus = name_from_id(NAME_Cpus);
	StringInfoData code;

	if (weight)
		return weight;
	initStringInfo(&code);
	code_write_name(&code, &cpus);
	return code_at(&code, 0);
}

void
policy_read(Policy *policy, Config *config)
{
	*policy = (Policy){
		.preemption = config_boolean(config, "NEGOTIATOR_CONSIDER_PREEMPTION", true),
		.early_preemption = config_boolean(config, "NEGOTIATOR_CONSIDER_EARLY_PREEMPTION", false),
		.pslot_preemption = config_boolean(config, "ALLOW_PSLOT_PREEMPTION", false),
		.claims_leftovers = config_boolean(config, "CLAIM_PARTITIONABLE_LEFTOVERS", true),
		.forces_slot_weight = config_boolean(config, "FORCE_NEGOTIATOR_SLOT_WEIGHT", false),
		.oversubscribes_quotas =
			config_boolean(config, "NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", true),
		.allocation_rounds = (int) bounded_number(config, "GROUP_QUOTA_MAX_ALLOCATION_ROUNDS", 3, 1,
												  MAX_ALLOCATION_ROUNDS),
		.default_factor =
			bounded_number(config, "DEFAULT_PRIO_FACTOR", 1000, SMALLEST_SETTING, DBL_MAX),
		.priority_halflife =
			bounded_number(config, "PRIORITY_HALFLIFE", 86400, SMALLEST_SETTING, DBL_MAX),
		.slot_constraint = config_expression(config, "NEGOTIATOR_SLOT_CONSTRAINT"),
		.pool_size_constraint = config_expression(config, "NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT"),
		.slot_weight = read_slot_weight(config),
		.pre_job_rank = config_expression(config, "NEGOTIATOR_PRE_JOB_RANK"),
		.post_job_rank = config_expression(config, "NEGOTIATOR_POST_JOB_RANK"),
		.preemption_requirements = config_expression(config, "PREEMPTION_REQUIREMENTS"),
		.preemption_rank = config_expression(config, "PREEMPTION_RANK"),
		.preemption_suspends = config_expression(config, "PREEMPTION_SUSPENDS"),
		.group_order = config_expression(config, "GROUP_SORT_EXPR")};
	policy->priority_preemption =
		!policy->preemption_requirements ||
		!op_is_literal(code_op(policy->preemption_requirements)) ||
		value_truth(literal_value(policy->preemption_requirements)) == TRUTH_TRUE;
	policy->spares_victims =
		config_boolean(config, "PREEMPTION_SPARES_VICTIMS", policy->preemption_suspends != NULL);
	read_groups(policy, config);
	read_limits(policy, config);
}
