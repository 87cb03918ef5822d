/* classad_lint() */
#include "config/lint/lint.h"

#include "pg/module.h"
#include "pg/query.h"
#include "pg/rows.h"

static void
add_slot(void *linter, int64 id, Bytes stored)
{
	lint_add_ad(linter, SIDE_SLOT, stored);
}

static void
add_job(void *linter, int64 id, Bytes stored)
{
	lint_add_ad(linter, SIDE_JOB, stored);
}

static void
return_finding(Rows *rows, const Finding *finding)
{
	static const char *const severities[] = {
		[SEVERITY_NOTE] = "note", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};

	row_begin(rows);
	row_add(rows, Int32GetDatum(finding->line));
	row_add_string(rows, finding->knob);
	row_add_string(rows, severities[finding->severity]);
	row_add_string(rows, finding->kind);
	row_add_string(rows, finding->message);
	row_add_string(rows, finding->fix);
	row_end(rows);
}

SQL_FUNCTION(classad_lint)
{
	Linter *linter;
	Findings findings;
	Rows rows;

	rows_begin(&rows, fcinfo);
	if (PG_ARGISNULL(0))
		return rows_end(&rows);
	linter = lint_create(session_environment());
	ad_query_run_argument(fcinfo, 1,
						  (AdQuery){.role = "slots", .on_ad = add_slot, .context = linter});
	ad_query_run_argument(fcinfo, 2,
						  (AdQuery){.role = "jobs", .on_ad = add_job, .context = linter});
	findings = lint_text(linter, datum_bytes(PG_GETARG_DATUM(0)));
	for (int i = 0; i < findings.count; i++)
		return_finding(&rows, &findings.items[i]);
	return rows_end(&rows);
}
