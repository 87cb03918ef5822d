/* Text and binary input and output of both types. */
#include "pg/datum.h"

#include "libpq/pqformat.h"
#include "mb/pg_wchar.h"

#include "lang/printer.h"
#include "pg/compat.h"
#include "pg/read.h"

/* The binary form is this byte and then the text, so stored bytes are never input. */
#define WIRE_VERSION 1

static const char *
print_text(Code code)
{
	return print_anew(code, PRINT_EXACT).data;
}

static Bytes
receive_text(StringInfo message)
{
	int version = pq_getmsgbyte(message);
	Bytes text;

	if (version != WIRE_VERSION)
		ereport(ERROR, errcode(ERRCODE_INVALID_BINARY_REPRESENTATION),
				errmsg("unsupported ClassAd version number %d", version));
	text.data = pq_getmsgtext(message, message->len - message->cursor, &text.length);
	return text;
}

static Datum
send_text(const char *text)
{
	StringInfoData message;

	pq_begintypsend(&message);
	pq_sendint8(&message, WIRE_VERSION);
	pq_sendtext(&message, text, (int) strlen(text));
	PG_RETURN_BYTEA_P(pq_endtypsend(&message));
}

SQL_FUNCTION(classad_in)
{
	return ad_from_text(bytes_of_string(PG_GETARG_CSTRING(0)), fcinfo->context);
}

SQL_FUNCTION(classad_out)
{
	PG_RETURN_CSTRING(print_text(ad_code(PG_GETARG_DATUM(0))));
}

SQL_FUNCTION(classad_recv)
{
	return ad_from_text(receive_text((StringInfo) PG_GETARG_POINTER(0)), fcinfo->context);
}

SQL_FUNCTION(classad_send)
{
	return send_text(print_text(ad_code(PG_GETARG_DATUM(0))));
}

SQL_FUNCTION(classad_expr_in)
{
	return expr_from_text(bytes_of_string(PG_GETARG_CSTRING(0)), fcinfo->context);
}

SQL_FUNCTION(classad_expr_out)
{
	PG_RETURN_CSTRING(print_text(expr_code(PG_GETARG_DATUM(0))));
}

SQL_FUNCTION(classad_expr_recv)
{
	return expr_from_text(receive_text((StringInfo) PG_GETARG_POINTER(0)), fcinfo->context);
}

SQL_FUNCTION(classad_expr_send)
{
	return send_text(print_text(expr_code(PG_GETARG_DATUM(0))));
}
