#include "negotiate/devices.h"

#include "lang/operators.h"

/* Ids may be computed, and must not take a claim past the limit of size. */
#define LONGEST_ID_LIST (64 * 1024)

static Code
finish_list(Arena *arena, StringInfo elements)
{
	Code list;

	code_wrap(elements, 0, OP_LIST);
	list = arena_copy(arena, elements->data, elements->len);
	pfree(elements->data);
	return list;
}

/* Devices that are described alike are interchangeable, so the first equal one is taken. */
Code
devices_without(Pool *pool, Code list, Code taken)
{
	StringInfoData left;

	initStringInfo(&left);
	buffer_append(&left, bytes_between(code_body(list).next, code_end(list)));
	foreach_node_in (device, code_body(taken))
		foreach_node_in (held, ((Nodes){code_at(&left, 0), code_at(&left, left.len)}))
		{
			Bytes rest = bytes_between(code_end(held), code_at(&left, left.len));

			host_poll();
			if (bytes_equal(code_bytes(held), code_bytes(device)))
			{
				left.len = (int) (held - code_at(&left, 0)) + rest.length;
				memmove(left.data + left.len - rest.length, rest.data, rest.length);
				break;
			}
		}
	return finish_list(&pool->arena, &left);
}

Code
devices_with(Pool *pool, Code list, Code returned)
{
	StringInfoData all;

	initStringInfo(&all);
	buffer_append(&all, bytes_between(code_body(list).next, code_end(list)));
	buffer_append(&all, bytes_between(code_body(returned).next, code_end(returned)));
	return finish_list(&pool->arena, &all);
}

static ptrdiff_t
devices_size(Code list)
{
	return code_end(list) - code_body(list).next;
}

bool
devices_include(Pool *pool, Code list, Code wanted)
{
	return devices_size(devices_without(pool, list, wanted)) ==
		   devices_size(list) - devices_size(wanted);
}

/* As the job's countMatches(RequireGPUs, TARGET.AvailableGPUs) would see the device. */
static Value
evaluate_in_device(Pool *pool, PoolSlot *slot, Ad *job, Code device, Code code)
{
	Value ad = pool_evaluate(pool, &slot->ad, job, device);
	Scope scope;

	if (ad.type != VALUE_AD)
		return UNDEFINED_VALUE;
	scope = *ad.ad;
	scope.target = pool->evaluator->scopes[0].target;
	return evaluate_in(&pool->evaluator->eval, &scope, &scope, code);
}

bool
devices_choose(Pool *pool, Arena *arena, PoolSlot *slot, Ad *job, int place, Holding *share)
{
	Code requirement = ad_find(job, &slot->resources->items[place]->require);
	double missing = share->amount;
	StringInfoData chosen;

	initStringInfo(&chosen);
	foreach_node_in (device, code_body(slot->holdings[place].devices))
		if (missing > 0 &&
			(!requirement ||
			 value_truth(evaluate_in_device(pool, slot, job, device, requirement)) == TRUTH_TRUE))
		{
			buffer_append(&chosen, code_bytes(device));
			missing--;
		}
	share->devices = finish_list(arena, &chosen);
	return missing <= 0 || !requirement;
}

void
devices_write_ids(Pool *pool, PoolSlot *slot, const AdName *name, Code devices, StringInfo out)
{
	StringInfoData ids;

	initStringInfo(&ids);
	foreach_node_in (device, code_body(devices))
	{
		Value ad = pool_evaluate(pool, &slot->ad, NULL, device);
		Value id = ad.type == VALUE_AD ? apply_binary(&pool->evaluator->eval, OP_SUBSCRIPT, ad,
													  string_value(BYTES("Id")))
									   : ad;

		if (id.type == VALUE_STRING && ids.len + id.length < LONGEST_ID_LIST)
			appendStringInfo(&ids, "%s%.*s", ids.len > 0 ? "," : "", id.length, id.string);
	}
	if (ids.len > 0)
	{
		code_write_name(out, name);
		code_write_value(out, string_value(bytes_of(&ids)));
	}
	pfree(ids.data);
}
