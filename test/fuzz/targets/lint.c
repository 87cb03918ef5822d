/* A condor_config text, put through every check of lint. */
#include "../fuzz.h"

#include "config/lint/lint.h"

void
fuzz(Bytes input)
{
	Findings findings = lint_text(lint_create((Environment){.repeatable = true}), input);

	for (int i = 0; i < findings.count; i++)
		assert(findings.items[i].line >= 1 && findings.items[i].line <= input.length);
}
