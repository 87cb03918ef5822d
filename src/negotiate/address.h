/* Users and slots have names such as "ada@example.org" and "slot1@host". */
#ifndef CLASSAD_ADDRESS_H
#define CLASSAD_ADDRESS_H

#include "config/text.h"

typedef struct Address
{
	Bytes local;
	Bytes domain; /* with its "@", or empty */
} Address;

static inline Address
address_of(Bytes name)
{
	const char *at = text_find(name, '@');

	if (!at)
		return (Address){name.data ? name : BYTES(""), BYTES("")};
	return (Address){bytes_between(name.data, at), text_from(name, at)};
}

#endif
