/* The pool as it is now, for the views. */
#include "postgres.h"

#include "negotiate/machines.h"
#include "negotiate/tally.h"
#include "negotiate/variety.h"
#include "pg/compat.h"
#include "pg/pool_input.h"
#include "pg/rows.h"

#define MB_PER_GB 1024

SQL_FUNCTION(classad_plausible_amount)
{
	PG_RETURN_FLOAT8(PG_ARGISNULL(0) ? 0 : plausible_amount(PG_GETARG_FLOAT8(0)));
}

static void
add_amounts(Rows *rows, Amounts amounts)
{
	row_add(rows, Float8GetDatum(amounts.cores));
	row_add(rows, Float8GetDatum(amounts.memory / MB_PER_GB));
	row_add(rows, Float8GetDatum(amounts.gpus));
}

static int
compare_attributes(const void *a, const void *b)
{
	return name_compare(&((const Attribute *) a)->name, &((const Attribute *) b)->name);
}

static Datum
advertised_ad(PoolSlot *slot)
{
	Overlay changes = {0};
	Arena arena = {0};

	if (slot->machine)
		overlay_set_all(&changes, &arena, slot->machine->published.items,
						slot->machine->published.count);
	overlay_set_all(&changes, &arena, slot->overlay.items, slot->overlay.count);
	if (changes.count == 0)
		return stored_datum(slot->stored);
	qsort(changes.items, changes.count, sizeof(Attribute), compare_attributes);
	slot->ad.overlay = NULL;
	return ad_datum_with_changes(&slot->ad, changes.items, changes.count, AD_FOR_READING);
}

/* Evaluate nothing until the row ends, or the pool would keep memory that goes with the row. */
static void
begin_slot_row(Rows *rows, PoolSlot *slot, bool with_ad)
{
	Bytes name = pool_string(slot->pool, &slot->ad, NAME_Name);

	row_begin(rows);
	row_add(rows, Int64GetDatum(slot->id));
	row_add_bytes(rows, name);
	row_add_if(rows, with_ad, with_ad ? advertised_ad(slot) : 0);
}

/* "begin_row" fills in a slot's row, and leaves it open. */
static Datum
return_slots(FunctionCallInfo fcinfo, void (*begin_row)(Rows *, PoolSlot *, Code), Code argument)
{
	Rows rows;
	Pool *pool;

	rows_begin(&rows, fcinfo);
	pool = read_pool(fcinfo->flinfo->fn_oid, BYTES(""));
	for (int i = 0; i < pool->slot_count; i++)
	{
		begin_row(&rows, pool->slots[i], argument);
		slot_release(pool->slots[i]);
		row_end(&rows);
	}
	return rows_end(&rows);
}

static void
begin_current_slot(Rows *rows, PoolSlot *slot, Code unused)
{
	begin_slot_row(rows, slot, true);
	row_add_if(rows, slot->claim != NULL, Int64GetDatum(slot->claim ? slot->claim->id : 0));
}

SQL_FUNCTION(classad_current_slots)
{
	return return_slots(fcinfo, begin_current_slot, NULL);
}

/* Making an ad is most of the work, so only the slots that need theirs get it. */
static void
begin_slot_size(Rows *rows, PoolSlot *slot, Code needs_ad)
{
	const char *availability = slot_availability(slot->pool, slot);
	Amounts amounts = slot_amounts(slot->pool, slot);

	begin_slot_row(rows, slot, slot_meets(slot->pool, slot, needs_ad));
	row_add_string(rows, availability);
	row_add(rows, BoolGetDatum(slot->partitionable));
	add_amounts(rows, amounts);
}

SQL_FUNCTION(classad_slot_sizes)
{
	return return_slots(fcinfo, begin_slot_size, expr_code(PG_GETARG_DATUM(0)));
}

/* Without a submitter, the row is the group's. */
static void
return_tally(Rows *rows, const QuotaGroup *group, const Submitter *submitter, const Tally *tally)
{
	row_begin(rows);
	row_add_bytes(rows, group->policy->name);
	row_add_bytes(rows, submitter ? submitter->name : (Bytes){0});
	row_add_if(rows, submitter != NULL,
			   Float8GetDatum(submitter ? submitter_priority(submitter) : 0));
	row_add(rows, Float8GetDatum(plausible_amount(tally->share)));
	row_add(rows, Float8GetDatum(plausible_amount(tally->usage)));
	row_add(rows, Int64GetDatum(tally->held.count));
	add_amounts(rows, tally->held);
	row_add(rows, Int64GetDatum(tally->wanted.count));
	add_amounts(rows, tally->wanted);
	row_end(rows);
}

SQL_FUNCTION(classad_tallies)
{
	Rows rows;
	Cycle *cycle;
	PoolTally tallies;

	rows_begin(&rows, fcinfo);
	cycle = read_cycle_with_jobs(fcinfo->flinfo->fn_oid, BYTES(""));
	tallies = cycle_tally(cycle);
	for (int i = 0; i < cycle->policy->group_count; i++)
		return_tally(&rows, &cycle->groups[i], NULL, &tallies.groups[i]);
	for (int i = 0; i < cycle->submitter_count; i++)
		if (cycle->submitters[i]->takes_part)
			return_tally(&rows, cycle->submitters[i]->group, cycle->submitters[i],
						 &tallies.submitters[i]);
	return rows_end(&rows);
}

SQL_FUNCTION(classad_varieties)
{
	Rows rows;
	Cycle *cycle;
	Varieties varieties;

	rows_begin(&rows, fcinfo);
	cycle = read_cycle_with_jobs(fcinfo->flinfo->fn_oid, BYTES(""));
	cycle_prepare(cycle, OFFERS_AVAILABLE);
	varieties = cycle_varieties(cycle);
	for (int i = 0; i < varieties.count; i++)
	{
		row_begin(&rows);
		row_add_bytes(&rows, varieties.items[i].attribute);
		row_add(&rows, Int32GetDatum(varieties.items[i].value_count));
		row_add(&rows, Int32GetDatum(varieties.kind_count));
		row_add(&rows, Int32GetDatum(varieties.items[i].kinds_without));
		row_end(&rows);
	}
	return rows_end(&rows);
}
