/*
 * Recursive descent, with a table for the infix operators. Each function appends one node and
 * returns its height. After an error the only token is TOKEN_FAILED, so every loop ends by itself.
 */
#include "lang/parser.h"

#include <math.h>

#include "lang/lexer.h"
#include "lang/operators.h"
#include "lang/time_text.h"

typedef struct Parser
{
	Lexer lexer;
	StringInfo out;
	int start; /* of the ad or expression, in out */
	int depth; /* of the nodes that will surround the next one */
} Parser;

static int parse_conditional(Parser *parser);

static bool
failed(const Parser *parser)
{
	return parser->lexer.token == TOKEN_FAILED;
}

static void
fail(Parser *parser, const char *message)
{
	lexer_fail(&parser->lexer, parser->lexer.start, message);
}

static void
check_limits(Parser *parser, int height)
{
	bool too_deep = parser->depth + height > CODE_MAX_HEIGHT;

	if (unlikely(too_deep || parser->out->len - parser->start > CODE_MAX_SIZE) && !failed(parser))
	{
		fail(parser, too_deep ? TOO_DEEP : TOO_LARGE);
		parser->lexer.source->error.past_limit = true;
	}
}

static bool
take(Parser *parser, int token)
{
	if (parser->lexer.token != token)
		return false;
	lexer_next(&parser->lexer);
	return true;
}

static void
expect(Parser *parser, int token, const char *message)
{
	if (!take(parser, token))
		fail(parser, message);
}

static bool
at_operator(const Parser *parser, Op op)
{
	return parser->lexer.token == TOKEN_OPERATOR && parser->lexer.op == op;
}

/* Parses a child of a node whose children so far reach this height. */
static int
parse_child(Parser *parser, int (*parse)(Parser *), int height)
{
	int child_height = 0;

	parser->depth++;
	check_limits(parser, 1);
	if (!failed(parser))
		child_height = parse(parser);
	parser->depth--;
	return Max(height, child_height);
}

static int
wrap(Parser *parser, int start, Op op, int children_height)
{
	if (failed(parser))
		return 0;
	if (op == OP_AD)
		code_wrap_ad(parser->out, start);
	else
		code_wrap(parser->out, start, op);
	check_limits(parser, children_height + 1);
	return children_height + 1;
}

static void
write_name(Parser *parser, Bytes text)
{
	AdName name = name_from_text(text);

	code_write_name(parser->out, &name);
}

static int
parse_name(Parser *parser)
{
	if (parser->lexer.token == TOKEN_NAME)
		write_name(parser, value_string(parser->lexer.value));
	expect(parser, TOKEN_NAME, "expected a name");
	return 1;
}

/* Stops on the closing bracket. */
static int
parse_attributes(Parser *parser)
{
	int start = parser->out->len;
	int height = 0;

	expect(parser, '[', "expected \"[\"");
	while (parser->lexer.token != ']' && !failed(parser))
	{
		while (take(parser, ';'))
			;
		if (parser->lexer.token != TOKEN_NAME || parser->lexer.value.length == 0)
			fail(parser, "expected an attribute name");
		parse_name(parser);
		expect(parser, '=', "expected \"=\"");
		height = parse_child(parser, parse_conditional, height);
		if (parser->lexer.token != ']')
			expect(parser, ';', "expected an operator, \";\" or \"]\"");
		while (take(parser, ';'))
			;
	}
	return wrap(parser, start, OP_AD, height);
}

static int
parse_list(Parser *parser)
{
	int start = parser->out->len;
	int height = 0;

	for (bool more = parser->lexer.token != '}'; more; more = take(parser, ','))
		height = parse_child(parser, parse_conditional, height);
	expect(parser, '}', "expected an operator, \",\" or \"}\"");
	return wrap(parser, start, OP_LIST, height);
}

