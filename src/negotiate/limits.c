/* Concurrency limits. A list has items such as "license" or "license:2". */
#include "negotiate/trial.h"

/* The owner in cycle->names. */
static const char limit_names;

typedef struct Limit
{
	Bytes name;
	double count;
	double most;
} Limit;

/* Takes the next item off the list. NULL at its end. */
static Limit *
take_limit(Cycle *cycle, Bytes *list, double *amount)
{
	Bytes item = list->data ? config_take_item(list) : BYTES("");
	StringInfo name = &cycle->code;
	char *colon;
	void **place;

	if (item.length == 0)
		return NULL;
	host_poll();
	resetStringInfo(name);
	for (int i = 0; i < item.length; i++)
		appendStringInfoChar(name, (char) fold_case(item.data[i]));
	colon = strchr(name->data, ':');
	*amount = colon ? strtod(colon + 1, NULL) : 1;
	if (!(*amount > 0))
		*amount = 1;
	if (colon)
		name->len = (int) (colon - name->data);

	place = store_place(&cycle->names, &limit_names, bytes_of(name));
	if (!*place)
	{
		Limit limit = {.name = arena_bytes(cycle->arena, bytes_of(name)),
					   .most = policy_limit(cycle->policy, bytes_of(name))};

		*place = arena_copy(cycle->arena, &limit, sizeof(limit));
	}
	return *place;
}

void
limits_count(Cycle *cycle, Bytes list, int jobs)
{
	double amount;

	for (Limit *limit; (limit = take_limit(cycle, &list, &amount));)
	{
		TRIAL_SAVE(cycle, limit->count);
		limit->count += amount * jobs;
	}
}

Bytes
limits_exceeded(Cycle *cycle, Bytes list)
{
	double amount;

	if (list.length > LONGEST_CLAIM_TEXT)
		return list;
	for (Limit *limit; (limit = take_limit(cycle, &list, &amount));)
		if (limit->count + amount > limit->most)
			return limit->name;
	return (Bytes){0};
}

Bytes
job_limits(Cycle *cycle, Ad *job, PoolSlot *slot)
{
	AdName name = name_from_id(NAME_ConcurrencyLimits);
	Value list = pool_attribute(cycle->pool, job, slot ? &slot->ad : NULL, &name);

	return list.type == VALUE_STRING ? value_string(list) : (Bytes){0};
}
