#include "lang/lexer.h"

#include "common/int.h"

void
lexer_fail(Lexer *lexer, const char *at, const char *message)
{
	if (lexer->token != TOKEN_FAILED)
		lexer->source->error = syntax_error(at, message);
	lexer->token = TOKEN_FAILED;
}

void
lexer_free(Lexer *lexer)
{
	if (lexer->unescaped.data)
		pfree(lexer->unescaped.data);
}

static inline char
peek(const Lexer *lexer, const char *at)
{
	return (char) (at < lexer->source->end ? *at : '\0');
}

static const char *
find(const Lexer *lexer, const char *from, char c)
{
	const char *found = memchr(from, c, lexer->source->end - from);

	return found ? found : lexer->source->end;
}

static void
emit(Lexer *lexer, int token, const char *end)
{
	lexer->token = token;
	lexer->source->at = end;
}

static void
emit_literal(Lexer *lexer, Value value, const char *end)
{
	lexer->value = value;
	emit(lexer, TOKEN_LITERAL, end);
}

static void
emit_operator(Lexer *lexer, Op op, int length)
{
	lexer->op = op;
	emit(lexer, TOKEN_OPERATOR, lexer->start + length);
}

static StringInfo
empty_buffer(Lexer *lexer)
{
	if (!lexer->unescaped.data)
		initStringInfo(&lexer->unescaped);
	resetStringInfo(&lexer->unescaped);
	return &lexer->unescaped;
}

/* Numbers */

static const char *
skip_digits(const Lexer *lexer, const char *at)
{
	while (is_digit(peek(lexer, at)))
		at++;
	return at;
}

static bool
starts_number(const Lexer *lexer, const char *at)
{
	return is_digit(peek(lexer, at)) || (peek(lexer, at) == '.' && is_digit(peek(lexer, at + 1)));
}

static void
emit_real(Lexer *lexer, const char *end)
{
	StringInfo text = empty_buffer(lexer);

	appendBinaryStringInfo(text, lexer->start, (int) (end - lexer->start));
	emit_literal(lexer, real_value(strtod(text->data, NULL)), end);
}

/* One that does not fit in 64 bits becomes a real. */
static void
emit_integer(Lexer *lexer, const char *digits, const char *end)
{
	int64 sign = digits > lexer->start ? -1 : 1;
	int64 integer = 0;

	if (*digits == '0' && end - digits > 1)
	{
		lexer_fail(lexer, digits, "expected a number without a leading zero");
		return;
	}
	for (; digits < end; digits++)
		if (pg_mul_s64_overflow(integer, 10, &integer) ||
			pg_add_s64_overflow(integer, sign * (*digits - '0'), &integer))
		{
			emit_real(lexer, end);
			return;
		}
	emit_literal(lexer, integer_value(integer), end);
}

static const char *
expect_digits(Lexer *lexer, const char *at)
{
	if (!is_digit(peek(lexer, at)))
		lexer_fail(lexer, at, "expected a digit");
	return skip_digits(lexer, at);
}

static void
read_number(Lexer *lexer, const char *digits)
{
	const char *whole_end = skip_digits(lexer, digits);
	const char *end = whole_end;

	if (peek(lexer, end) == '.')
		end = expect_digits(lexer, end + 1);
	if (fold_case(peek(lexer, end)) == 'e')
	{
		char sign = peek(lexer, end + 1);

		end = expect_digits(lexer, end + 1 + (sign == '+' || sign == '-'));
	}
	if (lexer->token == TOKEN_FAILED)
		return;
	if (end == whole_end)
		emit_integer(lexer, digits, end);
	else
		emit_real(lexer, end);
}

void
lexer_join_sign(Lexer *lexer)
{
	if (lexer->token == TOKEN_OPERATOR && lexer->op == OP_SUBTRACT &&
		starts_number(lexer, lexer->source->at))
		read_number(lexer, lexer->source->at);
}

/* Words */

static Op
keyword_op(Bytes word)
{
	static const struct
	{
		Bytes word;
		Op op;
	} keywords[] = {
		{{"true", 4}, OP_TRUE},   {{"false", 5}, OP_FALSE}, {{"undefined", 9}, OP_UNDEFINED},
		{{"error", 5}, OP_ERROR}, {{"is", 2}, OP_IS},       {{"isnt", 4}, OP_ISNT}};

	for (size_t i = 0; i < lengthof(keywords); i++)
		if (bytes_equal_folded(keywords[i].word, word))
			return keywords[i].op;
	return OP_NAME;
}

