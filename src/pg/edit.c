/* Copies of an ad with attributes added, replaced or removed. */
#include "postgres.h"

#include "catalog/pg_type.h"

#include "pg/literal.h"

/*
 * The changes are sorted by name. An attribute that is replaced keeps its spelling, and one without
 * a value is removed.
 */
static Code
merge(AdCursor *cursor, const Attribute *changes, int count)
{
	const Attribute *end = changes + count;
	Attribute old;
	bool old_left = ad_cursor_next(cursor, &old);
	StringInfoData code;

	initStringInfo(&code);
	while (old_left || changes < end)
	{
		int order = !old_left ? 1 : changes == end ? -1 : name_compare(&old.name, &changes->name);
		Attribute merged = order <= 0 ? old : *changes;

		if (order >= 0)
			merged.value = changes++->value;
		if (merged.value)
			code_write_attribute(&code, &merged);
		if (order <= 0)
			old_left = ad_cursor_next(cursor, &old);
	}
	code_wrap(&code, 0, OP_AD);
	return code_at(&code, 0);
}

/* Packing is most of the work, and the usual change, as to State or JobStatus, needs none. */
Datum
ad_datum_with_changes(Ad *ad, const Attribute *changes, int count, AdPurpose purpose)
{
	AdCursor cursor;
	Datum result;

	if (ad_can_keep_cold(ad, changes, count, purpose))
	{
		ad_cursor_begin_hot(&cursor, ad);
		result = ad_datum_with_cold(merge(&cursor, changes, count), ad);
	}
	else
	{
		ad_cursor_begin(&cursor, ad, true);
		result = ad_datum(merge(&cursor, changes, count));
	}
	ad_cursor_end(&cursor);
	return result;
}

static Datum
with_changes(Datum original, const Attribute *changes, int count)
{
	PrivateAd open;
	Datum result =
		ad_datum_with_changes(open_private_ad(&open, original), changes, count, AD_FOR_STORING);

	close_private_ad(&open);
	return result;
}

SQL_FUNCTION(classad_concat)
{
	Nodes body = code_body(ad_code(PG_GETARG_DATUM(1)));
	int count = nodes_count(body) / 2;
	Attribute *changes = palloc(count * sizeof(Attribute));

	for (int i = 0; i < count; i++)
		changes[i] = nodes_take_attribute(&body);
	return with_changes(PG_GETARG_DATUM(0), changes, count);
}

SQL_FUNCTION(classad_set)
{
	StringInfoData name;
	Attribute change;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	initStringInfo(&name);
	write_attribute_name(&name, (SqlValue){TEXTOID, PG_GETARG_DATUM(1), PG_ARGISNULL(1)});
	change.name = code_name(code_at(&name, 0));
	change.value = PG_ARGISNULL(2) ? undefined_code : expr_code(PG_GETARG_DATUM(2));
	return with_changes(PG_GETARG_DATUM(0), &change, 1);
}

SQL_FUNCTION(classad_delete)
{
	Attribute removal = {.name = name_from_text(datum_bytes(PG_GETARG_DATUM(1)))};

	return with_changes(PG_GETARG_DATUM(0), &removal, 1);
}

static int
compare_names(const void *a, const void *b, void *unused)
{
	return name_compare(a, b);
}

SQL_FUNCTION(classad_delete_array)
{
	Names names = names_of_array(PG_GETARG_DATUM(1));
	Attribute *removals = palloc(names.count * sizeof(Attribute));

	qsort_interruptible(names.items, names.count, sizeof(AdName), compare_names, NULL);
	for (int i = 0; i < names.count; i++)
		removals[i] = (Attribute){.name = names.items[i]};
	return with_changes(PG_GETARG_DATUM(0), removals, names.count);
}
