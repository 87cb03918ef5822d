/* Prints a query's rows. Whatever they hold, no control code comes out. */
#ifndef CLASSAD_CLI_ROWS_H
#define CLASSAD_CLI_ROWS_H

#include "postgres_fe.h"

#include "libpq-fe.h"

/*
 * For people. A column whose name ends in "_fraction" is drawn as a bar, and one that ends in
 * "_seconds" as a duration. Numbers get at most one decimal, and a column of NULLs is left out.
 */
extern void print_table(const PGresult *rows);

/* An array with an object for each row. Numbers, booleans and JSON keep their types. */
extern void print_json_rows(const PGresult *rows);

#endif
