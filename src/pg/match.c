/* classad_match() */
#include "postgres.h"

#include "match/pairwise.h"
#include "pg/compat.h"
#include "pg/module.h"
#include "pg/query.h"
#include "pg/rows.h"

typedef struct Job
{
	int64 id;
	Bytes stored;
} Job;

typedef struct Matching
{
	FunctionCallInfo fcinfo;
	Matcher *matcher;
	Pairwise *pairwise; /* if the jobs are few */
	bool has_slots;
	Rows rows;

	/* Waiting their turn. */
	Arena arena;
	Job *jobs;
	int job_count;
} Matching;

static void
add_slot(void *context, int64 id, Bytes stored)
{
	Matching *matching = context;

	if (!matching->pairwise || !pairwise_take_slot(matching->pairwise, id, stored))
		matcher_add_slot(matching->matcher, id, stored);
}

static void
read_slots(Matching *matching)
{
	ad_query_run_argument(matching->fcinfo, 1,
						  (AdQuery){.role = "slots", .on_ad = add_slot, .context = matching});
	matching->has_slots = true;
}

static void
return_matches(Matching *matching, int64 job_id, const Matches *matches)
{
	for (const Candidate *best = matches->best; best < matches->best + matches->best_count; best++)
	{
		row_begin(&matching->rows);
		row_add(&matching->rows, Int64GetDatum(job_id));
		row_add(&matching->rows, Int64GetDatum(best->slot_id));
		row_add(&matching->rows, Float8GetDatum(best->job_rank));
		row_add(&matching->rows, Float8GetDatum(best->slot_rank));
		row_add(&matching->rows, Int32GetDatum(matches->count));
		row_end(&matching->rows);
	}
}

static void
match_waiting_jobs(Matching *matching)
{
	for (int i = 0; i < matching->job_count; i++)
		matcher_expect(matching->matcher, matching->jobs[i].stored);
	for (int i = 0; i < matching->job_count; i++)
	{
		Matches matches = *matcher_match(matching->matcher, matching->jobs[i].stored);

		if (matching->pairwise)
			matches = pairwise_finish(matching->pairwise, i, &matches);
		return_matches(matching, matching->jobs[i].id, &matches);
	}
	matching->job_count = 0;
	arena_reset(&matching->arena);
}

/* The slots are not read until it is known whether the jobs are few. */
static void
add_job(void *context, int64 id, Bytes stored)
{
	Matching *matching = context;
	Job job = {id, arena_bytes(&matching->arena, stored)};

	arena_append(&matching->arena, matching->jobs, matching->job_count, job);
	if (!matching->has_slots && matching->job_count > PAIRWISE_MOST_JOBS)
		read_slots(matching);
	if (matching->has_slots && matching->arena.size > matcher_lookahead(matching->matcher))
		match_waiting_jobs(matching);
}

static void
begin_pairwise(Matching *matching, int per_job)
{
	matching->pairwise = pairwise_create(session_environment(), per_job);
	for (int i = 0; i < matching->job_count; i++)
		pairwise_add_job(matching->pairwise, matching->jobs[i].stored);
}

SQL_FUNCTION(classad_match)
{
	int per_job = PG_ARGISNULL(2) ? PG_INT32_MAX : PG_GETARG_INT32(2);
	Matching matching = {.fcinfo = fcinfo};

	if (per_job < 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("per_job must not be negative"));
	rows_begin(&matching.rows, fcinfo);
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		return rows_end(&matching.rows);

	matching.matcher = matcher_create(session_environment(), per_job);
	ad_query_run_argument(fcinfo, 0,
						  (AdQuery){.role = "jobs", .on_ad = add_job, .context = &matching});
	if (!matching.has_slots && per_job > 0)
		begin_pairwise(&matching, per_job);
	if (!matching.has_slots)
		read_slots(&matching);
	match_waiting_jobs(&matching);
	return rows_end(&matching.rows);
}