bool
is_keyword(Bytes word)
{
	return keyword_op(word) != OP_NAME;
}

static void
read_word(Lexer *lexer)
{
	const char *end = lexer->start;
	Bytes word;
	Op op;

	while (is_name_part(peek(lexer, end)))
		end++;
	word = bytes_between(lexer->start, end);
	op = keyword_op(word);
	if (op == OP_NAME)
	{
		lexer->value = string_value(word);
		emit(lexer, TOKEN_NAME, end);
	}
	else if (op == OP_TRUE || op == OP_FALSE)
		emit_literal(lexer, boolean_value(op == OP_TRUE), end);
	else if (op_is_literal(op))
		emit_literal(lexer, op == OP_ERROR ? ERROR_VALUE : UNDEFINED_VALUE, end);
	else
		emit_operator(lexer, op, word.length);
}

/* Strings, and names in single quotes */

static void
emit_quoted(Lexer *lexer, Bytes text, const char *end)
{
	if (memchr(text.data, '\0', text.length))
	{
		lexer_fail(lexer, lexer->start, ZERO_BYTE);
		return;
	}
	lexer->value = string_value(text);
	emit(lexer, *lexer->start == '"' ? TOKEN_LITERAL : TOKEN_NAME, end);
}

/* The next quote like the opening one, or NULL after an error. */
static const char *
find_quote(Lexer *lexer, const char *from)
{
	const char *quote = find(lexer, from, *lexer->start);

	host_poll();
	if (quote < lexer->source->end)
		return quote;
	lexer_fail(lexer, lexer->start, UNCLOSED_STRING);
	return NULL;
}

static bool
is_last_on_line(const Lexer *lexer, const char *at)
{
	for (at++; at < lexer->source->end && *at != '\n'; at++)
		if (!is_space(*at))
			return false;
	return true;
}

/* Windows writes a line feed in a string as it does any other. */
static Bytes
without_crlf(Lexer *lexer, Bytes text)
{
	StringInfo out = &lexer->unescaped;
	int length = 0;

	if (likely(!memchr(text.data, '\n', text.length)))
		return text;
	if (text.data != out->data)
		buffer_append(empty_buffer(lexer), text);
	for (int i = 0; i < text.length; i++)
		if (out->data[i] != '\r' || i + 1 == text.length || out->data[i + 1] != '\n')
			out->data[length++] = out->data[i];
	return (Bytes){out->data, length};
}

/* A backslash is an ordinary character, but for one before a quote that is not last on its line. */
static void
read_old_quoted(Lexer *lexer)
{
	const char *from = lexer->start + 1;
	const char *quote = find_quote(lexer, from);
	StringInfo text = NULL;

	while (quote && quote[-1] == '\\' && !is_last_on_line(lexer, quote))
	{
		text = text ? text : empty_buffer(lexer);
		buffer_append(text, bytes_between(from, quote - 1));
		from = quote;
		quote = find_quote(lexer, from + 1);
	}
	if (!quote)
		return;
	if (text)
		buffer_append(text, bytes_between(from, quote));
	emit_quoted(lexer, without_crlf(lexer, text ? bytes_of(text) : bytes_between(from, quote)),
				quote + 1);
}

static bool
is_octal(char c)
{
	return c >= '0' && c <= '7';
}

void
parse_escapes(StringInfo text)
{
	static const char letters[] = "abtnvfr";
	char *to = text->data;

	text->data[text->len] = '\0';
	for (const char *at = text->data; at < text->data + text->len;)
	{
		int c = (uint8) *at++;

		if (c == '\\' && is_octal(*at))
		{
			c = 0;
			for (int digits = 0; digits < 3 && c < 0x20 && is_octal(*at); digits++)
				c = c * 8 + *at++ - '0';
		}
		else if (c == '\\')
		{
			const char *letter = memchr(letters, *at, sizeof(letters) - 1);

			c = letter ? '\a' + (int) (letter - letters) : (uint8) *at;
			at++;
		}
		*to++ = (char) c;
	}
	text->len = (int) (to - text->data);
}

static const char *
find_unescaped_quote(Lexer *lexer, const char *from)
{
	for (const char *quote; (quote = find_quote(lexer, from)); from = quote + 1)
	{
		const char *run = quote;

		while (run > from && run[-1] == '\\')
			run--;
		if ((quote - run) % 2 == 0)
			return quote;
	}
	return NULL;
}