/* Times, infinities and NaN are literals that look like calls. Undefined for any other call. */
static Value
literal_call(Parser *parser, Nodes body)
{
	AdName name = code_name(nodes_take(&body));
	Bytes text;

	if (!nodes_left(&body) || code_op(body.next) != OP_STRING || code_end(body.next) != body.end)
		return UNDEFINED_VALUE;
	text = value_string(literal_value(body.next));
	if (name.id == NAME_absTime)
		return abstime_from_text(text, parser->lexer.source->zone);
	if (name.id == NAME_relTime)
		return reltime_from_text(text);
	if (name.id != NAME_real || name.flips != 0)
		return UNDEFINED_VALUE;
	if (bytes_equal(text, BYTES("INF")) || bytes_equal(text, BYTES("-INF")))
		return real_value(text.data[0] == '-' ? -HUGE_VAL : HUGE_VAL);
	return bytes_equal(text, BYTES("NaN")) ? real_value(NAN) : UNDEFINED_VALUE;
}

static int
parse_name_or_call(Parser *parser)
{
	StringInfo out = parser->out;
	const char *name_at = parser->lexer.start;
	int start = out->len;
	int height = parse_name(parser);
	Value literal;

	if (!take(parser, '('))
		return height;
	for (bool more = parser->lexer.token != ')'; more;
		 more = take(parser, ',') || take(parser, ';'))
		height = parse_child(parser, parse_conditional, height);
	expect(parser, ')', "expected an operator, \",\" or \")\"");
	if (failed(parser))
		return 0;

	literal = literal_call(parser, (Nodes){code_at(out, start), code_at(out, out->len)});
	if (literal.type == VALUE_UNDEFINED)
		return wrap(parser, start, OP_CALL, height);
	if (literal.type == VALUE_ERROR)
		lexer_fail(&parser->lexer, name_at,
				   "expected a time such as absTime(\"2024-12-31T23:59:59Z\") or "
				   "relTime(\"1+02:30:00\")");
	out->len = start;
	code_write_value(out, literal);
	return 1;
}

static int
parse_primary(Parser *parser)
{
	int start = parser->out->len;
	int height = 1;

	switch (parser->lexer.token)
	{
		case TOKEN_LITERAL:
			code_write_value(parser->out, parser->lexer.value);
			check_limits(parser, height);
			lexer_next(&parser->lexer);
			return height;
		case TOKEN_NAME:
			return parse_name_or_call(parser);
		case '.':
			lexer_next(&parser->lexer);
			return wrap(parser, start, OP_ROOT_SELECT, parse_name(parser));
		case '(':
			lexer_next(&parser->lexer);
			height = parse_child(parser, parse_conditional, 0);
			expect(parser, ')', "expected an operator or \")\"");
			return wrap(parser, start, OP_PARENTHESES, height);
		case '{':
			lexer_next(&parser->lexer);
			return parse_list(parser);
		case '[':
			height = parse_attributes(parser);
			lexer_next(&parser->lexer);
			return height;
		default:
			fail(parser, "expected an expression");
			return 0;
	}
}

static int
parse_postfix(Parser *parser)
{
	int start = parser->out->len;
	int height;

	lexer_join_sign(&parser->lexer);
	height = parse_primary(parser);
	for (;;)
	{
		if (take(parser, '.'))
		{
			parse_name(parser);
			height = wrap(parser, start, OP_SELECT, height);
		}
		else if (take(parser, '['))
		{
			height = parse_child(parser, parse_conditional, height);
			expect(parser, ']', "expected an operator or \"]\"");
			height = wrap(parser, start, OP_SUBSCRIPT, height);
		}
		else if (at_operator(parser, OP_ELVIS))
		{
			lexer_next(&parser->lexer);
			height = wrap(parser, start, OP_ELVIS, parse_child(parser, parse_postfix, height));
		}
		else
			return height;
	}
}

/* Makes "- 1" the literal -1, since HTCondor prints the two alike but for a space before them. */
static bool
negate_number(Parser *parser, int start)
{
	Code operand = code_at(parser->out, start);
	Value number;

	if (failed(parser) || (code_op(operand) != OP_INTEGER && code_op(operand) != OP_REAL))
		return false;
	number = literal_value(operand);
	if (value_number(number) <= 0 || !isfinite(value_number(number)))
		return false;
	parser->out->len = start;
	code_write_value(parser->out, apply_unary(OP_NEGATE, number));
	return true;
}

