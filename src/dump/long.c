#include "dump/long.h"

#include "dump/extent.h"
#include "dump/known_lines.h"

bool
parse_long_ad(Source *source, StringInfo out)
{
	Scanner scanner = {.at = source->at, .end = source->end};

	while (!sees_long_ad_end(&scanner))
	{
		source->at = scanner.at;
		if (*scanner.at == '#')
		{
			skip_line(&scanner);
			scanner_next(&scanner);
		}
		else if (recall_or_parse_line(source, out))
			scanner.at = source->at;
		else
			return false;
	}
	code_wrap_ad(out, 0);
	if (out->len > CODE_MAX_SIZE)
		scanner_fail(&scanner, limit_error(scanner.at, TOO_LARGE));
	source->at = scanner.at;
	source->error = scanner.error;
	return !scanner.error.message;
}
