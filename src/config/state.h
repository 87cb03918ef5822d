/* What a Config holds: every assignment, the first error, and the work done so far. */
#ifndef CLASSAD_CONFIG_STATE_H
#define CLASSAD_CONFIG_STATE_H

#include "config/config.h"
#include "config/words.h"

/*
 * Bytes that one Config may read, scan and copy. A line or a macro counts as STEP_COST more, so
 * this bounds both time and memory.
 */
#define WORK_LIMIT_MB 64
#define STEP_COST 64

/* In a macro's name, this and a number stand for the assignment of that number. */
#define ASSIGNMENT_MARK '\x01'

typedef struct Assignment
{
	Bytes name; /* followed by a NUL */
	Bytes text; /* unexpanded; NULL data for a fact about the host */
	Origin origin;
	int number;

	/* While it is being expanded */
	bool is_open;
	struct Assignment *outer;
	int bytes_after; /* of the text that it was put into */

	Bytes value;
	int value_as_of; /* the number of texts that had been read, or -1 */
} Assignment;

struct Macro;

/* Lets lint see what is otherwise passed over in silence, and read on after an error. */
typedef struct ConfigWatcher
{
	/* A statement has been read, up to this line. Reading goes on if this clears the error. */
	void (*on_statement)(struct ConfigWatcher *watcher, Bytes statement, int last_line);

	/* A macro of the innermost assignment, between these texts, is about to be replaced. */
	void (*on_macro)(struct ConfigWatcher *watcher, const struct Macro *macro, Bytes before,
					 Bytes after);
} ConfigWatcher;

struct Config
{
	Arena arena;
	StringInfoData prefixed; /* the daemon and a dot, and then room for a name */
	int prefix_length;

	Assignment **assignments; /* a default joins them when it is first sought */
	int count;
	Words latest; /* each name means its last assignment */
	int texts_read;

	Origin reading;
	Assignment *innermost; /* of the open ones */
	int function_depth;

	ConfigWatcher *watcher; /* usually NULL */
	int64 work;
	ConfigError error; /* has a message once there is one */
};

extern void config_assign(Config *config, Bytes name, Bytes text, Origin origin);

/* The assignment in force for this daemon, or NULL. */
extern Assignment *config_find(Config *config, Bytes name);

/* The name without this daemon's prefix. */
extern Bytes config_plain_name(const Config *config, Bytes name);

/*
 * These record an error, unless there is one, at the innermost written knob that is being expanded
 * or else at the line being read. They return false.
 */
extern bool config_fail(Config *config, const char *message);
extern bool config_fail_limit(Config *config, const char *message);
extern bool config_fail_host(Config *config, const char *message);

/* Quoted, cut short and made valid, for a message. */
extern const char *config_quote(Bytes text);

/* Accounts for work, and polls the host. False once there is an error. */
extern bool config_spend(Config *config, int64 bytes);

static inline bool
config_failed(const Config *config)
{
	return config->error.message != NULL;
}

static inline bool
assignment_is_written(const Assignment *assignment)
{
	return assignment->origin.source != NULL;
}

/* As in HTCondor, this asks about the text and not about what it expands to. */
static inline bool
assignment_is_defined(const Assignment *assignment)
{
	return assignment && (assignment->text.length > 0 || !assignment->text.data);
}

#endif
