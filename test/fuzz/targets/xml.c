/* An ad in XML. */
#include "../fuzz.h"

#include "dump/xml.h"

void
fuzz(Bytes input)
{
	Code code = parsed(parse_xml_ad, input);

	if (code)
		check_round_trips(code);
}
