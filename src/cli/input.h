/* The files on the command line. The path "-" is standard input. These exit if they cannot read. */
#ifndef CLASSAD_INPUT_H
#define CLASSAD_INPUT_H

#include "postgres_fe.h"

#include "lib/stringinfo.h"

typedef struct Input
{
	char *name; /* fit to be printed */
	FILE *stream;
} Input;

extern Input open_input(const char *path);

/* Appends up to this many bytes, and fewer only at the end of the file. */
extern void read_input(Input input, StringInfo buffer, int length);

/* The name stays. */
extern void close_input(Input input);

/* For a zero byte on this line. */
extern void exit_for_lack_of_text(Input input, int64 line) __attribute__((noreturn));

/* Reads and closes a condor_config file. The text is valid UTF-8, and each line ends in LF. */
extern char *read_policy(Input input);

#endif
