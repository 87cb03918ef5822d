#include "config/constant.h"

#include "lang/eval.h"
#include "lang/parser.h"

static bool
reads_clock_or_chance(Code code)
{
	Nodes body = code_body(code);

	if (op_is_name(code_op(code)))
		return code_name(code).id == NAME_CurrentTime;
	if (!op_is_compound(code_op(code)))
		return false;
	if (code_op(code) == OP_CALL &&
		(code_name(body.next).id == NAME_time || code_name(body.next).id == NAME_random))
		return true;
	foreach_node_in (child, body)
		if (reads_clock_or_chance(child))
			return true;
	return false;
}

static void
evaluate_alone(Config *config, Code code, StringInfo result)
{
	static const uint8 empty_ad[] = {OP_AD, 0};
	Scope scope = {.code = empty_ad};
	Eval eval = {.environment.repeatable = true};

	if (reads_clock_or_chance(code))
		config_fail_host(config, "time() and random() have no value in a configuration");
	else
		code_write_value(result, eval_expression(&eval, &scope, code));
	config_spend(config, eval.steps * BYTES_PER_STEP);
	arena_free(&eval.arena);
}

bool
constant_evaluate(Config *config, Bytes text, StringInfo result)
{
	Source source = source_of(text, NULL);
	StringInfoData code;
	bool parsed;

	initStringInfo(&code);
	parsed = parse_old_expression(&source, &code);
	if (parsed)
		evaluate_alone(config, code_at(&code, 0), result);
	pfree(code.data);
	return parsed && !config_failed(config);
}

Value
constant_plain_number(Bytes text)
{
	char digits[64];
	char *end;
	Value number;

	text = text_trim(text);
	if (text.length == 0 || text.length >= (int) sizeof(digits))
		return UNDEFINED_VALUE;
	memcpy(digits, text.data, text.length);
	digits[text.length] = '\0';
	number = integer_value(strtoll(digits, &end, 10));
	if (*end != '\0')
		number = real_value(strtod(digits, &end));
	return *end == '\0' && isfinite(value_number(number)) ? number : UNDEFINED_VALUE;
}

Value
constant_number(Config *config, Bytes text)
{
	Value number = constant_plain_number(text);
	StringInfoData result;

	if (value_is_number(number))
		return number;
	initStringInfo(&result);
	if (constant_evaluate(config, text, &result))
		number = literal_value(code_at(&result, 0));
	pfree(result.data);
	return value_is_number(number) && isfinite(value_number(number)) ? number : UNDEFINED_VALUE;
}