/* Neighbours are joined before their escapes are read, as in HTCondor. */
static void
read_quoted(Lexer *lexer)
{
	StringInfo text = empty_buffer(lexer);
	const char *opening = lexer->start;
	const char *closing;

	do
	{
		closing = find_unescaped_quote(lexer, opening + 1);
		if (!closing)
			return;
		buffer_append(text, bytes_between(opening + 1, closing));
		for (opening = closing + 1; is_space(peek(lexer, opening));)
			opening++;
	} while (peek(lexer, opening) == *lexer->start);

	/* What is too large even with every byte in octal is left for the parser to refuse. */
	if (text->len <= CODE_MAX_SIZE * 4 && memchr(text->data, '\\', text->len))
		parse_escapes(text);
	emit_quoted(lexer, bytes_of(text), closing + 1);
}

/* Punctuation */

static void
read_punctuation(Lexer *lexer)
{
	/* Longer ones come first. */
	static const struct
	{
		char text[4];
		Op op;
	} operators[] = {{"&&", OP_AND},
					 {"||", OP_OR},
					 {"==", OP_EQUAL},
					 {"=?=", OP_IS},
					 {"=!=", OP_ISNT},
					 {"!=", OP_NOT_EQUAL},
					 {"?:", OP_ELVIS},
					 {"<=", OP_LESS_OR_EQUAL},
					 {">=", OP_GREATER_OR_EQUAL},
					 {">>>", OP_SHIFT_RIGHT_UNSIGNED},
					 {">>", OP_SHIFT_RIGHT},
					 {"<<", OP_SHIFT_LEFT},
					 {"<", OP_LESS},
					 {">", OP_GREATER},
					 {"!", OP_NOT},
					 {"+", OP_ADD},
					 {"-", OP_SUBTRACT},
					 {"*", OP_MULTIPLY},
					 {"/", OP_DIVIDE},
					 {"%", OP_MODULO},
					 {"|", OP_BIT_OR},
					 {"^", OP_BIT_XOR},
					 {"&", OP_BIT_AND},
					 {"~", OP_BIT_NOT}};
	const char *at = lexer->start;

	for (size_t i = 0; i < lengthof(operators); i++)
	{
		const char *text = operators[i].text;
		int length = 0;

		while (text[length] != '\0' && text[length] == peek(lexer, at + length))
			length++;
		if (text[length] == '\0')
		{
			emit_operator(lexer, operators[i].op, length);
			return;
		}
	}
	if (*at == '=' || *at == '?')
		emit(lexer, *at, at + 1);
	else
		lexer_fail(lexer, at, "expected a name, a value or an operator, not this character");
}

static const char *
skip_block_comment(Lexer *lexer, const char *opening)
{
	for (const char *at = opening + 2; (at = find(lexer, at, '*')) < lexer->source->end; at++)
	{
		host_poll();
		if (peek(lexer, at + 1) == '/')
			return at + 2;
	}
	lexer_fail(lexer, opening, UNCLOSED_COMMENT);
	return lexer->source->end;
}

static const char *
skip_blanks(Lexer *lexer, const char *at)
{
	for (;;)
	{
		char c = peek(lexer, at);

		host_poll();
		if (is_space(c) && !(c == '\n' && lexer->old_syntax))
			at++;
		else if ((c == '/' && peek(lexer, at + 1) == '/') || (c == '#' && lexer->old_syntax))
			at = find(lexer, at, '\n');
		else if (c == '/' && peek(lexer, at + 1) == '*')
			at = skip_block_comment(lexer, at);
		else
			return at;
	}
}

void
lexer_next(Lexer *lexer)
{
	const char *at = lexer->start = skip_blanks(lexer, lexer->source->at);

	if (lexer->token == TOKEN_FAILED)
		return;
	if (at == lexer->source->end || *at == '\n')
		emit(lexer, TOKEN_END, at + (at < lexer->source->end));
	else if (starts_number(lexer, at))
		read_number(lexer, at);
	else if (is_name_part(*at))
		read_word(lexer);
	else if ((*at == '"' || *at == '\'') && lexer->old_syntax)
		read_old_quoted(lexer);
	else if (*at == '"' || *at == '\'')
		read_quoted(lexer);
	else if (*at != '\0' && strchr("()[]{},;.:", *at))
		emit(lexer, *at, at + 1);
	else
		read_punctuation(lexer);
}
