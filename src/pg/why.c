/* The part of classad_why() that is for an idle job. */
#include "match/explain/words.h"
#include "negotiate/prospects.h"
#include "negotiate/reasons.h"
#include "pg/explain.h"
#include "pg/pool_input.h"

typedef struct Cause
{
	const char *reason;
	const char *sentence;
} Cause;

static Cause
start_in(Cycle *cycle, const Job *job)
{
	const Decision *start = cycle->decisions;
	Bytes name;

	while (start->action != ACTION_START || start->job != job)
		start++;
	name = pool_string(cycle->pool, &slot_root(start->slot)->ad, NAME_Name);
	return (Cause){"starts",
				   psprintf("The next cycle would start it on %.*s%s%s.", name.length, name.data,
							job->starts > 1 ? " and other slots" : "",
							start->preemption == PREEMPTION_NONE ? "" : ", by preemption")};
}

static Cause
cause_from_cycle(Oid function, Cycle *cycle, int64 job_id, const Prospects *prospects)
{
	Job *job = NULL;
	IdleReason idle;

	read_idle_jobs(function, cycle);
	for (int i = 0; i < cycle->job_count; i++)
		if (cycle->jobs[i]->id == job_id)
			job = cycle->jobs[i];
	if (!job)
		ereport(ERROR, errcode(ERRCODE_NO_DATA_FOUND),
				errmsg("job " INT64_FORMAT " is not idle", job_id));
	cycle_prepare(cycle, OFFERS_ALL);
	idle = idle_reasons(cycle, job)[job->place];
	if (!idle.reason)
		return start_in(cycle, job);
	if (strcmp(idle.reason, "no match") == 0 && !job->gang && prospects->whole->match_count > 0)
		return (Cause){idle.reason, describe_misfit(prospects->whole)};
	return (Cause){idle.reason,
				   psprintf("It waits because %s%s.", idle.detail,
							prospects->free_count > 0 && strcmp(idle.reason, "busy") == 0
								? ", counting what the next cycle gives to other jobs"
								: "")};
}

/* The cycle has the last word, but it names no clause. */
static Cause
find_cause(Oid function, Cycle *cycle, int64 job_id, const Prospects *prospects, const Fixes *fixes)
{
	Survey *whole = prospects->whole;
	bool matches = whole->match_count > 0 || prospects->free_count > 0;
	Cause unmatched = {"no match", "The pool has no slots."};
	Cause cause;

	if (whole->slot_count > 0 && !matches)
		unmatched.sentence =
			psprintf("No slot matches it, because %s.", describe_obstacles(whole, fixes, "slot"));
	if (!matches && !prospects->depends_on_cycle)
		return unmatched;
	cause = cause_from_cycle(function, cycle, job_id, prospects);
	return !matches && strcmp(cause.reason, unmatched.reason) == 0 ? unmatched : cause;
}

/* The columns before those of a clause. */
static void
begin_part(Rows *rows, const char *part, const char *reason, const char *message, Code change)
{
	row_begin(rows);
	row_add_string(rows, part);
	row_add_string(rows, reason);
	row_add_string(rows, message);
	row_add_if(rows, change != NULL, change ? ad_datum(change) : 0);
}

static void
end_part_with_counts(Rows *rows, const int *free_count, int matched, int slots)
{
	row_add_if(rows, free_count != NULL, Int64GetDatum(free_count ? *free_count : 0));
	row_add_string(rows, NULL);
	row_add_string(rows, NULL);
	row_add(rows, Int64GetDatum(matched));
	row_add(rows, Int64GetDatum(slots));
	row_end(rows);
}

static void
return_fixes(Rows *rows, const Survey *survey, const Fixes *fixes, const char *noun)
{
	for (const Fix *fix = fixes->items; fix < fixes->items + fixes->count; fix++)
	{
		begin_part(rows, "fix", NULL, describe_fix(fix, noun), fix->ad);
		end_part_with_counts(rows, NULL, fix->matching.count, survey->slot_count);
	}
}

SQL_FUNCTION(classad_why_idle)
{
	Oid function = fcinfo->flinfo->fn_oid;
	Rows rows;
	Cycle *cycle;
	Prospects prospects;
	Tallies tallies;
	Survey *fixed;
	const Fixes *fixes;
	Cause cause;

	rows_begin(&rows, fcinfo);
	cycle = read_cycle(function, BYTES(""));
	prospects = pool_prospects(cycle->pool, datum_stored(PG_GETARG_DATUM(1)));
	tallies = survey_tally(prospects.whole);
	survey_tally(prospects.leftovers);

	/* A job that fits only a whole slot is told what would fit the leftovers. */
	fixed = prospects.whole->match_count > 0 && prospects.free_count == 0 ? prospects.leftovers
																		  : prospects.whole;
	fixes = survey_fixes(fixed);
	cause = find_cause(function, cycle, PG_GETARG_INT64(0), &prospects, fixes);

	begin_part(&rows, "cause", cause.reason, cause.sentence, NULL);
	end_part_with_counts(&rows, &prospects.free_count, prospects.whole->match_count,
						 prospects.whole->slot_count);
	for (int i = 0; i < tallies.count; i++)
	{
		begin_part(&rows, "clause", NULL, NULL, NULL);
		row_add_if(&rows, false, 0);
		add_clause_columns(&rows, prospects.whole, tallies.items[i]);
		row_end(&rows);
	}
	if (strcmp(cause.reason, "no match") == 0 || strcmp(cause.reason, "busy") == 0)
		return_fixes(&rows, fixed, fixes, fixed == prospects.whole ? "slot" : "partly free slot");
	return rows_end(&rows);
}
