#include "dump/write.h"

#include <math.h>

#include "dump/json_expr.h"
#include "lang/parser.h"
#include "lang/printer.h"
#include "lang/value.h"

#define NO_REFUSAL ((Refusal){0})

Refusal
write_new_ad(StringInfo out, Code ad)
{
	print_code(out, ad, PRINT_EXACT);
	return NO_REFUSAL;
}

/* Long form */

static bool
reads_back(Bytes line, Bytes attribute, StringInfo scratch)
{
	Source source = source_of(line, NULL);

	resetStringInfo(scratch);
	return parse_long_attribute(&source, scratch) && bytes_equal(bytes_of(scratch), attribute);
}

/* The parser has the last word, so no name or string can turn into something else. */
static const char *
long_line_fault(Bytes line, Bytes attribute, StringInfo scratch)
{
	if (memchr(line.data, '\n', line.length) || memchr(line.data, '\r', line.length))
		return "The long form has no way to write a line end.";
	if (!reads_back(line, attribute, scratch))
		return "The long form has no way to write an unusual name, a byte that is not valid text, "
			   "or a backslash that ends a string but not the line.";
	return NULL;
}

Refusal
write_long_ad(StringInfo out, Code ad)
{
	Nodes body = code_body(ad);
	Refusal refusal = {nodes_left(&body) ? NULL : "The long form has no way to write an empty ad.",
					   NULL};
	StringInfoData scratch;

	initStringInfo(&scratch);
	while (nodes_left(&body) && !refusal.reason)
	{
		Code name = body.next;
		Attribute attribute = nodes_take_attribute(&body);
		int start = out->len;

		name_spell(out, &attribute.name);
		appendStringInfoString(out, " = ");
		print_code(out, attribute.value, PRINT_OLD);
		refusal = (Refusal){long_line_fault((Bytes){out->data + start, out->len - start},
											bytes_between(name, body.next), &scratch),
							name};
		appendStringInfoChar(out, '\n');
	}
	pfree(scratch.data);
	return refusal;
}

/* JSON */

static void write_json(StringInfo out, Code code);

static bool
is_valid_text(Bytes bytes)
{
	return host_valid_prefix(bytes) == bytes.length;
}

static void
write_json_quoted(StringInfo out, const char *opening, Bytes text, const char *closing)
{
	appendStringInfoString(out, opening);
	for (const char *at = text.data; at < text.data + text.length; at++)
	{
		host_poll_at(at);
		if (*at == '"' || *at == '\\')
			buffer_append(out, (Bytes){(char[]){'\\', *at}, 2});
		else if (*at >= '\b' && *at <= '\r' && *at != '\v')
			buffer_append(out, (Bytes){(char[]){'\\', "btnvfr"[*at - '\b']}, 2});
		else if ((uint8) *at < ' ')
			appendStringInfo(out, "\\u%04x", *at);
		else
			*buffer_extend(out, 1) = *at;
	}
	appendStringInfoString(out, closing);
}

/* HTCondor knows an expression by its escaped slashes. */
static void
write_json_expression(StringInfo out, Code code)
{
	Bytes text = print_anew(code, PRINT_EXACT);

	write_json_quoted(out, "\"\\/Expr(", text, ")\\/\"");
	pfree(unconstify(char *, text.data));
}

static void
write_json_string(StringInfo out, Code code)
{
	Bytes string = value_string(literal_value(code));

	if (is_valid_text(string) && !json_expression_in(string).data)
		write_json_quoted(out, "\"", string, "\"");
	else
		write_json_expression(out, code);
}

/* jsonb drops the sign of zero, and spells out 1e+15 as if it were an integer. */
static void
write_json_real(StringInfo out, Code code)
{
	double real = literal_value(code).real;

	if (!isfinite(real) || (real == 0 && signbit(real)))
		write_json_expression(out, code);
	else if (fabs(real) >= 1e15 && fabs(real) < 1e19 && real == floor(real))
		appendStringInfo(out, "%.1f", real);
	else
		print_code(out, code, PRINT_EXACT);
}

static void
write_json_array(StringInfo out, Nodes elements)
{
	appendStringInfoChar(out, '[');
	foreach_node_in (element, elements)
	{
		appendStringInfoString(out, element == elements.next ? "" : ", ");
		write_json(out, element);
	}
	appendStringInfoChar(out, ']');
}

static Code
first_invalid_name(Code ad)
{
	for (Nodes body = code_body(ad); nodes_left(&body);)
	{
		Code name = body.next;

		if (!is_valid_text(nodes_take_attribute(&body).name.text))
			return name;
	}
	return NULL;
}

static void
write_json_object(StringInfo out, Nodes body)
{
	StringInfoData name;

	initStringInfo(&name);
	appendStringInfoChar(out, '{');
	while (nodes_left(&body))
	{
		Attribute attribute = nodes_take_attribute(&body);

		resetStringInfo(&name);
		name_spell(&name, &attribute.name);
		write_json_quoted(out, "\"", bytes_of(&name), "\": ");
		write_json(out, attribute.value);
		appendStringInfoString(out, nodes_left(&body) ? ", " : "");
	}
	appendStringInfoChar(out, '}');
	pfree(name.data);
}

static void
write_json(StringInfo out, Code code)
{
	Op op = code_op(code);

	host_poll();
	if (op == OP_UNDEFINED)
		appendStringInfoString(out, "null");
	else if (op == OP_FALSE || op == OP_TRUE || op == OP_INTEGER)
		print_code(out, code, PRINT_EXACT);
	else if (op == OP_REAL)
		write_json_real(out, code);
	else if (op == OP_STRING)
		write_json_string(out, code);
	else if (op == OP_LIST)
		write_json_array(out, code_body(code));
	else if (op == OP_AD && !first_invalid_name(code))
		write_json_object(out, code_body(code));
	else
		write_json_expression(out, code);
}

Refusal
write_json_ad(StringInfo out, Code ad)
{
	Code name = first_invalid_name(ad);

	if (name)
		return (Refusal){"JSON has no way to write a name that is not valid text.", name};
	write_json_object(out, code_body(ad));
	return NO_REFUSAL;
}
