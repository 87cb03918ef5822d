/* LZ4 blocks whose preset dictionary is our dictionary of names, run together. */
#ifndef CLASSAD_PACK_H
#define CLASSAD_PACK_H

#include "lang/base.h"

/*
 * Appends the bytes compressed, and says so, unless that is not worth it. It takes more time over
 * them only if they would not fit in "room" otherwise.
 */
extern bool pack_block(Bytes plain, int room, StringInfo out);

/* At least the first "needed" bytes of "size". */
extern void unpack_block(Bytes packed, uint8 *to, int needed, int size);

#endif
