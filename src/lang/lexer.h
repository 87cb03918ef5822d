/* Tokens, for the parser alone. */
#ifndef CLASSAD_LEXER_H
#define CLASSAD_LEXER_H

#include "lang/parser.h"
#include "lang/value.h"

/* Besides these, each of ( ) [ ] { } , ; . ? : = is a token by its character. */
enum
{
	TOKEN_END = 256, /* of the text; in the long form, of the line */
	TOKEN_FAILED,    /* after an error, there is no other */
	TOKEN_LITERAL,
	TOKEN_NAME,
	TOKEN_OPERATOR
};

typedef struct Lexer
{
	Source *source;
	bool old_syntax; /* of strings */
	bool long_form;  /* a line ends an expression, and "#" starts a comment */

	int token;
	const char *start;
	Op op;       /* of an operator; + and - are OP_ADD and OP_SUBTRACT */
	Value value; /* of a literal, or a name as a string; valid until the next token */

	StringInfoData unescaped; /* made when it is first needed */
} Lexer;

extern void lexer_next(Lexer *lexer);

/* Reads "Name =" at the start of a line in the old syntax. */
extern Bytes lexer_take_long_name(Lexer *lexer);

/* If the token is the sign of a number, makes the number the token. */
extern void lexer_join_sign(Lexer *lexer);

/* Keeps the first error. */
extern void lexer_fail(Lexer *lexer, const char *at, const char *message);

extern void lexer_free(Lexer *lexer);

/* Whether a name has to be quoted because it would be read as something else. */
extern bool is_keyword(Bytes word);

#endif
