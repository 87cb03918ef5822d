#include "config/condition.h"

#include "config/constant.h"
#include "config/defaults.h"
#include "config/expand.h"
#include "config/templates.h"

/* Undefined unless it is a number or a word for true or false. */
static Truth
literal_truth(Bytes text)
{
	if (text_is(text, "true") || text_is(text, "yes") || text_is(text, "t"))
		return TRUTH_TRUE;
	if (text_is(text, "false") || text_is(text, "no") || text_is(text, "f"))
		return TRUTH_FALSE;
	return value_truth(constant_plain_number(text));
}

static bool
is_template_defined(Bytes text)
{
	Bytes category = text_take_field(&text, ':');

	text = text_trim(text);
	return text.length == 0 ? template_category_exists(category) : !!template_find(category, text);
}

static bool
is_defined(Config *config, Bytes text)
{
	Bytes rest = text;
	const Assignment *assignment;

	if (text_is(text_take_while(&rest, is_knob_name_part), "use") && rest.length > 0)
		return is_template_defined(rest);
	if ((assignment = config_find(config, text)))
		return assignment_is_defined(assignment);
	if (literal_truth(text) != TRUTH_UNDEFINED)
		return true;
	if (rest.length > 0)
		config_fail(config,
					psprintf("expected one name after \"defined\", not %s", config_quote(text)));
	return false;
}

/* How ours compares with the version, which need not have its third number. */
static int
compare_version(Config *config, Bytes version)
{
	static const int ours[] = {HTCONDOR_MAJOR, HTCONDOR_MINOR, HTCONDOR_PATCH};
	Bytes rest = version;
	size_t count = 0;
	int order = 0;

	if (!text_take_char(&rest, 'v'))
		text_take_char(&rest, 'V');
	do
	{
		int number = text_take_number(&rest);

		order = order != 0 ? order : ours[count] - number;
	} while (++count < lengthof(ours) && text_take_char(&rest, '.'));
	if (count < 2 || rest.length > 0)
		config_fail(config, psprintf("expected a version such as 24.0 or 24.0.1, not %s",
									 config_quote(version)));
	return order;
}

static bool
version_holds(Config *config, Bytes text)
{
	bool negated = text_take_char(&text, '!');
	bool less = text_take_char(&text, '<');
	bool greater = !less && text_take_char(&text, '>');
	bool equal = text_take_char(&text, '=') || !(less || greater);
	int order;

	text_take_char(&text, '=');
	order = compare_version(config, text_trim(text));
	return negated != (order < 0 ? less : order > 0 ? greater : equal);
}

static bool
test(Config *config, Bytes text)
{
	Bytes rest = text;
	Bytes word = text_take_while(&rest, is_knob_name_part);
	Truth truth = text.length == 0 ? TRUTH_FALSE : literal_truth(text);

	if (text_is(word, "defined"))
		return is_defined(config, text_trim(rest));
	if (text_is(word, "version"))
		return version_holds(config, text_trim(rest));
	if (truth == TRUTH_UNDEFINED)
		config_fail(config, psprintf("expected a boolean, a number, \"defined NAME\" or \"version "
									 ">= X.Y\" as the condition, not %s",
									 config_quote(text)));
	return truth == TRUTH_TRUE;
}

bool
condition_holds(Config *config, Bytes condition)
{
	Bytes text = text_trim(expand_text(config, condition));
	bool negated = text_take_char(&text, '!');

	if (condition.length == 0)
		return config_fail(config, "expected a condition");
	return negated != test(config, text_trim(text));
}
