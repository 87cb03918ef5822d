/*
 * Steps over one ad, or one thing between ads, knowing only enough of each format to find its end.
 * An ad that never ends takes the rest of the text, so that its parser can say what is missing.
 */
#ifndef CLASSAD_EXTENT_H
#define CLASSAD_EXTENT_H

#include "dump/scanner.h"

extern void skip_long_ad(Scanner *scanner);
extern void skip_new_ad(Scanner *scanner);
extern void skip_json_ad(Scanner *scanner);
extern void skip_xml_ad(Scanner *scanner);

/* Stops on the line feed. */
extern void skip_line(Scanner *scanner);

/* Each of these says whether there was one to step over. */
extern bool take_comment(Scanner *scanner);
extern bool take_xml_remark(Scanner *scanner);

/* Whether a history file's banner or a title of condor_q comes next. */
extern bool sees_heading(Scanner *scanner);

/* For the start of a line. Steps over its indentation. */
extern bool sees_long_ad_end(Scanner *scanner);

#endif
