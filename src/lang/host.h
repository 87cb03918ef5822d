/* What the language asks of the program that it runs in: the server, or a fuzzer. */
#ifndef CLASSAD_HOST_H
#define CLASSAD_HOST_H

#include <time.h>

#include "lang/base.h"

/* The host's own description of a time zone. NULL is UTC. */
typedef struct Zone Zone;

/* Every long loop calls this. It is cheap, and does not return if the user has cancelled. */
extern void host_poll(void);

/* For a loop that visits every byte, and cannot afford a call for each. */
static inline void
host_poll_at(const void *byte)
{
	if (unlikely((uintptr_t) byte % 65536 == 0))
		host_poll();
}

/* For callbacks that must return: stop the library, and then call host_poll(). */
extern bool host_interrupted(void);

/* Stored bytes are not what we wrote. Does not return. */
extern void host_corrupt_data(void);

/* Uniform in [0, 1). */
extern double host_random(void);

/* As localtime_r, with tm_gmtoff and tm_zone. False if the time is out of range. */
extern bool host_local_time(const Zone *zone, int64 seconds, struct tm *local);

/* How many of these bytes, from the first, may stand in the host's text. */
extern int host_valid_prefix(Bytes bytes);

#endif
