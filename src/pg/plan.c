/* The functions that work out what a pool would do. None of them writes. */
#include "postgres.h"

#include "utils/builtins.h"
#include "utils/memutils.h"
#include "utils/timestamp.h"

#include "negotiate/reasons.h"
#include "negotiate/turn.h"
#include "pg/compat.h"
#include "pg/module.h"
#include "pg/pool_input.h"
#include "pg/rows.h"

static const char *const preemption_names[] = {"none", "rank", "priority"};

SQL_FUNCTION(classad_now)
{
	PG_RETURN_TIMESTAMPTZ(time_t_to_timestamptz(session_environment().now));
}

/* Refuses a faulty policy. */
SQL_FUNCTION(classad_accounting_knobs)
{
	Policy policy = read_policy(BYTES(""), datum_bytes(PG_GETARG_DATUM(0)));
	Rows rows;

	rows_begin(&rows, fcinfo);
	row_begin(&rows);
	row_add(&rows, Float8GetDatum(policy.priority_halflife));
	row_add(&rows, expr_datum(policy.slot_weight));
	row_add(&rows, BoolGetDatum(policy.forces_slot_weight));
	row_end(&rows);
	return rows_end(&rows);
}

/* With the first argument laid over the policy. */
static Cycle *
cycle_with_jobs(FunctionCallInfo fcinfo)
{
	return read_cycle_with_jobs(fcinfo->flinfo->fn_oid,
								PG_ARGISNULL(0) ? BYTES("") : datum_bytes(PG_GETARG_DATUM(0)));
}

static void
return_start(Rows *rows, const Decision *start)
{
	row_add(rows, Int64GetDatum(start->job->id));
	row_add(rows, Int64GetDatum(slot_root(start->slot)->id));
	row_add_if(rows, false, 0);
	row_add_if(rows, false, 0);
	row_add_bytes(rows, start->job->submitter->name);
	row_add_string(rows, preemption_names[start->preemption]);
	row_add_string(rows, start->reason);
	row_add(rows, Float8GetDatum(start->weight));
	row_add(rows, BoolGetDatum(start->claim->carved));
	row_add(rows, Int32GetDatum(start->node));
	row_add(rows, stored_datum(start->claim->ad));
}

static void
return_change_of_claim(Rows *rows, const Decision *decision)
{
	PoolSlot *slot = decision->slot;
	const Claim *claim = slot->claim ? slot->claim : &(Claim){0};

	row_add_if(rows, claim->has_job, Int64GetDatum(claim->job_id));
	row_add(rows, Int64GetDatum(slot_root(slot)->id));
	row_add_if(rows, slot->claim != NULL, Int64GetDatum(claim->id));
	row_add_if(rows, decision->job != NULL, Int64GetDatum(decision->job ? decision->job->id : 0));
	row_add_bytes(rows, slot->occupant ? slot->occupant->name : (Bytes){0});
	row_add_string(rows, preemption_names[decision->preemption]);
	row_add_string(rows, decision->reason);
	row_add(rows, Float8GetDatum(slot->weight));
	for (int skipped = 0; skipped < 3; skipped++)
		row_add_if(rows, false, 0);
	row_add_if(rows, decision->action == ACTION_EVICT, BoolGetDatum(decision->vacates));
}

static void
return_decision(Rows *rows, const Decision *decision)
{
	static const char *const actions[] = {"start", "evict", "suspend", "resume"};

	if (decision->action == ACTION_NONE)
		return;
	row_begin(rows);
	row_add_string(rows, actions[decision->action]);
	(decision->action == ACTION_START ? return_start : return_change_of_claim)(rows, decision);
	row_end(rows);
}

SQL_FUNCTION(classad_plan)
{
	Rows rows;
	Cycle *cycle;

	rows_begin(&rows, fcinfo);
	cycle = cycle_with_jobs(fcinfo);
	if (!PG_ARGISNULL(1))
		read_preemptible(cycle, text_to_cstring(PG_GETARG_TEXT_PP(1)));
	cycle_prepare(cycle, OFFERS_AVAILABLE);
	cycle_run(cycle);
	for (int i = 0; i < cycle->decision_count; i++)
		return_decision(&rows, &cycle->decisions[i]);
	return rows_end(&rows);
}

SQL_FUNCTION(classad_idle_reasons)
{
	Rows rows;
	Cycle *cycle;
	const IdleReason *reasons;

	rows_begin(&rows, fcinfo);
	cycle = cycle_with_jobs(fcinfo);
	cycle_prepare(cycle, OFFERS_ALL);
	reasons = idle_reasons(cycle, NULL);
	for (int i = 0; i < cycle->job_count; i++)
		if (reasons[i].reason)
		{
			row_begin(&rows);
			row_add(&rows, Int64GetDatum(cycle->jobs[i]->id));
			row_add_string(&rows, reasons[i].reason);
			row_add_string(&rows, reasons[i].detail);
			row_end(&rows);
		}
	return rows_end(&rows);
}

static void
return_preemptible(void *rows, PoolSlot *slot, Preemption ground)
{
	if (!slot->claim)
		return;
	row_begin(rows);
	row_add(rows, Int64GetDatum(slot->claim->id));
	row_add(rows, Int64GetDatum(slot_root(slot)->id));
	row_add_string(rows, preemption_names[ground]);
	row_end(rows);
}

/* The pool is read on the first call, and serves the rest of the query's. */
SQL_FUNCTION(classad_preemptible_claims)
{
	Rows rows;
	Bytes stored = datum_stored(PG_GETARG_DATUM(0));
	Cycle *cycle = fcinfo->flinfo->fn_extra;
	Job job;

	rows_begin(&rows, fcinfo);
	if (!cycle)
	{
		MemoryContextSwitchTo(
			AllocSetContextCreate(fcinfo->flinfo->fn_mcxt, "classad pool", ALLOCSET_DEFAULT_SIZES));
		cycle = read_cycle(fcinfo->flinfo->fn_oid, BYTES(""));
		cycle_prepare(cycle, OFFERS_OCCUPIED);
		fcinfo->flinfo->fn_extra = cycle;
	}
	MemoryContextSwitchTo(GetMemoryChunkContext(cycle));
	matcher_expect(cycle->matcher, stored);
	job = job_read(cycle, 0, stored);
	each_preemptible(cycle, &job, return_preemptible, &rows);
	return rows_end(&rows);
}
