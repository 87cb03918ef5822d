/*
 * The two types as the server holds them: a classad is the stored form of lang/ad_format.h, and a
 * classad_expr is the format version and one node of code.
 */
#ifndef CLASSAD_DATUM_H
#define CLASSAD_DATUM_H

#include "lang/ad.h"
#include "lang/parser.h"
#include "lang/value.h"

#include "fmgr.h"

/* The head of a function that SQL calls. The library exports nothing else. */
#define SQL_FUNCTION(name)                                                                         \
	extern PGDLLEXPORT Datum name(PG_FUNCTION_ARGS);                                               \
	PG_FUNCTION_INFO_V1(name);                                                                     \
	Datum name(PG_FUNCTION_ARGS)

/* The content of any varlena, such as text. It is copied only if it was toasted. */
extern Bytes datum_bytes(Datum datum);

/* The same for a classad or classad_expr, whose version it checks. */
extern Bytes datum_stored(Datum datum);

extern Code expr_code(Datum expr);

/* A classad argument that is opened for one caller alone. pg/open_ad.h has the shared way. */
typedef struct PrivateAd
{
	Ad ad;
	AdBuffer buffer;
	void *detoasted;
} PrivateAd;

extern Ad *open_private_ad(PrivateAd *open, Datum datum);

/* Frees all that was allocated for it. */
extern void close_private_ad(PrivateAd *open);

/* A whole classad, as an OP_AD node. */
extern Code ad_code(Datum datum);

extern void raise_past_limits(void);

/* These raise an error for code that is past the limits. */
extern Datum expr_datum(Code code);
extern Datum value_datum(Value value);
extern Datum ad_datum(Code code);

/* The parser has kept to the limits already. */
extern Datum parsed_ad_datum(Code code);

/* A copy of an ad that is stored already. */
extern Datum stored_datum(Bytes stored);

/* edit.c. The changes are sorted by name, and one without a value removes the attribute. */
extern Datum ad_datum_with_changes(Ad *ad, const Attribute *changes, int count, AdPurpose purpose);

/* As ad_store_with_cold(). */
extern Datum ad_datum_with_cold(Code hot, const Ad *ad);

/* A string's bytes as text, with octal escapes where they are not valid. */
extern Datum text_datum(Bytes string);

/* A string without its quotes, or any other code as it is printed. */
extern Datum code_text_datum(Code code);

extern Datum name_datum(const AdName *name);

typedef struct Names
{
	AdName *items;
	int count;
} Names;

/* The elements of a text[] that are not NULL. */
extern Names names_of_array(Datum array);

/* The types' OIDs, from that of any function of the extension. */
extern Oid classad_type(Oid function);
extern Oid classad_expr_type(Oid function);

/* The time zone of the session. */
extern const Zone *session_zone(void);

#endif
