/* Reads the text as each daemon does, and puts every knob through the checks. */
#include "config/defaults.h"
#include "config/expand.h"
#include "config/lint/linter.h"

/* Stands in for the host's name, its cores and the like, as a number and within a string. */
#define HOST_VALUE "1"

#define MAX_TEXT_MB 8

Linter *
lint_create(Environment environment)
{
	Linter *linter = palloc0(sizeof(Linter));

	linter->watcher = (ConfigWatcher){source_on_statement, macros_on_macro};
	linter->environment = environment;
	knobs_add_fixed(&linter->knobs);
	attributes_add_known(&linter->attributes);
	return linter;
}

static void
read_as(Linter *linter, const char *daemon, Bytes text)
{
	Config *config = linter->config = config_create(daemon);

	for (int i = 0; i < default_count; i++)
		if (!defaults[i].text.data)
			config_set_default(config, defaults[i].name.data, HOST_VALUE);
	if (strcmp(daemon, "STARTD") == 0)
		macros_set_stand_ins(config);
	config->watcher = &linter->watcher;
	config_read(config, "configuration", text);
	report_config_error(linter);
}

static bool
is_in_force(Config *config, const Assignment *assignment)
{
	return assignment_is_written(assignment) && config_find(config, assignment->name) == assignment;
}

/* The set that a knob's items belong to, or NULL. */
static Words *
set_for_list(Linter *linter, Bytes base)
{
	if (word_is_among(base, "STARTD_JOB_ATTRS STARTD_JOB_EXPRS SYSTEM_STARTD_JOB_ATTRS"))
		return &linter->from_job;
	if (word_is_among(base, "STARTD_SLOT_ATTRS STARTD_SLOT_EXPRS"))
		return &linter->cross_slot;
	return word_is_among(base, "*_ATTRS *_EXPRS") ? &linter->advertised : NULL;
}

static void
collect_names(Linter *linter)
{
	Config *config = linter->config;

	words_clear(&linter->written);
	words_clear(&linter->advertised);
	words_clear(&linter->from_job);
	words_clear(&linter->cross_slot);
	words_add_list(&linter->from_job, BYTES("AccountingGroup ConcurrencyLimits GlobalJobId"));
	words_add_list(&linter->from_job, config_knob(config, "SYSTEM_STARTD_JOB_ATTRS").value);
	words_add_list(&linter->advertised, config_knob(config, "SYSTEM_STARTD_ATTRS").value);
	for (int i = 0; i < config->count && !linter->gave_up; i++)
	{
		Assignment *assignment = config->assignments[i];
		Bytes base = knob_base(assignment->name);
		Words *set = set_for_list(linter, base);

		if (linter->lines[assignment->origin.line].is_use)
			source_mention(linter, assignment->text, base);
		if (!is_in_force(config, assignment))
			continue;
		words_add(&linter->written, base);
		if (word_take_prefix(&base, "SLOT#_"))
			words_add(&linter->written, base);
		if (set)
			words_add_list(set, expand_assignment(config, assignment));
		report_config_error(linter);
	}
}

static void
check_expression(Linter *linter)
{
	if (linter->subject.role->purpose == PURPOSE_SETTING)
	{
		check_setting(linter);
		return;
	}
	check_references(linter);
	check_operators(linter);
	check_undefined(linter);
	check_preemption(linter);
	check_on_pool(linter);
}

/* What STARTD_ATTRS lists must be an expression too. */
static const Role *
role_of(Linter *linter, Bytes base)
{
	static const Role advertised = {"STARTD", PURPOSE_OTHER, SIDE_ANY, SIDE_ANY, OCCUPANCY_ANY, ""};
	const Role *role = knob_role(base);

	word_take_prefix(&base, "SLOT#_");
	return role || !words_have(&linter->advertised, base) ? role : &advertised;
}

static void
check_value_of(Linter *linter, Assignment *assignment, const char *daemon)
{
	Subject *subject = &linter->subject;
	Bytes base = knob_base(assignment->name);

	*subject = (Subject){.assignment = assignment, .base = base, .role = role_of(linter, base)};
	arena_append(&subject->arena, subject->trail, subject->trail_length, assignment);
	if (!subject->role || strcmp(subject->role->daemon, daemon) == 0)
		subject->value = text_trim(expand_assignment(linter->config, assignment));
	if (subject->value.data && !config_failed(linter->config))
		check_syntax(linter);
	if (subject->role && subject->code && !subject->needs_host)
		check_expression(linter);
	arena_free(&subject->arena);
	*subject = (Subject){0};
}

static void
check_values(Linter *linter, const char *daemon)
{
	Config *config = linter->config;
	Words earlier = {0};

	for (int i = 0; i < config->count && !linter->gave_up; i++)
	{
		Assignment *assignment = config->assignments[i];

		if (is_in_force(config, assignment))
			check_value_of(linter, assignment, daemon);
		if (assignment_is_written(assignment))
		{
			check_list(linter, assignment, words_meaning(&earlier, assignment->name));
			words_define(&earlier, assignment->name, assignment);
		}
		report_config_error(linter);
	}
	words_clear(&earlier);
}

/* This comes last, since only expansion shows what a name such as $(LIMIT_$(CLASS)) refers to. */
static void
check_names(Linter *linter)
{
	Config *config = linter->config;

	for (int i = 0; i < config->count && !linter->gave_up; i++)
	{
		const Assignment *assignment = config->assignments[i];

		if (is_in_force(config, assignment) && place_of(linter, assignment).line > 0)
			check_knob_name(linter, assignment);
		report_config_error(linter);
	}
}

static int
compare_findings(const void *a, const void *b)
{
	const Finding *left = a;
	const Finding *right = b;

	if (left->line != right->line)
		return left->line - right->line;
	if (left->severity != right->severity)
		return (int) right->severity - (int) left->severity;
	return strcmp(left->message, right->message);
}

Findings
lint_text(Linter *linter, Bytes text)
{
	static const char *const daemons[] = {"STARTD", "SCHEDD", "NEGOTIATOR"};

	if (text.length > MAX_TEXT_MB * 1024 * 1024)
	{
		lint_error(linter, (Place){1, NULL}, "too-large",
				   "the text is larger than " CppAsString2(MAX_TEXT_MB) " MB", NULL);
		return linter->findings;
	}
	source_read(linter, text);
	for (size_t i = 0; i < lengthof(daemons) && !linter->gave_up; i++)
	{
		read_as(linter, daemons[i], text);
		collect_names(linter);
		check_values(linter, daemons[i]);
	}

	/* These have the negotiator's view. */
	check_names(linter);
	check_groups(linter);
	report_config_error(linter);
	if (linter->findings.count > 1)
		qsort(linter->findings.items, linter->findings.count, sizeof(Finding), compare_findings);
	return linter->findings;
}
