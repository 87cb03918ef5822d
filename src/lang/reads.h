/*
 * The attributes that an expression may read, found without evaluating anything. Unlike HTCondor's
 * unresolved(), this lists the ad's own too, and a cycle does not stop it.
 */
#ifndef CLASSAD_READS_H
#define CLASSAD_READS_H

#include "lang/code.h"

typedef enum ReadSide
{
	READ_MY,
	READ_TARGET,
	READ_EITHER /* a bare name, when there is no ad to say */
} ReadSide;

typedef void (*OnRead)(void *context, ReadSide side, const AdName *name);

/*
 * Reports each mention in the code, and in the attributes that it leads to. "my" is an OP_AD node,
 * or NULL. Names that are computed, as in eval() or TARGET[name], are missed.
 */
extern void find_reads(Code code, Code my, OnRead on_read, void *context);

#endif