static int
parse_unary(Parser *parser)
{
	int start = parser->out->len;
	int height;
	Op op;

	lexer_join_sign(&parser->lexer);
	if (parser->lexer.token != TOKEN_OPERATOR)
		return parse_postfix(parser);
	op = parser->lexer.op;
	op = op == OP_ADD ? OP_PLUS : op == OP_SUBTRACT ? OP_NEGATE : op;
	if (!op_is_unary(op))
		return parse_postfix(parser);
	lexer_next(&parser->lexer);
	height = parse_child(parser, parse_unary, 0);
	return op == OP_NEGATE && negate_number(parser, start) ? 1 : wrap(parser, start, op, height);
}

static int
parse_infix(Parser *parser, int lowest_precedence)
{
	int start = parser->out->len;
	int height = parse_unary(parser);

	while (parser->lexer.token == TOKEN_OPERATOR &&
		   operator_syntax[parser->lexer.op].precedence >= lowest_precedence)
	{
		Op op = parser->lexer.op;

		parser->depth++;
		while (at_operator(parser, op))
		{
			int operand_height;

			check_limits(parser, 1);
			lexer_next(&parser->lexer);
			operand_height = parse_infix(parser, operator_syntax[op].precedence + 1);
			height = Max(height, operand_height);
		}
		parser->depth--;
		height = wrap(parser, start, op, height);
	}
	return height;
}

static int
parse_conditional(Parser *parser)
{
	int start = parser->out->len;
	int height = parse_infix(parser, 1);
	Op op = OP_LOOSE_ELVIS;

	if (!take(parser, '?'))
		return height;
	if (!take(parser, ':'))
	{
		op = OP_CONDITIONAL;
		height = parse_child(parser, parse_conditional, height);
		expect(parser, ':', "expected an operator or \":\"");
	}
	return wrap(parser, start, op, parse_child(parser, parse_conditional, height));
}

static Parser
parser_for(Source *source, StringInfo out)
{
	return (Parser){.lexer = {.source = source}, .out = out, .start = out->len};
}

static bool
finish(Parser *parser, int last_token, const char *message)
{
	check_limits(parser, 0);
	if (parser->lexer.token != last_token)
		fail(parser, message);
	lexer_free(&parser->lexer);
	return !failed(parser);
}

static bool
parse_to_end(Parser *parser)
{
	lexer_next(&parser->lexer);
	parse_conditional(parser);
	return finish(parser, TOKEN_END, "expected an operator or the end of the expression");
}

bool
parse_expression(Source *source, StringInfo out)
{
	return parse_nested_expression(source, 0, out);
}

bool
parse_nested_expression(Source *source, int depth, StringInfo out)
{
	Parser parser = parser_for(source, out);

	parser.depth = depth;
	return parse_to_end(&parser);
}

bool
parse_old_expression(Source *source, StringInfo out)
{
	Parser parser = parser_for(source, out);

	parser.lexer.old_syntax = true;
	return parse_to_end(&parser);
}

bool
parse_ad(Source *source, StringInfo out)
{
	Parser parser = parser_for(source, out);

	lexer_next(&parser.lexer);
	parse_attributes(&parser);
	return finish(&parser, ']', "expected \"]\"");
}

bool
parse_long_attribute(Source *source, StringInfo out)
{
	Parser parser = parser_for(source, out);

	parser.lexer.old_syntax = true;
	parser.lexer.long_form = true;
	parser.start = 0;
	write_name(&parser, lexer_take_long_name(&parser.lexer));
	lexer_next(&parser.lexer);

	/* Most lines hold just a literal, and need not go down through every rule. */
	if (parser.lexer.token == TOKEN_LITERAL && source->at < source->end && *source->at == '\n')
		parse_primary(&parser);
	else
		parse_child(&parser, parse_conditional, 0);
	take(&parser, ';');
	return finish(&parser, TOKEN_END, "expected an operator or the end of the line");
}
