/*
 * Cuts a dump into the texts of its ads, each of which is valid input for the type by itself.
 * It allocates nothing, and of the language needs only host_poll().
 */
#ifndef CLASSAD_SPLIT_H
#define CLASSAD_SPLIT_H

#include "lang/parser.h"

typedef enum DumpFormat
{
	DUMP_NONE,
	DUMP_LONG,
	DUMP_NEW,
	DUMP_JSON,
	DUMP_XML
} DumpFormat;

/* At first it is zeros, but for the two flags. */
typedef struct Splitter
{
	bool more_to_come; /* the source holds only a piece of the dump, and not the last */
	bool wants_one_ad; /* so empty brackets are an empty ad, and never an empty list */

	DumpFormat list;   /* whose brackets are open around the ads */
	DumpFormat format; /* of the latest ad */
	int64 count;       /* of the ads that have started */
	bool in_ad;        /* the latest has started and not ended */
	Bytes ad;          /* its text in the source, after split_next() */
} Splitter;

typedef enum Split
{
	SPLIT_AD,
	SPLIT_END,
	SPLIT_FAILED,

	/* Call again with what is left of the source and more. Doubling it keeps the time linear. */
	SPLIT_STARVED
} Split;

/* Moves the source on past the next ad. Each list, or ad outside one, has a format of its own. */
extern Split split_next(Splitter *splitter, Source *source);

/*
 * Moves it only to the start of that ad. Then call split_next(), or else save a pass over the text:
 * have a parser find the end, and clear in_ad.
 */
extern Split split_start(Splitter *splitter, Source *source);

#endif
