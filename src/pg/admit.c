/* Ads as the pool's tables keep them. One that needs no change is returned as it came. */
#include "postgres.h"

#include "miscadmin.h"

#include "negotiate/admit.h"
#include "pg/open_ad.h"

/* Leaves room for what views, cycles and classad_finish() lay over an ad. */
#define LARGEST_POOL_AD (CODE_MAX_SIZE / 4)

/* Only a large ad is unpacked for this: names that share bytes cannot swell a small one so far. */
static Datum
within_pool_limit(Datum datum, const char *kind)
{
	OpenAd open;
	uint32 cold_size;

	open_ad(&open, datum);
	cold_size = open.ad.header.cold_size;
	close_ad(&open);
	if (cold_size > LARGEST_POOL_AD / (2 * NAMES_PER_SKIP) &&
		code_bytes(ad_code(datum)).length > LARGEST_POOL_AD)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("%s ad is too large for the pool", kind),
				errdetail("The limit is %d MB.", LARGEST_POOL_AD >> 20));
	return datum;
}

static Datum
admit_argument(FunctionCallInfo fcinfo, Code (*admit)(Ad *))
{
	OpenAd open;
	Code changed;

	open_ad(&open, PG_GETARG_DATUM(0));
	changed = admit(&open.ad);
	close_ad(&open);
	return changed ? ad_datum(changed) : PG_GETARG_DATUM(0);
}

static Code
admit_callers_job(Ad *job)
{
	return admit_job(job, bytes_of_string(GetUserNameFromId(GetUserId(), false)));
}

SQL_FUNCTION(classad_without_secrets)
{
	return admit_argument(fcinfo, admit_record);
}

SQL_FUNCTION(classad_admit_slot)
{
	return within_pool_limit(admit_argument(fcinfo, admit_slot), "slot");
}

SQL_FUNCTION(classad_admit_job)
{
	return within_pool_limit(admit_argument(fcinfo, admit_callers_job), "job");
}
