/* What the reports need from a cycle. */
#include "postgres.h"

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

static Cycle *
todays_cycle(FunctionCallInfo fcinfo)
{
	Cycle *cycle = read_cycle(fcinfo->flinfo->fn_oid, BYTES(""));

	read_idle_jobs(fcinfo->flinfo->fn_oid, cycle);
	return cycle;
}

static void
add_amounts(Rows *rows, Amounts amounts)
{
	row_add(rows, Int64GetDatum(amounts.count));
	row_add(rows, Float8GetDatum(amounts.cores));
	row_add(rows, Float8GetDatum(amounts.memory / MB_PER_GB));
	row_add(rows, Float8GetDatum(amounts.gpus));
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
	row_add(rows, Float8GetDatum(
					  plausible_amount(group->parent && !submitter ? group->total : group->quota)));
	row_add(rows, Float8GetDatum(plausible_amount(tally->usage)));
	add_amounts(rows, tally->held);
	add_amounts(rows, tally->wanted);
	row_end(rows);
}

SQL_FUNCTION(classad_tallies)
{
	Rows rows;
	Cycle *cycle;
	Tallies tallies;

	rows_begin(&rows, fcinfo);
	cycle = todays_cycle(fcinfo);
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
	cycle = todays_cycle(fcinfo);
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
