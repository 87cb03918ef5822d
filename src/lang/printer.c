/* Code keeps its parentheses, so printing needs to know nothing of precedence. */
#include "lang/printer.h"

#include <math.h>

#include "common/shortest_dec.h"

#include "lang/lexer.h"
#include "lang/operators.h"
#include "lang/time_text.h"

#define AD_INDENT 4
#define LIST_INDENT 3

typedef struct Printer
{
	StringInfo out;
	PrintStyle style;
	bool exact; /* rather than as HTCondor prints */
	int indent;
} Printer;

static void print_node(Printer *printer, Code code);

static void
put(Printer *printer, const char *text)
{
	buffer_append(printer->out, bytes_of_string(text));
}

static void
put_octal(StringInfo out, uint8 byte)
{
	char escape[] = {'\\', (char) ('0' + byte / 64), (char) ('0' + byte / 8 % 8),
					 (char) ('0' + byte % 8)};

	host_poll();
	appendBinaryStringInfo(out, escape, sizeof(escape));
}

void
print_as_text(StringInfo out, Bytes string)
{
	const char *end = string.data + string.length;

	for (const char *at = string.data; at < end;)
	{
		int valid = host_valid_prefix(bytes_between(at, end));

		appendBinaryStringInfo(out, at, valid);
		at += valid;
		if (at < end)
			put_octal(out, *at++);
	}
}

static bool
needs_escape(const Printer *printer, uint8 byte, uint8 quote)
{
	if (printer->style == PRINT_OLD)
		return byte == quote;
	return byte < ' ' || byte == quote || byte == '\\' || byte == 127 ||
		   (byte > 127 && !printer->exact);
}

static void
print_escape(StringInfo out, uint8 byte)
{
	host_poll();
	if (byte >= '\a' && byte <= '\r')
		buffer_append(out, (Bytes){(char[]){'\\', "abtnvfr"[byte - '\a']}, 2});
	else if (byte >= ' ' && byte < 127)
		buffer_append(out, (Bytes){(char[]){'\\', (char) byte}, 2});
	else
		put_octal(out, byte);
}

static void
print_quoted(Printer *printer, Bytes text, char quote)
{
	const char *end = text.data + text.length;

	appendStringInfoChar(printer->out, quote);
	for (const char *at = text.data; at < end;)
	{
		const char *run = at;

		while (at < end && !needs_escape(printer, *at, quote))
			at++;
		print_as_text(printer->out, bytes_between(run, at));
		if (at < end)
			print_escape(printer->out, *at++);
	}
	appendStringInfoChar(printer->out, quote);
}

/* HTCondor quotes "parent" too, and never a name that follows a dot or that is called. */
static void
print_name(Printer *printer, Code code, bool htcondor_quotes)
{
	AdName name = code_name(code);
	bool plain = name.id != NOT_IN_DICTIONARY ? printer->exact || name.id != NAME_parent
											  : name_is_plain(name.text) && !is_keyword(name.text);

	if (plain || !(printer->exact || htcondor_quotes))
		name_spell(printer->out, &name);
	else if (name.id == NOT_IN_DICTIONARY)
		print_quoted(printer, name.text, '\'');
	else
	{
		put(printer, "'");
		name_spell(printer->out, &name);
		put(printer, "'");
	}
}

static void
print_real(Printer *printer, double real)
{
	char digits[DOUBLE_SHORTEST_DECIMAL_LEN];

	if (isnan(real))
		put(printer, "real(\"NaN\")");
	else if (isinf(real))
		put(printer, real > 0 ? "real(\"INF\")" : "real(\"-INF\")");
	else if (!printer->exact && real != 0)
		appendStringInfo(printer->out, "%.15E", real);
	else
	{
		double_to_shortest_decimal_buf(real, digits);
		put(printer, digits);
		put(printer, strpbrk(digits, ".e") ? "" : ".0");
	}
}

static void
print_literal(Printer *printer, Value value)
{
	switch (value.type)
	{
		case VALUE_BOOLEAN:
			put(printer, value.integer ? "true" : "false");
			break;
		case VALUE_INTEGER:
			appendStringInfo(printer->out, INT64_FORMAT, value.integer);
			break;
		case VALUE_REAL:
			print_real(printer, value.real);
			break;
		case VALUE_STRING:
			print_quoted(printer, value_string(value), '"');
			break;
		case VALUE_ABSTIME:
		case VALUE_RELTIME:
			put(printer, value.type == VALUE_ABSTIME ? "absTime(\"" : "relTime(\"");
			time_to_text(printer->out, value, printer->exact);
			put(printer, "\")");
			break;
		default:
			put(printer, value.type == VALUE_UNDEFINED ? "undefined" : "error");
	}
}

static void
new_line(Printer *printer)
{
	/* Indentation can make text a thousand times the size of its code. No caller takes this much.
	 */
	if (printer->out->len > EVAL_MAX_STEPS * BYTES_PER_STEP)
		return;
	put(printer, "\n");
	appendStringInfoSpaces(printer->out, printer->indent);
}

static void
open_block(Printer *printer, const char *bracket, int indent)
{
	if (printer->style == PRINT_INDENTED)
	{
		printer->indent += indent;
		new_line(printer);
		printer->indent += indent;
	}
	put(printer, bracket);
}

static void
start_item(Printer *printer, bool first, const char *separator)
{
	put(printer, first ? "" : separator);
	if (first ? printer->style != PRINT_INDENTED : printer->exact || *separator == ';')
		put(printer, " ");
	if (printer->style == PRINT_INDENTED)
		new_line(printer);
}

