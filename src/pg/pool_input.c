/* The tables are the user's to alter, so each query casts its columns or checks their types. */
#include "pg/pool_input.h"

#include "catalog/namespace.h"
#include "executor/spi.h"
#include "utils/lsyscache.h"

#include "pg/config.h"
#include "pg/module.h"
#include "pg/query.h"

Policy
read_policy(Bytes stored, Bytes laid_over)
{
	Config *config = config_create("NEGOTIATOR");
	Config *machine_config = machine_config_create();
	Policy policy;

	for (Config **each = (Config *[]){config, machine_config, NULL}; *each; each++)
	{
		config_read(*each, "policy", stored);
		config_read(*each, "configuration", laid_over);
	}
	policy_read(&policy, config);
	check_config(config);
	machine_policy_read(&policy.machine, machine_config);
	check_config(machine_config);
	return policy;
}

static void
receive_config(RowQuery *query, const Datum *values, const bool *nulls)
{
	Bytes text = nulls[0] ? BYTES("") : datum_bytes(values[0]);

	*(Bytes *) query->context = (Bytes){pnstrdup(text.data, text.length), text.length};
}

static void
add_slot(void *pool, int64 id, Bytes stored)
{
	pool_add_slot(pool, id, stored);
}

/* Of rows whose last column is an ad. */
typedef struct Reader
{
	Oid ad_type;
	Pool *pool;
	Cycle *cycle;
} Reader;

static void
check_ad_column(RowQuery *query, TupleDesc columns)
{
	if (getBaseType(TupleDescAttr(columns, columns->natts - 1)->atttypid) !=
		((Reader *) query->context)->ad_type)
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("classad_pool.%s.ad must be a classad", query->role));
}

static void
receive_claim(RowQuery *query, const Datum *values, const bool *nulls)
{
	pool_add_claim(((Reader *) query->context)->pool,
				   (Claim){.id = DatumGetInt64(values[0]),
						   .slot_id = DatumGetInt64(values[1]),
						   .job_id = DatumGetInt64(values[2]),
						   .has_job = !nulls[2],
						   .carved = DatumGetBool(values[3]),
						   .suspended = DatumGetBool(values[4]),
						   .ad = nulls[5] ? (Bytes){0} : column_ad(query, values, 5)});
}

static void
add_running_job(void *pool, int64 claim_id, Bytes stored)
{
	pool_add_running_job(pool, claim_id, stored);
}

static void
read_running_jobs(Pool *pool)
{
	ad_query_run(&(AdQuery){"running jobs",
							"SELECT c.id, j.ad FROM classad_pool.claims c JOIN classad_pool.jobs j"
							" ON j.id OPERATOR(pg_catalog.=) c.job_id",
							*(Oid *) pool->reader, add_running_job, pool});
}

static void
require_pool(void)
{
	if (!OidIsValid(get_namespace_oid("classad_pool", true)))
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_SCHEMA), errmsg("this database has no pool"),
				errhint("Make one with CALL classad_create_pool()."));
}

Pool *
read_pool(Oid function, Bytes config)
{
	Bytes stored = BYTES("");
	Policy policy;
	Reader reader = {.ad_type = classad_type(function)};

	require_pool();
	query_run(&(RowQuery){.role = "the policy",
						  .text = "SELECT config::pg_catalog.text FROM classad_pool.policy",
						  .on_row = receive_config,
						  .context = &stored});
	policy = read_policy(stored, config);
	reader.pool = pool_create(&policy, session_environment());
	reader.pool->read_running_jobs = read_running_jobs;
	reader.pool->reader = arena_copy(&reader.pool->arena, &reader.ad_type, sizeof(Oid));
	ad_query_run(&(AdQuery){"slots", "classad_pool.slots", reader.ad_type, add_slot, reader.pool});
	query_run(&(RowQuery){.role = "claims",
						  .text =
							  "SELECT id::bigint, slot_id::bigint, job_id::bigint, carved IS TRUE,"
							  " suspended_at IS NOT NULL, ad FROM classad_pool.claims",
						  .on_columns = check_ad_column,
						  .on_row = receive_claim,
						  .context = &reader});
	pool_lay_claims(reader.pool);
	return reader.pool;
}

