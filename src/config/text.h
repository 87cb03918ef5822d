/* Cutting text into words and fields, without copying it. */
#ifndef CLASSAD_CONFIG_TEXT_H
#define CLASSAD_CONFIG_TEXT_H

#include "lang/host.h"
#include "lang/name.h"

static inline const char *
text_end(Bytes text)
{
	return text.data + text.length;
}

static inline Bytes
text_from(Bytes text, const char *start)
{
	return bytes_between(start, text_end(text));
}

/* NULL if it is not there. */
static inline const char *
text_find(Bytes text, char c)
{
	return text.length > 0 ? memchr(text.data, c, text.length) : NULL;
}

static inline bool
text_is(Bytes text, const char *word)
{
	return bytes_equal_folded(text, bytes_of_string(word));
}

static inline Bytes
text_take_while(Bytes *text, bool (*belongs)(char))
{
	Bytes taken = {text->data, 0};

	while (taken.length < text->length && belongs(text->data[taken.length]))
		host_poll_at(&text->data[taken.length++]);
	*text = text_from(*text, text_end(taken));
	return taken;
}

static inline bool
text_take_char(Bytes *text, char c)
{
	if (text->length == 0 || text->data[0] != c)
		return false;
	*text = text_from(*text, text->data + 1);
	return true;
}

static inline void
text_skip_blanks(Bytes *text)
{
	text_take_while(text, is_space);
}

static inline Bytes
text_trim(Bytes text)
{
	text_skip_blanks(&text);
	while (text.length > 0 && is_space(text.data[text.length - 1]))
		text.length--;
	return text;
}

/* Takes the separator too, and trims what stood before it. */
static inline Bytes
text_take_field(Bytes *text, char separator)
{
	const char *found = text_find(*text, separator);
	Bytes field = found ? bytes_between(text->data, found) : *text;

	*text = text_from(*text, found ? found + 1 : text_end(*text));
	return text_trim(field);
}

/* Empty if there is no dot. */
static inline Bytes
text_before_last_dot(Bytes name)
{
	while (name.length > 0 && name.data[--name.length] != '.')
		;
	return name;
}

static inline bool
is_list_separator(char c)
{
	return c == ',' || is_space(c);
}

/* The next of the fields between commas that is not empty. */
static inline Bytes
text_take_filled_field(Bytes *text)
{
	text_take_while(text, is_list_separator);
	return text_take_field(text, ',');
}

/* Numbers too large for an int come out as one that is merely large. */
static inline int
text_take_number(Bytes *text)
{
	Bytes digits = text_take_while(text, is_digit);
	int number = 0;

	for (int i = 0; i < digits.length && number < PG_INT32_MAX / 10; i++)
		number = number * 10 + digits.data[i] - '0';
	return number;
}

/* With "text" just past an opening bracket, takes all up to its partner. False if it has none. */
static inline bool
text_take_bracketed(Bytes *text, Bytes *inside)
{
	int depth = 1;

	for (const char *at = text->data; at < text_end(*text); at++)
	{
		host_poll_at(at);
		depth += (*at == '(') - (*at == ')');
		if (depth == 0)
		{
			*inside = bytes_between(text->data, at);
			*text = text_from(*text, at + 1);
			return true;
		}
	}
	return false;
}

static inline bool
is_knob_name_part(char c)
{
	return is_name_part(c) || c == '.' || c == '/';
}

static inline bool
is_knob_name(Bytes text)
{
	return text_take_while(&text, is_knob_name_part).length > 0 && text.length == 0;
}

#endif
