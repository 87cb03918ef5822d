/* SPI, with a receiver of our own: it keeps privileges and row security, and copies no row. */
#include "pg/query.h"

#include "catalog/pg_type.h"
#include "executor/spi.h"
#include "parser/parser.h"
#include "parser/scansup.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/plancache.h"

#include "pg/compat.h"

typedef struct Receiver
{
	DestReceiver methods;
	RowQuery *query;
	MemoryContext callers_memory;
} Receiver;

static void
receive_columns(DestReceiver *methods, int operation, TupleDesc columns)
{
	RowQuery *query = ((Receiver *) methods)->query;

	query->columns = columns;
	if (query->on_columns)
		query->on_columns(query, columns);
}

static bool
receive_row(TupleTableSlot *row, DestReceiver *methods)
{
	RowQuery *query = ((Receiver *) methods)->query;
	MemoryContext executors_memory;

	slot_getallattrs(row);
	executors_memory = MemoryContextSwitchTo(((Receiver *) methods)->callers_memory);
	query->on_row(query, row->tts_values, row->tts_isnull);
	MemoryContextSwitchTo(executors_memory);
	MemoryContextReset(query->row_memory);
	return true;
}

static void
do_nothing(DestReceiver *methods)
{
}

static bool
is_one_select(SPIPlanPtr plan)
{
	List *statements = SPI_plan_get_plan_sources(plan);

	return list_length(statements) == 1 &&
		   ((CachedPlanSource *) linitial(statements))->commandTag == CMDTAG_SELECT &&
		   SPI_is_cursor_plan(plan);
}

void
query_run(RowQuery *query)
{
	Receiver receiver = {
		.methods = {receive_row, receive_columns, do_nothing, do_nothing, DestTuplestore},
		.query = query,
		.callers_memory = CurrentMemoryContext};
	SPIExecuteOptions options = {.read_only = true, .dest = &receiver.methods};
	SPIPlanPtr plan;

	query->row_memory =
		AllocSetContextCreate(CurrentMemoryContext, "classad row", ALLOCSET_DEFAULT_SIZES);
	SPI_connect();
	plan = SPI_prepare(query->text, 0, NULL);
	if (!plan || !is_one_select(plan))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("the query for %s must be one SELECT", query->role));
	if (SPI_execute_plan_extended(plan, &options) < 0)
		elog(ERROR, "could not run the query for %s", query->role);
	SPI_finish();
	MemoryContextDelete(query->row_memory);
}

bool
column_is_integer(TupleDesc columns, int place)
{
	Oid type = getBaseType(TupleDescAttr(columns, place)->atttypid);

	return type == INT2OID || type == INT4OID || type == INT8OID;
}

int64
column_integer(const RowQuery *query, const Datum *values, int place)
{
	int size = TupleDescAttr(query->columns, place)->attlen;

	if (size == sizeof(int64))
		return DatumGetInt64(values[place]);
	return size == sizeof(int32) ? DatumGetInt32(values[place]) : DatumGetInt16(values[place]);
}

Bytes
column_ad(const RowQuery *query, const Datum *values, int place)
{
	MemoryContext before = MemoryContextSwitchTo(query->row_memory);
	Bytes stored = datum_stored(values[place]);

	MemoryContextSwitchTo(before);
	return stored;
}

static void
check_ad_columns(RowQuery *query, TupleDesc columns)
{
	if (columns->natts != 2 || !column_is_integer(columns, 0) ||
		getBaseType(TupleDescAttr(columns, 1)->atttypid) != ((AdQuery *) query->context)->ad_type)
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("the query for %s must yield two columns: an integer id and a classad",
					   query->role));
}

static void
receive_ad(RowQuery *query, const Datum *values, const bool *nulls)
{
	const AdQuery *ads = query->context;

	if (nulls[1])
		return;
	if (nulls[0])
		ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
				errmsg("the query for %s yielded a NULL id", query->role));
	ads->on_ad(ads->context, column_integer(query, values, 0), column_ad(query, values, 1));
}

/* Outside quotes, a name has nothing but its letters and dots. A query always has more. */
static bool
is_table_name(const char *text)
{
	const char *end = text + strlen(text);
	bool quoted = false;

	while (scanner_isspace(*text))
		text++;
	while (end > text && scanner_isspace(end[-1]))
		end--;
	for (const char *at = text; at < end; at++)
		if (*at == '"')
			quoted = !quoted;
		else if (!quoted && !is_name_part(*at) && *at != '.' && *at != '$' && !IS_HIGHBIT_SET(*at))
			return false;
	return true;
}

static const char *
select_text(const char *text)
{
	Oid table;

	if (!is_table_name(text))
		return text;
	table = DatumGetObjectId(DirectFunctionCall1(regclassin, CStringGetDatum(text)));
	if (!get_rel_name(table))
		ereport(ERROR, errcode(ERRCODE_UNDEFINED_TABLE),
				errmsg("relation \"%s\" does not exist", text));
	return psprintf("SELECT t.id, t.ad FROM %s t",
					quote_qualified_identifier(get_namespace_name(get_rel_namespace(table)),
											   get_rel_name(table)));
}

void
ad_query_run(AdQuery *query)
{
	query_run(&(RowQuery){.role = query->role,
						  .text = select_text(query->text),
						  .on_columns = check_ad_columns,
						  .on_row = receive_ad,
						  .context = query});
}

void
ad_query_run_argument(FunctionCallInfo fcinfo, int argument, AdQuery query)
{
	if (PG_ARGISNULL(argument))
		return;
	query.text = text_to_cstring(PG_GETARG_TEXT_PP(argument));
	query.ad_type = classad_type(fcinfo->flinfo->fn_oid);
	ad_query_run(&query);
}
