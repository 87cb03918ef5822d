#include "config/lint/shape.h"

#include "lang/printer.h"

#define MAX_CODE_TEXT 80

/* NOT_IN_DICTIONARY unless the code is a name for one of the two ads. */
static NameId
scope_named(Code code)
{
	NameId id = op_is_name(code_op(code)) ? code_name(code).id : NOT_IN_DICTIONARY;

	if (id == NAME_MY || id == NAME_self)
		return NAME_MY;
	return id == NAME_TARGET || id == NAME_other ? NAME_TARGET : NOT_IN_DICTIONARY;
}

static bool
is_reference(Code code)
{
	return op_is_name(code_op(code)) ||
		   (code_op(code) == OP_SELECT && scope_named(left_of(code)) != NOT_IN_DICTIONARY);
}

Reference
reference_of(const Linter *linter, Code code)
{
	Reference reference = {BYTES(""), NOT_IN_DICTIONARY, NULL};

	code = code_without_parentheses(code);
	if (!is_reference(code))
		return reference;
	if (code_op(code) == OP_SELECT)
	{
		reference.scope = scope_named(left_of(code));
		code = right_of(code);
	}
	reference.name = code_name(code).text;
	reference.facts = words_meaning(&linter->attributes, reference.name);
	return reference;
}

Nodes
operands_of(Code code)
{
	Nodes body = code_body(code);
	Op op = code_op(code);

	if (!op_is_compound(op) || op == OP_AD || op == OP_ROOT_SELECT || is_reference(code))
		body.next = body.end;
	else if (op == OP_CALL)
		nodes_take(&body);
	else if (op == OP_SELECT)
		body.end = code_end(body.next);
	return body;
}

Code
first_reference(Code code)
{
	Code found = is_reference(code) ? code : NULL;

	for (Nodes operands = operands_of(code); !found && nodes_left(&operands);)
		found = first_reference(nodes_take(&operands));
	return found;
}

bool
code_mentions(Code code, const char *patterns)
{
	host_poll();
	if (op_is_name(code_op(code)))
		return word_is_among(code_name(code).text, patterns);
	if (op_is_compound(code_op(code)))
		foreach_node_in (child, code_body(code))
			if (code_mentions(child, patterns))
				return true;
	return false;
}

/* MACHINE_RESOURCE_Licences gives Licences, RequestLicences and others. */
static bool
is_of_custom_resource(const Linter *linter, Bytes name)
{
	static const char *const prefixes[] = {"Request", "TotalSlot", "Total", "Assigned", "Detected"};

	for (size_t i = 0; i < lengthof(prefixes) && !word_take_prefix(&name, prefixes[i]); i++)
		;
	return words_have(&linter->written,
					  bytes_of_string(psprintf("MACHINE_RESOURCE_%s", word_string(name))));
}

bool
attribute_is_known(const Linter *linter, Bytes name)
{
	return words_have(&linter->attributes, name) || name_from_text(name).id != NOT_IN_DICTIONARY ||
		   words_have(&linter->advertised, name) || words_have(&linter->from_job, name) ||
		   words_have(&linter->pool_attributes, name) || is_of_custom_resource(linter, name) ||
		   word_is_among(name, "MachineAttr* Child* GPUs_* CUDA* has_* MATCH_* *_RAW");
}

static Sort
sort_of_call(Code call)
{
	Bytes name = code_name(left_of(call)).text;

	if (word_is_among(name, "strcat substr toLower toUpper string join formatTime"))
		return SORT_STRING;
	if (word_is_among(name, "isUndefined isError isString regexp member stringList*Member"))
		return SORT_BOOLEAN;
	if (word_is_among(name, "size int real floor ceiling round countMatches stringListSize"))
		return SORT_NUMBER;
	return text_is(name, "time") ? SORT_DATE : SORT_UNKNOWN;
}

Sort
sort_of(const Linter *linter, Code code)
{
	Reference reference = reference_of(linter, code);
	Op op = code_op(code = code_without_parentheses(code));

	if (reference.facts && !words_have(&linter->advertised, reference.name))
		return reference.facts->sort;
	if (op == OP_STRING)
		return SORT_STRING;
	if (op == OP_TRUE || op == OP_FALSE || op_compares(op) || op_is_logical(op))
		return SORT_BOOLEAN;
	if (op == OP_INTEGER || op == OP_REAL || op == OP_NEGATE || op_is_arithmetic(op))
		return SORT_NUMBER;
	if (op == OP_ELVIS)
		return sort_of(linter, left_of(code));
	return op == OP_CALL ? sort_of_call(code) : SORT_UNKNOWN;
}

double
constant_of(Code code)
{
	Op op = code_op(code = code_without_parentheses(code));
	Nodes operands = code_body(code);
	double result;

	if (op == OP_INTEGER || op == OP_REAL)
		return value_number(literal_value(code));
	if (op == OP_NEGATE)
		return -constant_of(left_of(code));
	if (op < OP_ADD || op > OP_DIVIDE)
		return NAN;
	for (result = constant_of(nodes_take(&operands)); nodes_left(&operands);)
	{
		double operand = constant_of(nodes_take(&operands));

		if (op == OP_ADD || op == OP_SUBTRACT)
			result += op == OP_ADD ? operand : -operand;
		else
			result = op == OP_MULTIPLY ? result * operand : result / operand;
	}
	return result;
}

void
each_node(Linter *linter, Code code, void (*visit)(Linter *linter, Code node))
{
	if (!config_spend(linter->config, STEP_COST))
		return;
	visit(linter, code);
	foreach_node_in (operand, operands_of(code))
		each_node(linter, operand, visit);
}

Bytes
code_printed(Code code)
{
	return print_anew(code, PRINT_OLD);
}

const char *
code_text(Code code)
{
	Bytes text = code_printed(code);

	if (text.length <= MAX_CODE_TEXT)
		return word_string(text);
	text.length = host_valid_prefix((Bytes){text.data, MAX_CODE_TEXT});
	return psprintf("%s...", word_string(text));
}
