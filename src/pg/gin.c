/* The GIN operator class. lang/keys.h says what it indexes. */
#include "postgres.h"

#include "access/gin.h"

#include "lang/keys.h"
#include "pg/datum.h"

/* As in CREATE OPERATOR CLASS. */
typedef enum Strategy
{
	STRATEGY_SATISFIES = 1,
	STRATEGY_EXISTS,
	STRATEGY_EXISTS_ANY,
	STRATEGY_EXISTS_ALL
} Strategy;

SQL_FUNCTION(classad_gin_extract_value)
{
	PrivateAd open;
	Ad *ad = open_private_ad(&open, PG_GETARG_DATUM(0));
	int32 *count = (int32 *) PG_GETARG_POINTER(1);
	Datum *keys = palloc(ad_attribute_count(ad) * sizeof(Datum));
	AdCursor cursor;
	Attribute attribute;

	ad_cursor_begin(&cursor, ad, true);
	for (*count = 0; ad_cursor_next(&cursor, &attribute); (*count)++)
		keys[*count] = Int64GetDatum(attribute_key(&attribute));
	ad_cursor_end(&cursor);
	close_private_ad(&open);
	PG_RETURN_POINTER(keys);
}

static KeyCondition
condition_for(Strategy strategy, Datum query)
{
	AdName name;
	Names names;

	if (strategy == STRATEGY_SATISFIES)
		return condition_for_constraint(expr_code(query));
	if (strategy == STRATEGY_EXISTS)
	{
		name = name_from_text(datum_bytes(query));
		return condition_for_names(TEST_ALL, &name, 1);
	}
	names = names_of_array(query);
	return condition_for_names(strategy == STRATEGY_EXISTS_ALL ? TEST_ALL : TEST_ANY, names.items,
							   names.count);
}

SQL_FUNCTION(classad_gin_extract_query)
{
	KeyCondition *condition = palloc(sizeof(KeyCondition));
	Datum *keys;
	bool *partial;
	KeyCondition **extra;
	int count = 0;

	*condition = condition_for(PG_GETARG_UINT16(2), PG_GETARG_DATUM(0));
	keys = palloc(condition->key_count * sizeof(Datum));
	partial = palloc(condition->key_count * sizeof(bool));
	extra = palloc(condition->key_count * sizeof(KeyCondition *));
	for (const KeyTest *test = condition->tests; count < condition->key_count; test++)
		if (test->kind >= TEST_KEY)
		{
			keys[count] = Int64GetDatum(test->key);
			partial[count] = test->kind == TEST_KEYS_FROM;
			extra[count++] = condition;
		}

	*(int32 *) PG_GETARG_POINTER(1) = count;
	*(bool **) PG_GETARG_POINTER(3) = partial;
	*(KeyCondition ***) PG_GETARG_POINTER(4) = extra;
	/* The planner sees this too, and charges for reading every entry. */
	if (condition->count == 0)
		*(int32 *) PG_GETARG_POINTER(6) = GIN_SEARCH_MODE_ALL;
	PG_RETURN_POINTER(keys);
}

/* The scan starts at the partial key, and goes on while this gives 0. */
SQL_FUNCTION(classad_gin_compare_partial)
{
	PG_RETURN_INT32(keys_share_name(PG_GETARG_INT64(0), PG_GETARG_INT64(1)) ? 0 : 1);
}

/* Never GIN_TRUE, so that every row is rechecked. */
SQL_FUNCTION(classad_gin_triconsistent)
{
	const GinTernaryValue *found = (GinTernaryValue *) PG_GETARG_POINTER(0);
	int32 count = PG_GETARG_INT32(3);
	KeyCondition **extra = (KeyCondition **) PG_GETARG_POINTER(4);

	PG_RETURN_GIN_TERNARY_VALUE(count == 0 || condition_admits(extra[0], found) ? GIN_MAYBE
																				: GIN_FALSE);
}
