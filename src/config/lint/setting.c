/* Knobs that hold a plain number or boolean. */
#include "config/constant.h"
#include "config/lint/linter.h"

void
check_setting(Linter *linter)
{
	const Subject *subject = &linter->subject;
	Value number = constant_number(linter->config, subject->value);
	Place place = place_of(linter, subject->assignment);

	if (!value_is_number(number) && !config_failed(linter->config))
		lint_error(linter, place, "type-mismatch",
				   psprintf("%s takes a number or a boolean, not %s", word_string(subject->base),
							config_quote(subject->value)),
				   "write a number, true or false, without quotes or a unit");
	else if (word_is_among(subject->base, "GROUP_QUOTA_DYNAMIC_*") && value_number(number) > 1)
		lint_warning(linter, place, "units", "a dynamic quota is a fraction, from 0 to 1",
					 "write 0.25 for 25%, or use GROUP_QUOTA_ for a number of cores");
}
