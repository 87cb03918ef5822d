#include "lang/value.h"

#include "lang/scope.h"

static void
write_double(StringInfo out, Op op, double number)
{
	/* One NaN for all, so that equal values have equal bytes. */
	double stored = isnan(number) ? (double) NAN : number;

	code_write_leaf(out, op, bytes_between(&stored, &stored + 1));
}

void
code_write_value(StringInfo out, Value value)
{
	int start = out->len;

	switch (value.type)
	{
		case VALUE_UNDEFINED:
			code_write_packed(out, OP_UNDEFINED, 0);
			break;
		case VALUE_ERROR:
			code_write_packed(out, OP_ERROR, 0);
			break;
		case VALUE_BOOLEAN:
			code_write_packed(out, value.integer ? OP_TRUE : OP_FALSE, 0);
			break;
		case VALUE_INTEGER:
			code_write_packed(out, OP_INTEGER,
							  (uint64) value.integer << 1 ^ -(uint64) (value.integer < 0));
			break;
		case VALUE_REAL:
			write_double(out, OP_REAL, value.real);
			break;
		case VALUE_RELTIME:
			write_double(out, OP_RELTIME, value.real + 0.0);
			break;
		case VALUE_STRING:
			code_write_leaf(out, OP_STRING, value_string(value));
			break;
		case VALUE_ABSTIME:
			buffer_append(out, bytes_between(&value.integer, &value.integer + 1));
			buffer_append(out, bytes_between(&value.offset, &value.offset + 1));
			code_wrap(out, start, OP_ABSTIME);
			break;
		case VALUE_LIST:
			buffer_append(out, code_bytes(value.list->code));
			break;
		case VALUE_AD:
			scope_to_code(value.ad, out);
			break;
	}
}
