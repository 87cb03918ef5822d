/* A command is a file that defines one of these, and a line in the table in main.c. */
#ifndef CLASSAD_COMMAND_H
#define CLASSAD_COMMAND_H

#include "postgres_fe.h"

#include "common/logging.h"

#define PROGRAM_NAME "pg_classad"

/* Beside EXIT_SUCCESS and EXIT_FAILURE. */
#define EXIT_USAGE 2
#define EXIT_NO_CONNECTION 3

/* A list of options ends with one that has no name. */
typedef struct Option
{
	const char *name;
	const char *argument; /* as the help calls it; NULL for a flag */
	const char *help;
	const char **value; /* stays NULL unless the option is given */
	char letter;
} Option;

#define QUIET_OPTION(value)                                                                        \
	{                                                                                              \
		"quiet", NULL, "print only warnings and errors", value, 'q'                                \
	}

typedef struct Command
{
	const char *name;
	const char *operands;
	const char *help;
	const Option *options;
	void (*run)(char **operands); /* which end with NULL; it returns only on success */
} Command;

extern const Command load_command;
extern const Command sync_command;
extern const Command negotiate_command;
extern const Command status_command;
extern const Command what_if_command;
extern const Command why_command;
extern const Command lint_command;

/* Points to --help, after the caller has said what is wrong. */
extern void exit_with_usage(void) __attribute__((noreturn));

#define usage_error(...) (pg_log_error(__VA_ARGS__), exit_with_usage())

#endif
