/* Ads as the pool's tables keep them. One that needs no change is returned as it came. */
#include "postgres.h"

#include "miscadmin.h"

#include "negotiate/admit.h"
#include "pg/open_ad.h"

/* Leaves room for what views, cycles and classad_finish() lay over an ad. */
#define LARGEST_POOL_AD (CODE_MAX_SIZE / 4)

static Datum
within_pool_limit(Datum datum, const char *kind)
{
	OpenAd open;
	bool is_large;

	open_ad(&open, datum);
	is_large = ad_may_exceed(&open.ad, LARGEST_POOL_AD);
	close_ad(&open);
	if (is_large && code_bytes(ad_code(datum)).length > LARGEST_POOL_AD)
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
