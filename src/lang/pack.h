/* The cold part of a stored ad, as an LZ4 block. */
#ifndef CLASSAD_PACK_H
#define CLASSAD_PACK_H

#include "lang/base.h"

/*
 * Appends the bytes, compressed if that is worth it, and returns the ad's flags that say how. It
 * takes more time over them only if that may make them fit in "room".
 */
extern uint8 pack_block(Bytes plain, int room, StringInfo out);

/* At least the first "needed" bytes of "size". */
extern void unpack_block(Bytes packed, uint8 flags, uint8 *to, int needed, int size);

#endif
