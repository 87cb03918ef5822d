#include "lang/lexer.h"

#include "common/int.h"

#include "lang/operators.h"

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

static inline const char *
skip_while(const Lexer *lexer, const char *at, bool (*skipped)(char))
{
	for (const char *end = lexer->source->end; at < end; host_poll())
		for (const char *pause = at + Min(end - at, 65536); at < pause; at++)
			if (!skipped(*at))
				return at;
	return at;
}

/* Refuses a token that is too large even with every byte in octal, before it is copied. */
static bool
may_end_at(Lexer *lexer, const char *end)
{
	if (unlikely(end - lexer->start > CODE_MAX_SIZE * 4) && lexer->token != TOKEN_FAILED)
	{
		lexer->source->error = limit_error(lexer->start, TOO_LARGE);
		lexer->token = TOKEN_FAILED;
	}
	return lexer->token != TOKEN_FAILED;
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
	return skip_while(lexer, at, is_digit);
}

static void
read_number(Lexer *lexer, const char *digits)
{
	const char *whole_end = skip_while(lexer, digits, is_digit);
	const char *end = whole_end;

	if (peek(lexer, end) == '.')
		end = expect_digits(lexer, end + 1);
	if (fold_case(peek(lexer, end)) == 'e')
	{
		char sign = peek(lexer, end + 1);

		end = expect_digits(lexer, end + 1 + (sign == '+' || sign == '-'));
	}
	if (!may_end_at(lexer, end))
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
	const char *end = skip_while(lexer, lexer->start, is_name_part);
	Bytes word = bytes_between(lexer->start, end);
	Op op = keyword_op(word);

	if (!may_end_at(lexer, end))
		return;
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

/* Before the "=", a name needs no quotes to be a keyword, or to hold a dot or a hyphen. */
static inline const char *
skip_long_name(const Lexer *lexer, const char *start)
{
	const char *at = skip_while(lexer, start, is_name_part);

	for (; at > start && (peek(lexer, at) == '.' || peek(lexer, at) == '-'); host_poll())
		at = skip_while(lexer, at + 1, is_name_part);
	return at;
}

Bytes
lexer_take_long_name(Lexer *lexer)
{
	const char *name = lexer->start = skip_while(lexer, lexer->source->at, is_space_in_line);
	const char *end = skip_long_name(lexer, name);
	const char *equals = skip_while(lexer, end, is_space_in_line);

	if (end == name)
		lexer_fail(lexer, name, "expected an attribute name");
	else if (peek(lexer, equals) != '=')
		lexer_fail(lexer, equals, "expected \"=\" after the attribute name");
	else
		lexer->source->at = equals + 1;
	return bytes_between(name, may_end_at(lexer, end) ? end : name);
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
	if (quote == lexer->source->end)
		lexer_fail(lexer, lexer->start, UNCLOSED_STRING);
	return may_end_at(lexer, quote) ? quote : NULL;
}

static bool
is_last_on_line(const Lexer *lexer, const char *at)
{
	at = skip_while(lexer, at + 1, is_space_in_line);
	return at == lexer->source->end || *at == '\n';
}

/* HTCondor writes spaces around "=", so "NAME=value" is more likely a line of a string. */
static bool
sets_attribute(const Lexer *lexer, const char *line)
{
	const char *name = skip_while(lexer, line, is_space_in_line);
	const char *end = skip_long_name(lexer, name);
	const char *equals = skip_while(lexer, end, is_space_in_line);

	return end > name && peek(lexer, equals) == '=' &&
		   (equals > end || peek(lexer, equals + 1) == '"');
}

/* A string may hold line ends, but one that has lost its quote must not swallow attributes. */
static bool
runs_over_attribute(const Lexer *lexer, const char *closing)
{
	for (const char *at = lexer->start; (at = memchr(at, '\n', closing - at)); host_poll())
		if (sets_attribute(lexer, ++at))
			return true;
	return false;
}

/* Windows writes a line feed in a string as it does any other. */
static Bytes
without_crlf(Lexer *lexer, Bytes text)
{
	StringInfo out = &lexer->unescaped;
	int length = 0;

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
	Bytes string;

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
	string = text ? bytes_of(text) : bytes_between(from, quote);
	if (likely(!memchr(string.data, '\n', string.length)))
		emit_quoted(lexer, string, quote + 1);
	else if (runs_over_attribute(lexer, quote))
		lexer_fail(lexer, lexer->start,
				   UNCLOSED_STRING ", before the next line that sets an attribute");
	else
		emit_quoted(lexer, without_crlf(lexer, string), quote + 1);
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

		host_poll();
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
		opening = skip_while(lexer, closing + 1, is_space);
	} while (peek(lexer, opening) == *lexer->start);

	if (memchr(text->data, '\\', text->len))
		parse_escapes(text);
	emit_quoted(lexer, bytes_of(text), closing + 1);
}

