/* classad_explain() and classad_fixes(), which take any job and any slots. */
#include "pg/explain.h"

#include "catalog/pg_type.h"
#include "utils/array.h"
#include "utils/builtins.h"

#include "match/explain/words.h"
#include "pg/compat.h"
#include "pg/module.h"
#include "pg/query.h"

static void
add_slot(void *context, int64 id, Bytes stored)
{
	Survey *survey = context;

	survey_add_slot(survey, arena_bytes(&survey->arena, stored), NULL, (Nodes){0});
}

static Survey *
survey_of_arguments(FunctionCallInfo fcinfo)
{
	Survey *survey = survey_create(session_environment(), datum_stored(PG_GETARG_DATUM(0)));

	ad_query_run(&(AdQuery){"slots", text_to_cstring(PG_GETARG_TEXT_PP(1)),
							classad_type(fcinfo->flinfo->fn_oid), add_slot, survey});
	return survey;
}

static Datum
lacking_datum(const Tally *tally)
{
	Datum names[MOST_LACKING];

	for (int i = 0; i < tally->lacking_count; i++)
		names[i] = name_datum(tally->lacking[i]);
	return PointerGetDatum(
		construct_array(names, tally->lacking_count, TEXTOID, -1, false, TYPALIGN_INT));
}

void
add_clause_columns(Rows *rows, Survey *survey, const Tally *tally)
{
	Code attributes = tally_job_attributes(survey, tally);

	row_add_string(rows, tally->shown->side == SIDE_JOB ? "job" : "slot");
	row_add_string(rows, printed(tally->shown->code));
	row_add(rows, Int64GetDatum(tally->slots - tally->failed));
	row_add(rows, Int64GetDatum(tally->slots));
	row_add(rows, Int64GetDatum(tally->only_obstacle));
	row_add(rows, Int64GetDatum(tally->undefined));
	row_add_if(rows, tally->lacking_count > 0, lacking_datum(tally));
	row_add(rows, Int64GetDatum(tally->errors));
	row_add_if(rows, attributes != NULL, attributes ? ad_datum(attributes) : 0);
	row_add(rows, name_datum(&tally->shown->source));
	row_add(rows, Int32GetDatum(tally->variants));
}

SQL_FUNCTION(classad_explain)
{
	Rows rows;
	Survey *survey;
	Tallies tallies;

	rows_begin(&rows, fcinfo);
	survey = survey_of_arguments(fcinfo);
	tallies = survey_tally(survey);
	for (int i = 0; i < tallies.count; i++)
	{
		row_begin(&rows);
		add_clause_columns(&rows, survey, tallies.items[i]);
		row_end(&rows);
	}
	return rows_end(&rows);
}

SQL_FUNCTION(classad_fixes)
{
	Rows rows;
	Survey *survey;
	const Fixes *fixes;

	rows_begin(&rows, fcinfo);
	survey = survey_of_arguments(fcinfo);
	survey_tally(survey);
	fixes = survey_fixes(survey);
	for (const Fix *fix = fixes->items; fix < fixes->items + fixes->count; fix++)
	{
		row_begin(&rows);
		row_add_string(&rows, describe_fix(fix, "slot"));
		row_add(&rows, Int64GetDatum(fix->matching.count));
		row_add(&rows, ad_datum(fix->ad));
		row_end(&rows);
	}
	return rows_end(&rows);
}
