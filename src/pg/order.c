/* The btree and hash operator classes. Indexes and sorts do not free memory after each call. */
#include "lang/compare.h"
#include "lang/hash.h"
#include "pg/compat.h"
#include "pg/datum.h"

static int
order_of_ads(FunctionCallInfo fcinfo)
{
	PrivateAd a;
	PrivateAd b;
	int order = ad_compare(open_private_ad(&a, PG_GETARG_DATUM(0)),
						   open_private_ad(&b, PG_GETARG_DATUM(1)));

	close_private_ad(&a);
	close_private_ad(&b);
	return order;
}

static int
order_of_exprs(FunctionCallInfo fcinfo)
{
	struct varlena *a = PG_GETARG_VARLENA_PP(0);
	struct varlena *b = PG_GETARG_VARLENA_PP(1);
	int order = code_compare(expr_code(PointerGetDatum(a)), expr_code(PointerGetDatum(b)));

	PG_FREE_IF_COPY(a, 0);
	PG_FREE_IF_COPY(b, 1);
	return order;
}

static uint64
hash_of_ad(FunctionCallInfo fcinfo, uint64 seed)
{
	PrivateAd open;
	uint64 hash = hash_ad(seed, open_private_ad(&open, PG_GETARG_DATUM(0)));

	close_private_ad(&open);
	return hash;
}

static uint64
hash_of_expr(FunctionCallInfo fcinfo, uint64 seed)
{
	struct varlena *expr = PG_GETARG_VARLENA_PP(0);
	uint64 hash = hash_code(seed, expr_code(PointerGetDatum(expr)));

	PG_FREE_IF_COPY(expr, 0);
	return hash;
}

#define RETURNING(name, datum)                                                                     \
	SQL_FUNCTION(name)                                                                             \
	{                                                                                              \
		return datum;                                                                              \
	}

#define OPERATOR_CLASSES(type, order, hash)                                                        \
	RETURNING(type##_eq, BoolGetDatum(order(fcinfo) == 0))                                         \
	RETURNING(type##_ne, BoolGetDatum(order(fcinfo) != 0))                                         \
	RETURNING(type##_lt, BoolGetDatum(order(fcinfo) < 0))                                          \
	RETURNING(type##_le, BoolGetDatum(order(fcinfo) <= 0))                                         \
	RETURNING(type##_gt, BoolGetDatum(order(fcinfo) > 0))                                          \
	RETURNING(type##_ge, BoolGetDatum(order(fcinfo) >= 0))                                         \
	RETURNING(type##_cmp, Int32GetDatum(order(fcinfo)))                                            \
	RETURNING(type##_hash, UInt32GetDatum((uint32) hash(fcinfo, 0)))                               \
	RETURNING(type##_hash_extended, UInt64GetDatum(hash(fcinfo, PG_GETARG_INT64(1))))

OPERATOR_CLASSES(classad, order_of_ads, hash_of_ad)
OPERATOR_CLASSES(classad_expr, order_of_exprs, hash_of_expr)