static void
close_block(Printer *printer, const char *bracket, int indent, bool empty)
{
	if (printer->style == PRINT_INDENTED)
	{
		printer->indent -= indent;
		new_line(printer);
		printer->indent -= indent;
	}
	else
		put(printer, empty && printer->style == PRINT_HTCONDOR ? "  " : " ");
	put(printer, bracket);
}

static void
print_list(Printer *printer, Nodes elements)
{
	open_block(printer, "{", LIST_INDENT);
	foreach_node_in (element, elements)
	{
		start_item(printer, element == elements.next, ",");
		print_node(printer, element);
	}
	close_block(printer, "}", LIST_INDENT, !nodes_left(&elements));
}

/* HTCondor's order. Names of one length are in order already. */
static int
compare_by_length(const void *a, const void *b)
{
	Code first = *(const Code *) a;
	Code second = *(const Code *) b;
	int order = code_name(first).text.length - code_name(second).text.length;

	host_poll();
	return order != 0 ? order : (int) (first - second);
}

static void
print_ad(Printer *printer, Nodes body)
{
	int count = nodes_count(body) / 2;
	Code *names = palloc((count + 1) * sizeof(Code));

	for (int i = 0; i < count; i++)
	{
		names[i] = nodes_take(&body);
		nodes_take(&body);
	}
	if (!printer->exact)
		qsort(names, count, sizeof(Code), compare_by_length);

	open_block(printer, "[", AD_INDENT);
	for (int i = 0; i < count; i++)
	{
		start_item(printer, i == 0, ";");
		print_name(printer, names[i], true);
		put(printer, " = ");
		print_node(printer, code_end(names[i]));
	}
	close_block(printer, "]", AD_INDENT, count == 0);
	pfree(names);
}

static void
print_call(Printer *printer, Nodes body)
{
	print_name(printer, nodes_take(&body), false);
	put(printer, "(");
	foreach_node_in (argument, body)
	{
		if (argument != body.next)
			put(printer, printer->exact ? ", " : ",");
		print_node(printer, argument);
	}
	put(printer, ")");
}

static void
print_selection(Printer *printer, Code operand)
{
	print_node(printer, operand);
	put(printer, printer->exact && code_op(operand) == OP_INTEGER ? " ." : ".");
	print_name(printer, code_end(operand), false);
}

/* Whether a minus sign before it would be read as part of a number. */
static bool
starts_with_number(Code code)
{
	while (op_is_binary(code_op(code)) || code_op(code) == OP_SELECT)
		code = code_body(code).next;
	return code_op(code) == OP_INTEGER || code_op(code) == OP_REAL;
}

static void
print_unary(Printer *printer, Op op, Code operand)
{
	put(printer, printer->exact ? "" : " ");
	put(printer, operator_syntax[op].symbol);
	put(printer, printer->exact && op == OP_NEGATE && starts_with_number(operand) ? " " : "");
	print_node(printer, operand);
}

static const char *
infix_symbol(const Printer *printer, Op op)
{
	if (!printer->exact && (op == OP_IS || op == OP_ISNT))
		return op == OP_IS ? "is" : "isnt";
	if (!printer->exact && op == OP_LOOSE_ELVIS)
		op = OP_ELVIS;
	return operator_syntax[op].symbol;
}

static void
print_infix(Printer *printer, Op op, Nodes operands)
{
	print_node(printer, nodes_take(&operands));
	foreach_node_in (operand, operands)
	{
		put(printer, " ");
		put(printer, infix_symbol(printer, op));
		put(printer, " ");
		print_node(printer, operand);
	}
}

/* Each child, and then the text that follows it. NULL ends the texts. */
static void
print_children(Printer *printer, Nodes children, const char *const *after)
{
	for (; *after; after++)
	{
		print_node(printer, nodes_take(&children));
		put(printer, *after);
	}
}

static void
print_compound(Printer *printer, Op op, Nodes body)
{
	switch (op)
	{
		case OP_LIST:
			print_list(printer, body);
			break;
		case OP_AD:
			print_ad(printer, body);
			break;
		case OP_CALL:
			print_call(printer, body);
			break;
		case OP_SELECT:
			print_selection(printer, body.next);
			break;
		case OP_ROOT_SELECT:
			put(printer, ".");
			print_name(printer, body.next, true);
			break;
		case OP_CONDITIONAL:
			print_children(printer, body, (const char *[]){" ? ", " : ", "", NULL});
			break;
		case OP_SUBSCRIPT:
			print_children(printer, body, (const char *[]){"[", "]", NULL});
			break;
		case OP_PARENTHESES:
			put(printer, "(");
			print_children(printer, body, (const char *[]){")", NULL});
			break;
		default:
			if (op_is_unary(op))
				print_unary(printer, op, body.next);
			else
				print_infix(printer, op, body);
	}
}

static void
print_node(Printer *printer, Code code)
{
	host_poll();
	if (op_is_literal(code_op(code)))
		print_literal(printer, literal_value(code));
	else if (op_is_name(code_op(code)))
		print_name(printer, code, true);
	else
		print_compound(printer, code_op(code), code_body(code));
}

void
print_code(StringInfo out, Code code, PrintStyle style)
{
	Printer printer = {out, style, style == PRINT_EXACT || style == PRINT_OLD, 0};

	print_node(&printer, code);
	out->data[out->len] = '\0';
}

Bytes
print_anew(Code code, PrintStyle style)
{
	StringInfoData text;

	initStringInfo(&text);
	print_code(&text, code, style);
	return bytes_of(&text);
}
