/*
 * Reads condor_config text, and gives the knobs as one daemon sees them.
 *
 * A Config keeps its first error. After one, reading does nothing and every knob is empty, so a
 * caller may look up all that it needs and then ask config_error() once.
 */
#ifndef CLASSAD_CONFIG_H
#define CLASSAD_CONFIG_H

#include "lang/code.h"

typedef struct Config Config;

/* Where a knob was set. What a template sets has the line of its "use". */
typedef struct Origin
{
	const char *source; /* as given to config_read(); NULL for a default */
	int line;
} Origin;

typedef struct ConfigError
{
	Origin origin;
	const char *knob; /* NULL if the line sets none */
	const char *message;
	bool past_limit; /* the text may be well formed, but is too large or too deep */
	bool needs_host; /* the value is well formed, but only a host could tell it */
} ConfigError;

typedef struct Knob
{
	Bytes value;  /* expanded and trimmed; empty if it was never set, or set to nothing */
	bool written; /* in a text or a template, if only to nothing */
	Origin origin;
} Knob;

/* The daemon, such as "NEGOTIATOR", is the prefix that wins over plain names. It may be NULL. */
extern Config *config_create(const char *daemon);

/* Replaces or adds a default. Call it before reading. The strings must outlive the Config. */
extern void config_set_default(Config *config, const char *name, const char *value);

/*
 * Reads a text over those read so far. "source" is what errors call it, such as "configuration".
 * Both must outlive the Config. Values are expanded, and found faulty, only when they are looked
 * up.
 */
extern bool config_read(Config *config, const char *source, Bytes text);

/* NULL if all is well. */
extern const ConfigError *config_error(const Config *config);

/* After a lookup has failed, lets other knobs be looked up. */
extern void config_clear_error(Config *config);

/* Records the caller's own objection to a knob's value, with the line that set it. */
extern void config_reject(Config *config, const char *name, const char *message);

extern Knob config_knob(Config *config, const char *name);

/* NULL if the knob is empty. */
extern Code config_expression(Config *config, const char *name);

/* As in HTCondor, these may be expressions that need no ad. An empty knob gives the fallback. */
extern bool config_boolean(Config *config, const char *name, bool fallback);
extern double config_number(Config *config, const char *name, double fallback);

/* The next item of a list such as GROUP_NAMES, split at commas and blanks. Empty at its end. */
extern Bytes config_take_item(Bytes *list);

/*
 * The next written knob, or NULL, in the order of last assignment. "position" starts at 0. A knob
 * with this daemon's prefix comes without it, and only once.
 */
extern const char *config_next_written(Config *config, int *position);

/* The same, with the knobs that have only a default. */
extern const char *config_next_knob(Config *config, int *position);

#endif
