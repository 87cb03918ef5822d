/* classad_match() */
#include "postgres.h"

#include "match/matcher.h"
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
	Matcher *matcher;
	Rows rows;

	/* Announced to the matcher, and waiting their turn. */
	Arena arena;
	Job *jobs;
	int job_count;
} Matching;

static void
add_slot(void *context, int64 id, Bytes stored)
{
	matcher_add_slot(((Matching *) context)->matcher, id, stored);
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
		return_matches(matching, matching->jobs[i].id,
					   matcher_match(matching->matcher, matching->jobs[i].stored));
	matching->job_count = 0;
	arena_reset(&matching->arena);
}

static void
add_job(void *context, int64 id, Bytes stored)
{
	Matching *matching = context;
	Job job = {id, arena_bytes(&matching->arena, stored)};

	matcher_expect(matching->matcher, stored);
	arena_append(&matching->arena, matching->jobs, matching->job_count, job);
	if (matching->arena.size > MATCHER_LOOKAHEAD)
		match_waiting_jobs(matching);
}

SQL_FUNCTION(classad_match)
{
	int per_job = PG_ARGISNULL(2) ? PG_INT32_MAX : PG_GETARG_INT32(2);
	Matching matching = {0};

	if (per_job < 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("per_job must not be negative"));
	rows_begin(&matching.rows, fcinfo);
	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		return rows_end(&matching.rows);

	matching.matcher = matcher_create(session_environment(), per_job);
	ad_query_run_argument(fcinfo, 1,
						  (AdQuery){.role = "slots", .on_ad = add_slot, .context = &matching});
	ad_query_run_argument(fcinfo, 0,
						  (AdQuery){.role = "jobs", .on_ad = add_job, .context = &matching});
	match_waiting_jobs(&matching);
	return rows_end(&matching.rows);
}
