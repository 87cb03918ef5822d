/* What a person sees. */
#ifndef CLASSAD_TERMINAL_H
#define CLASSAD_TERMINAL_H

#include "postgres_fe.h"

extern bool is_control(uint32 character);

/* The text with control codes, and bytes that are not UTF-8, in octal. Good until the next call. */
extern const char *printable(const char *text);

/* A line on standard error, if that is a terminal, which the next one or any message replaces. */
extern void show_progress(const char *format, ...) pg_attribute_printf(1, 2);
extern void clear_progress(void);

/* On a clock that never goes back. */
extern double seconds_now(void);

#endif
