/* Comparisons with a value that the attribute never has. */
#include "config/lint/shape.h"

/* Whether it looks more like a value than a name: "physics", "Physics" or "LINUX". */
static bool
is_plain_word(Bytes word, bool may_have_capitals)
{
	int capitals = 0;
	int small = 0;

	for (int i = 0; i < word.length; i++)
	{
		capitals += fold_case(word.data[i]) != (uint8) word.data[i];
		small += word.data[i] >= 'a' && word.data[i] <= 'z';
	}
	return capitals == 0 || (may_have_capitals && (capitals == 1 || small == 0));
}

static void
report_unquoted(Linter *linter, Code word)
{
	lint_warning(linter, place_of_code(linter, word), "unquoted-string",
				 psprintf("%s is read as the name of an attribute", code_text(word)),
				 psprintf("write \"%s\"", code_text(word)));
}

/* "is null" is a common way to write "is undefined", and works, since no ad has "null". */
void
check_bare_word(Linter *linter, Code word, bool string_expected)
{
	Bytes name = op_is_name(code_op(word)) ? code_name(word).text : BYTES("");

	if (name.length > 0 && is_plain_word(name, string_expected) &&
		!attribute_is_known(linter, name) && !words_have(&linter->written, name) &&
		!word_is_among(name, "slot#_* null"))
		report_unquoted(linter, word);
}

/* Only these have no values but those that we know. */
static void
check_unknown_string(Linter *linter, Code comparison, Bytes name, Bytes string)
{
	const char *other = text_is(name, "State") ? "Activity" : "State";
	const char *values = attribute_values(name);

	if (!word_is_among(name, "State Activity SlotType"))
		return;
	if (word_is_among(string, attribute_values(bytes_of_string(other))))
		lint_warning(linter, place_of_code(linter, comparison), "state-activity-swapped",
					 psprintf("%s is a value of %s, never of %s", config_quote(string), other,
							  word_string(name)),
					 psprintf("test %s", other));
	else
		lint_warning(linter, place_of_code(linter, comparison), "unknown-value",
					 psprintf("%s is never %s", word_string(name), config_quote(string)),
					 psprintf("use one of: %s", values));
}

static void
check_string(Linter *linter, Code comparison, Bytes name, Bytes string)
{
	const char *values = attribute_values(name);
	Bytes value = values ? word_find(string, values) : BYTES("");

	if (values && value.length == 0)
		check_unknown_string(linter, comparison, name, string);
	else if (values && op_is_identity(code_op(comparison)) && !bytes_equal(value, string))
		lint_warning(linter, place_of_code(linter, comparison), "case-sensitive-compare",
					 psprintf("=?= and =!= compare case too, and %s is never %s", word_string(name),
							  config_quote(string)),
					 psprintf("write %s", config_quote(value)));
}

static void
check_number(Linter *linter, Code comparison, Bytes name, double number)
{
	const char *digits = psprintf("%g", number);
	Purpose purpose = linter->subject.role->purpose;
	Op op = code_op(comparison);

	/* Rules that stop jobs often still exempt a universe that is gone, which does no harm. */
	bool exempts = (purpose == PURPOSE_TRIGGER || purpose == PURPOSE_OTHER) &&
				   (op == OP_NOT_EQUAL || op == OP_ISNT);

	if (text_is(name, "JobUniverse") &&
		!word_is_among(bytes_of_string(digits), "5 7 9 10 11 12 13"))
		lint_report(linter, warning_if(!exempts), place_of_code(linter, comparison),
					"universe-test",
					psprintf("no job has the universe %s, so %s is the same for all", digits,
							 code_text(comparison)),
					"vanilla is 5, as are docker and container jobs, and parallel is 11");
	else if (text_is(name, "JobStatus") && (number < 1 || number > 7))
		lint_warning(linter, place_of_code(linter, comparison), "unknown-value",
					 psprintf("JobStatus is never %s", digits), "idle is 1, running 2 and held 5");
}

void
check_value(Linter *linter, Code comparison, Code attribute, Code value)
{
	Reference reference = reference_of(linter, attribute);
	Bytes name = reference.name;
	const char *values;

	if (name.length == 0 || op_orders(code_op(comparison)))
		return;
	if (!word_take_prefix(&name, "slot#_#_"))
		word_take_prefix(&name, "slot#_");
	values = attribute_values(name);
	value = code_without_parentheses(value);
	if (code_op(value) == OP_STRING)
		check_string(linter, comparison, name, value_string(literal_value(value)));
	else if (!isnan(constant_of(value)))
		check_number(linter, comparison, name, constant_of(value));
	else if (values && op_is_name(code_op(value)) && word_is_among(code_name(value).text, values))
		report_unquoted(linter, value);
	else if (value == right_of(comparison) || reference.facts)
		check_bare_word(linter, value, sort_of(linter, attribute) == SORT_STRING);
}

void
check_members(Linter *linter, Code call)
{
	Nodes arguments = operands_of(call);
	Bytes name = reference_of(linter, nodes_take(&arguments)).name;
	Code list = nodes_take(&arguments);

	if (code_op(list) == OP_LIST)
	{
		foreach_node_in (element, code_body(list))
			if (code_op(element) == OP_STRING)
				check_string(linter, call, name, value_string(literal_value(element)));
	}
	else if (code_op(list) == OP_STRING)
		for (Bytes items = value_string(literal_value(list)), item;
			 (item = config_take_item(&items)).length > 0 && afford_search(linter);)
			check_string(linter, call, name, item);
}

/* The operand as "attribute == literal" in an "&&", or with "!=" in an "||". Otherwise NULL. */
static Code
exclusive_test(Linter *linter, Op chain, Code operand)
{
	Op op = code_op(operand = code_without_parentheses(operand));
	bool excludes =
		chain == OP_AND ? op == OP_EQUAL || op == OP_IS : op == OP_NOT_EQUAL || op == OP_ISNT;

	if (!excludes || reference_of(linter, left_of(operand)).name.length == 0)
		return NULL;
	op = code_op(right_of(operand));
	return op == OP_INTEGER || op == OP_STRING ? operand : NULL;
}

void
check_alternatives(Linter *linter, Code chain)
{
	Op op = code_op(chain);
	Words tested = {0};

	foreach_node_in (operand, code_body(chain))
	{
		Code test = exclusive_test(linter, op, operand);
		Code earlier = test ? words_meaning(&tested, code_bytes(left_of(test))) : NULL;

		if (earlier && bytes_equal(code_bytes(left_of(earlier)), code_bytes(left_of(test))) &&
			pg_strcasecmp(code_text(right_of(earlier)), code_text(right_of(test))) != 0)
			lint_warning(linter, place_of_code(linter, test),
						 code_mentions(test, "JobUniverse") ? "universe-test" : "constant-test",
						 psprintf("%s %s %s is never %s", code_text(earlier),
								  op == OP_AND ? "&&" : "||", code_text(test),
								  op == OP_AND ? "true" : "false"),
						 op == OP_AND ? "join them with ||" : "join them with &&");
		else if (test)
			words_define(&tested, code_bytes(left_of(test)), test);
	}
	words_clear(&tested);
}