static void
receive_submitter(RowQuery *query, const Datum *values, const bool *nulls)
{
	Submitter *submitter;

	if (nulls[0])
		return;
	submitter = cycle_submitter(query->context, datum_bytes(values[0]));
	if (!nulls[1])
		submitter->real_priority = DatumGetFloat8(values[1]);
	if (!nulls[2])
		submitter->factor = DatumGetFloat8(values[2]);
	if (!nulls[3])
		submitter->floor = DatumGetFloat8(values[3]);
	if (!nulls[4])
		submitter->ceiling = DatumGetFloat8(values[4]);
}

Cycle *
read_cycle(Oid function, Bytes config)
{
	Cycle *cycle = cycle_create(read_pool(function, config));

	query_run(&(RowQuery){.role = "submitters",
						  .text =
							  "SELECT name::pg_catalog.text, real_priority::float, factor::float,"
							  " floor::float, ceiling::float FROM classad_pool.current_submitters",
						  .on_row = receive_submitter,
						  .context = cycle});
	return cycle;
}

static void
receive_job(RowQuery *query, const Datum *values, const bool *nulls)
{
	if (!nulls[0] && !nulls[2])
		cycle_add_job(((Reader *) query->context)->cycle, DatumGetInt64(values[0]),
					  nulls[1] ? PG_INT64_MAX : DatumGetInt64(values[1]),
					  column_ad(query, values, 2));
}

void
read_idle_jobs(Oid function, Cycle *cycle)
{
	query_run(&(RowQuery){.role = "jobs",
						  .text = "SELECT id::bigint, submitted_at::pg_catalog.timestamptz, ad"
								  " FROM classad_pool.idle_jobs",
						  .on_columns = check_ad_column,
						  .on_row = receive_job,
						  .context = &(Reader){classad_type(function), .cycle = cycle}});
}

Cycle *
read_cycle_with_jobs(Oid function, Bytes config)
{
	Cycle *cycle = read_cycle(function, config);

	read_idle_jobs(function, cycle);
	return cycle;
}

typedef struct VictimReader
{
	Cycle *cycle;
	int claim; /* the columns' places */
	int job;   /* or -1 */
} VictimReader;

static void
find_victim_columns(RowQuery *query, TupleDesc columns)
{
	VictimReader *reader = query->context;

	reader->claim = SPI_fnumber(columns, "claim_id") - 1;
	reader->job = Max(-1, SPI_fnumber(columns, "job_id") - 1);
	if (reader->claim < 0 || !column_is_integer(columns, reader->claim) ||
		(reader->job >= 0 && !column_is_integer(columns, reader->job)))
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("the query for preemptible must yield an integer column named claim_id, and "
					   "may yield one named job_id"));
}

/* A NULL allows nothing, so that a missing join partner cannot widen the choice. */
static void
receive_victim(RowQuery *query, const Datum *values, const bool *nulls)
{
	const VictimReader *reader = query->context;
	int64 job_id;

	if (nulls[reader->claim] || (reader->job >= 0 && nulls[reader->job]))
		return;
	job_id = reader->job >= 0 ? column_integer(query, values, reader->job) : 0;
	cycle_allow(reader->cycle, column_integer(query, values, reader->claim),
				reader->job >= 0 ? &job_id : NULL);
}

void
read_preemptible(Cycle *cycle, const char *text)
{
	cycle_begin_allowing(cycle);
	query_run(&(RowQuery){.role = "preemptible",
						  .text = text,
						  .on_columns = find_victim_columns,
						  .on_row = receive_victim,
						  .context = &(VictimReader){.cycle = cycle}});
	cycle_end_allowing(cycle);
}
