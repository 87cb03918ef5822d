/*
 * What the commands that only read have in common. A report is made of sections, each the rows of
 * a query. With --json it is one object, with a key for each section and an object for each row.
 */
#ifndef CLASSAD_REPORT_H
#define CLASSAD_REPORT_H

#include "cli/connection.h"

extern const char *wants_json;

#define JSON_OPTION                                                                                \
	{                                                                                              \
		"json", NULL, "print JSON", &wants_json, 0                                                 \
	}

/* All queries on this connection see one snapshot, and can write nothing. */
extern void begin_report(PGconn *connection);

/* Closes the connection too. */
extern void end_report(PGconn *connection);

/* For people, the title (which may be NULL) and a table, or nothing if there are no rows. */
extern void print_section(const char *key, const char *title, const PGresult *rows);

/* Tells people that there is nothing under this title. */
extern void print_empty_section(const char *title);

/* Whether there is no value at all, as in snapshot_age of a pool that mirrors no other. */
extern bool is_blank(const PGresult *rows);

/* Like print_section, but people are shown only the first few rows. */
extern void print_brief_section(const char *key, const char *title, const PGresult *rows);

#endif