/* Punctuation */

/* The length of the operator's symbol if that comes next, or else 0. */
static inline int
symbol_length(const Lexer *lexer, Op op)
{
	const char *symbol = operator_syntax[op].symbol;
	int length = 0;

	if (!symbol || op == OP_LOOSE_ELVIS)
		return 0;
	while (symbol[length] != '\0' && symbol[length] == peek(lexer, lexer->start + length))
		length++;
	return symbol[length] == '\0' ? length : 0;
}

static void
read_punctuation(Lexer *lexer)
{
	const char *at = lexer->start;
	int longest = 0;

	/* The signs lie before OP_NOT: the parser makes them of OP_ADD and OP_SUBTRACT. */
	for (Op op = OP_NOT; op < OP_COUNT; op++)
		if (symbol_length(lexer, op) > longest)
		{
			longest = symbol_length(lexer, op);
			emit_operator(lexer, op, longest);
		}
	if (longest > 0)
		return;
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

/* With line ends of CR alone, one comment would hide the rest of the file. */
static void
refuse_lone_return(Lexer *lexer, const char *at)
{
	if (at + 1 < lexer->source->end && !is_space(at[1]))
		lexer_fail(lexer, at, LONE_CR);
}

static const char *
skip_line_comment(Lexer *lexer, const char *at)
{
	for (; at < lexer->source->end && *at != '\n'; at++)
	{
		host_poll_at(at);
		if (*at == '\r')
			refuse_lone_return(lexer, at);
	}
	return at;
}

static const char *
skip_blanks(Lexer *lexer, const char *at)
{
	for (;;)
	{
		char c = peek(lexer, at);

		host_poll_at(at);
		if (c == '\r' && lexer->long_form)
			refuse_lone_return(lexer, at);
		if (lexer->long_form ? is_space_in_line(c) : is_space(c))
			at++;
		else if ((c == '/' && peek(lexer, at + 1) == '/') || (c == '#' && lexer->long_form))
			at = skip_line_comment(lexer, at);
		else if (c == '/' && peek(lexer, at + 1) == '*')
			at = skip_block_comment(lexer, at);
		else
			return at;
	}
}

/* A space ends any operator, so the usual "=" needs no search. */
static inline bool
is_token_alone(const Lexer *lexer, const char *at)
{
	static const bool alone[256] = {
		['('] = true, [')'] = true, ['['] = true, [']'] = true, ['{'] = true,
		['}'] = true, [','] = true, [';'] = true, ['.'] = true, [':'] = true};

	return alone[(uint8) *at] || (*at == '=' && peek(lexer, at + 1) == ' ');
}

void
lexer_next(Lexer *lexer)
{
	const char *at = lexer->start = skip_blanks(lexer, lexer->source->at);

	host_poll();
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
	else if (is_token_alone(lexer, at))
		emit(lexer, *at, at + 1);
	else
		read_punctuation(lexer);
}
