/* SPI, with a receiver of our own: it keeps privileges and row security, and copies no row. */
#include "pg/ad_query.h"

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
	const AdQuery *query;
	Oid id_type;
	MemoryContext callers_memory;
	MemoryContext row_memory;
} Receiver;

static void
check_columns(DestReceiver *methods, int operation, TupleDesc columns)
{
	Receiver *receiver = (Receiver *) methods;
	Oid id_type = columns->natts == 2 ? getBaseType(TupleDescAttr(columns, 0)->atttypid) : 0;

	if ((id_type != INT2OID && id_type != INT4OID && id_type != INT8OID) ||
		getBaseType(TupleDescAttr(columns, 1)->atttypid) != receiver->query->ad_type)
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("the query for %s must yield two columns: an integer id and a classad",
					   receiver->query->role));
	receiver->id_type = id_type;
}

static int64
id_value(const Receiver *receiver, Datum id)
{
	if (receiver->id_type == INT8OID)
		return DatumGetInt64(id);
	return receiver->id_type == INT4OID ? DatumGetInt32(id) : DatumGetInt16(id);
}

static bool
receive_row(TupleTableSlot *row, DestReceiver *methods)
{
	Receiver *receiver = (Receiver *) methods;
	const AdQuery *query = receiver->query;
	MemoryContext executors_memory;
	Bytes stored;

	slot_getallattrs(row);
	if (row->tts_isnull[1])
		return true;
	if (row->tts_isnull[0])
		ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
				errmsg("the query for %s yielded a NULL id", query->role));

	executors_memory = MemoryContextSwitchTo(receiver->row_memory);
	stored = datum_stored(row->tts_values[1]);
	MemoryContextSwitchTo(receiver->callers_memory);
	query->on_ad(query->context, id_value(receiver, row->tts_values[0]), stored);
	MemoryContextSwitchTo(executors_memory);
	MemoryContextReset(receiver->row_memory);
	return true;
}

static void
do_nothing(DestReceiver *methods)
{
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

static bool
is_one_select(SPIPlanPtr plan)
{
	List *statements = SPI_plan_get_plan_sources(plan);

	return list_length(statements) == 1 &&
		   ((CachedPlanSource *) linitial(statements))->commandTag == CMDTAG_SELECT &&
		   SPI_is_cursor_plan(plan);
}

void
ad_query_run(const AdQuery *query)
{
	Receiver receiver = {
		.methods = {receive_row, check_columns, do_nothing, do_nothing, DestTuplestore},
		.query = query,
		.callers_memory = CurrentMemoryContext,
		.row_memory =
			AllocSetContextCreate(CurrentMemoryContext, "classad row", ALLOCSET_DEFAULT_SIZES)};
	SPIExecuteOptions options = {.read_only = true, .dest = &receiver.methods};
	SPIPlanPtr plan;

	SPI_connect();
	plan = SPI_prepare(select_text(query->text), 0, NULL);
	if (!plan || !is_one_select(plan))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("%s must be one SELECT or the name of a table", query->role));
	if (SPI_execute_plan_extended(plan, &options) < 0)
		elog(ERROR, "could not run the query for %s", query->role);
	SPI_finish();
	MemoryContextDelete(receiver.row_memory);
}
