/*
 * What the checks share. The text is read once for each daemon, since a prefix can change any
 * macro. Then each knob is expanded, which leaves a trail of the assignments that went into it. A
 * check sees only the expanded value, and the trail leads back to the line that holds the mistake.
 */
#ifndef CLASSAD_LINT_LINTER_H
#define CLASSAD_LINT_LINTER_H

#include "config/lint/attributes.h"
#include "config/lint/guess.h"
#include "config/lint/knobs.h"
#include "config/macro.h"

typedef struct Line
{
	Bytes text;
	int last;    /* the line where a statement that starts here ends */
	bool is_use; /* what it sets, a template sets */
} Line;

/* Where a finding goes. One on line 0 is about HTCondor's own text, and is dropped. */
typedef struct Place
{
	int line;
	const char *knob;
} Place;

/* A macro that expanded to nothing. */
typedef struct Gap
{
	Place place;
	Bytes name;
	bool is_operand; /* or within a string, so it was not meant to be empty */
} Gap;

typedef struct Sample
{
	Bytes *ads;
	int count;
	int64 seen;
	int64 stride;
} Sample;

/* The knob that is being checked. */
typedef struct Subject
{
	const Assignment *assignment;
	Bytes base;
	const Role *role; /* NULL if it holds no expression */
	Bytes value;
	Code code;

	Arena arena;
	const Assignment **trail;
	int trail_length;
	Gap *gaps;
	int gap_count;
	bool needs_host; /* it uses a value that only HTCondor knows */
} Subject;

struct Linter
{
	ConfigWatcher watcher; /* first, so that it leads back to the Linter */
	Arena arena;
	Environment environment;
	Findings findings;
	Words reported;
	bool gave_up;

	Line *lines; /* from 1 */
	int line_count;
	bool has_include; /* so anything may be set or used where we cannot see it */
	Words mentioned;  /* anywhere but as the name that is set */

	Words knobs;
	Words attributes;
	Words pool_attributes;
	Sample slots;
	Sample jobs;
	AdBuffer buffers[2]; /* for the two ads of a match */

	/* As the daemon at hand sees them */
	Config *config;
	Words written;
	Words advertised; /* STARTD_ATTRS and the like */
	Words from_job;   /* STARTD_JOB_ATTRS */
	Words cross_slot; /* STARTD_SLOT_ATTRS */
	Subject subject;
};

/* findings.c */
extern void lint_report(Linter *linter, Severity severity, Place place, const char *kind,
						const char *message, const char *fix);

#define lint_error(linter, ...) lint_report(linter, SEVERITY_ERROR, __VA_ARGS__)
#define lint_warning(linter, ...) lint_report(linter, SEVERITY_WARNING, __VA_ARGS__)
#define lint_note(linter, ...) lint_report(linter, SEVERITY_NOTE, __VA_ARGS__)

static inline Severity
warning_if(bool certain)
{
	return certain ? SEVERITY_WARNING : SEVERITY_NOTE;
}

/* "did you mean ...?", or NULL for no name. */
extern const char *did_you_mean(const char *name);

/* Reports the Config's error, if it has one, and clears it. */
extern void report_config_error(Linter *linter);

/* Pays for a search of the vocabulary or the like. False once the text has cost too much. */
extern bool afford_search(Linter *linter);

/* places.c */
extern Place place_of(const Linter *linter, const Assignment *assignment);

/* The line of the assignment that holds this text, blanks and case aside, or else line 0. */
extern Place place_within(Linter *linter, const Assignment *assignment, Bytes clue);

/* The same along the subject's trail. */
extern Place place_on_trail(Linter *linter, Bytes clue);

/* The same, but else the subject's own line, unless a template may be to blame. */
extern Place place_of_text(Linter *linter, Bytes clue);
extern Place place_of_code(Linter *linter, Code code);

/* source.c: the lines as they are written */
extern void source_read(Linter *linter, Bytes text);
extern void source_on_statement(ConfigWatcher *watcher, Bytes statement, int last_line);
extern void source_mention(Linter *linter, Bytes text, Bytes but);

/* The first of these characters that is in no string, or NULL. */
extern const char *find_unquoted(Bytes text, const char *characters);

/* macros.c */
extern void macros_set_stand_ins(Config *config);
extern void macros_on_macro(ConfigWatcher *watcher, const Macro *macro, Bytes before, Bytes after);
extern void check_gaps(Linter *linter, bool parses);

/* True if it finds one. */
extern bool check_malformed_macros(Linter *linter);

/* syntax.c */
extern void check_syntax(Linter *linter); /* sets subject.code if the value parses */

/* knob_names.c, lists.c and groups.c */
extern void check_knob_name(Linter *linter, const Assignment *assignment);
extern void check_list(Linter *linter, const Assignment *assignment, const Assignment *earlier);
extern void check_groups(Linter *linter);

/* Checks of subject.code, each in the file of its name */
extern void check_setting(Linter *linter);
extern void check_references(Linter *linter);
extern void check_operators(Linter *linter);
extern void check_undefined(Linter *linter);
extern void check_preemption(Linter *linter);
extern void check_on_pool(Linter *linter);

/* units.c and values.c: checks of one operation */
extern void check_units(Linter *linter, Code comparison, Code left, Code right);
extern void check_sizes(Linter *linter, Code operation, Code left, Code right);
extern void check_value(Linter *linter, Code comparison, Code attribute, Code value);
extern void check_members(Linter *linter, Code call); /* with two arguments */
extern void check_alternatives(Linter *linter, Code chain);
extern void check_bare_word(Linter *linter, Code word, bool string_expected);

#endif
