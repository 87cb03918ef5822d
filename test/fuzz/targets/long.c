/* An ad in the long form. */
#include "../fuzz.h"

#include "dump/long.h"

void
fuzz(Bytes input)
{
	Code code = parsed(parse_long_ad, input);

	if (code)
		check_round_trips(code);
}
