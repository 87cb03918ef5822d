/* JSON holds an expression as the string "/Expr(...)/". */
#ifndef CLASSAD_JSON_EXPR_H
#define CLASSAD_JSON_EXPR_H

#include "lang/base.h"

/* The text between the marks. Its data is NULL if the string lacks them. */
static inline Bytes
json_expression_in(Bytes string)
{
	Bytes opening = BYTES("/Expr(");
	Bytes closing = BYTES(")/");
	int length = string.length - opening.length - closing.length;

	if (length < 0 || memcmp(string.data, opening.data, opening.length) != 0 ||
		memcmp(string.data + opening.length + length, closing.data, closing.length) != 0)
		return (Bytes){0};
	return (Bytes){string.data + opening.length, length};
}

#endif
