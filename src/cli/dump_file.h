/* Reads a dump an ad at a time, in memory for little more than one. It exits if it cannot read. */
#ifndef CLASSAD_DUMP_FILE_H
#define CLASSAD_DUMP_FILE_H

#include "cli/input.h"
#include "dump/split.h"

typedef struct DumpFile
{
	Input input;
	bool needs_last_line_end;
	StringInfoData buffer;
	Source unread;
	Splitter splitter;

	const char *position; /* in the buffer, of this line and column */
	int64 line;
	int64 column; /* in characters */

	StringInfoData repaired; /* the latest ad that was not UTF-8 */
	char *mistake;           /* in the text, that has ended the reading; it outlives the file */
} DumpFile;

/*
 * The only sign that the long form was cut short is a last line without its end. That is forgiven
 * only in a regular file that may have been written by hand.
 */
extern DumpFile open_dump(const char *path, bool may_be_by_hand);

/* The next ad's text, as valid UTF-8. The file's line and column are then where it starts. */
extern bool read_ad(DumpFile *file, Bytes *ad);

extern void close_dump(DumpFile *file);

#endif
