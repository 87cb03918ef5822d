/* Ads as the pool's tables keep them. One that needs no change is returned as it came. */
#include "postgres.h"

#include "miscadmin.h"

#include "negotiate/admit.h"
#include "pg/open_ad.h"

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
	return admit_argument(fcinfo, admit_slot);
}

SQL_FUNCTION(classad_admit_job)
{
	return admit_argument(fcinfo, admit_callers_job);
}
