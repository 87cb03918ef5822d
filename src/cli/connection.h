/* The session with the server. It speaks UTF-8, and has the extension on its search_path. */
#ifndef CLASSAD_CONNECTION_H
#define CLASSAD_CONNECTION_H

#include "cli/command.h"

#include "libpq-fe.h"

extern const Option connection_options[];

/* A command that needs only the extension clears this before it connects. */
extern bool needs_pool;

/* Says why and returns NULL if the server is out of reach. Exits if the database has no pool. */
extern PGconn *try_to_connect(void);

extern PGconn *connect_or_exit(void);

extern void report_failure(PGconn *connection, const PGresult *result);

/* Once the failure has been reported. */
extern void exit_after_failure(PGconn *connection) __attribute__((noreturn));

/* These two exit on an error. */
extern PGresult *checked(PGconn *connection, PGresult *result);
extern PGresult *query(PGconn *connection, const char *sql, int count, const char *const *values);

#endif
