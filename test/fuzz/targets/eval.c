/* Two ads and an expression, one after another in new syntax. */
#include "../fuzz.h"

#include "lang/eval.h"

static Ad *
take_ad(Source *source)
{
	StringInfo code = makeStringInfo();

	return parse_ad(source, code) ? stored(code_at(code, 0)) : NULL;
}

static void
check_value(Value value)
{
	StringInfo code = makeStringInfo();

	code_write_value(code, value);
	if (code_within_limits(code_at(code, 0)))
		check_round_trips(code_at(code, 0));
}

void
fuzz(Bytes input)
{
	Source source = source_of(input, NULL);
	Ad *my = take_ad(&source);
	Ad *target = my ? take_ad(&source) : NULL;
	Code expression =
		target ? parsed(parse_expression, bytes_between(source.at, source.end)) : NULL;
	Eval eval = {.environment.now = 1700000000};
	Scope pair[2];

	if (!expression)
		return;
	scope_pair(pair, my, NULL);
	check_value(eval_expression(&eval, pair, expression));
	scope_pair(pair, my, target);
	check_value(eval_expression(&eval, pair, expression));
	eval_match(&eval, pair);
}
