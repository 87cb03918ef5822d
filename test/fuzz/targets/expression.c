/* An expression in new syntax, such as an ad. */
#include "../fuzz.h"

void
fuzz(Bytes input)
{
	Code code = parsed(parse_expression, input);

	if (code)
		check_round_trips(code);
}
