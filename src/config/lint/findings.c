/* Keeps the findings, each once and up to a limit. */
#include "config/lint/linter.h"

#define MAX_FINDINGS 1000
#define SEARCH_COST 512

static void
keep(Linter *linter, Finding finding)
{
	arena_append(&linter->arena, linter->findings.items, linter->findings.count, finding);
}

void
lint_report(Linter *linter, Severity severity, Place place, const char *kind, const char *message,
			const char *fix)
{
	Bytes key = bytes_of_string(psprintf("%d %s", place.line, message));

	if (place.line == 0 || linter->gave_up || words_have(&linter->reported, key))
		return;
	words_add(&linter->reported, key);
	keep(linter, (Finding){place.line, place.knob, severity, kind, message, fix});
	linter->gave_up = linter->findings.count == MAX_FINDINGS;
	if (linter->gave_up)
		keep(linter, (Finding){place.line, NULL, SEVERITY_ERROR, "too-large",
							   "stopped after " CppAsString2(MAX_FINDINGS) " findings", NULL});
}

const char *
did_you_mean(const char *name)
{
	return name ? psprintf("did you mean %s?", name) : NULL;
}

void
report_config_error(Linter *linter)
{
	const ConfigError *error = config_error(linter->config);
	Place place;

	if (!error)
		return;
	place = (Place){Max(error->origin.line, 1), error->knob};
	if (error->needs_host)
		lint_note(linter, place, "not-checked", error->message, NULL);
	else
		lint_error(linter, place, error->past_limit ? "too-large" : "syntax", error->message, NULL);
	linter->gave_up |= error->past_limit;
	if (!linter->gave_up)
		config_clear_error(linter->config);
}

bool
afford_search(Linter *linter)
{
	return config_spend(linter->config, SEARCH_COST);
}
