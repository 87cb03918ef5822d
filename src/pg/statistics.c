/* ANALYZE keeps a small sample of whole ads, for selectivity.c. */
#include "pg/statistics.h"

#include "access/detoast.h"
#include "commands/vacuum.h"

#include "pg/compat.h"
#include "pg/datum.h"

/* For each unit of the statistics target. Planning reads the whole sample, so it stays small. */
#define ROWS_SCANNED 300
#define ADS_KEPT 3
#define BYTES_KEPT 2048
#define LARGEST_KEPT_AD (64 * 1024)

/* The rows come in the table's order, so the sample takes them evenly. */
static void
keep_sample(VacAttrStats *stats, Datum *ads, int count)
{
	int target = stats->minrows / ROWS_SCANNED;
	int64 affordable = (int64) target * BYTES_KEPT / stats->stawidth;
	int kept = (int) Min(count, Max(1, Min(affordable, (int64) target * ADS_KEPT)));
	MemoryContext before = MemoryContextSwitchTo(stats->anl_context);

	stats->stakind[0] = STATISTIC_KIND_SAMPLE_ADS;
	stats->numvalues[0] = kept;
	stats->stavalues[0] = palloc(kept * sizeof(Datum));
	for (int i = 0; i < kept; i++)
		stats->stavalues[0][i] =
			PointerGetDatum(PG_DETOAST_DATUM_COPY(ads[(int64) i * count / kept]));
	MemoryContextSwitchTo(before);
}

static void
compute_statistics(VacAttrStats *stats, AnalyzeAttrFetchFunc fetch, int row_count, double total)
{
	Datum *ads = palloc(row_count * sizeof(Datum));
	int ad_count = 0;
	int null_count = 0;
	double size = 0;

	for (int row = 0; row < row_count; row++)
	{
		bool is_null;
		Datum ad = fetch(stats, row, &is_null);

		host_poll();
		null_count += is_null;
		size += is_null ? 0 : (double) Min(toast_raw_datum_size(ad), LARGEST_KEPT_AD);
		if (!is_null && toast_raw_datum_size(ad) <= LARGEST_KEPT_AD)
			ads[ad_count++] = ad;
	}
	stats->stats_valid = true;
	stats->stanullfrac = (float4) null_count / (float4) row_count;
	stats->stawidth = (int32) (size / Max(1, row_count - null_count));
	/*
	 * Ads all differ, but the planner would take as many groups for "GROUP BY ad ->> 'Owner'", and
	 * sort whole ads for them. Its guess for an unknown count serves better.
	 */
	stats->stadistinct = 0;
	if (ad_count > 0)
		keep_sample(stats, ads, ad_count);
}

SQL_FUNCTION(classad_analyze)
{
	VacAttrStats *stats = (VacAttrStats *) PG_GETARG_POINTER(0);
	int target = statistics_target(stats);

	stats->minrows = ROWS_SCANNED * (target < 0 ? default_statistics_target : target);
	stats->compute_stats = compute_statistics;
	PG_RETURN_BOOL(stats->minrows > 0);
}
