#include "config/lint/patterns.h"

#include "config/config.h"

/* Takes what the pattern has before its first "*" off both. */
static bool
take_fixed_part(Bytes *word, Bytes *pattern)
{
	for (; pattern->length > 0 && pattern->data[0] != '*'; pattern->data++, pattern->length--)
	{
		if (pattern->data[0] == '#' && text_take_while(word, is_digit).length > 0)
			continue;
		if (word->length == 0 || fold_case(word->data[0]) != fold_case(pattern->data[0]))
			return false;
		*word = text_from(*word, word->data + 1);
	}
	return true;
}

static bool
word_matches(Bytes word, Bytes pattern)
{
	if (!take_fixed_part(&word, &pattern))
		return false;
	if (!text_take_char(&pattern, '*'))
		return word.length == 0;
	for (int skipped = 1; skipped <= word.length; skipped++)
	{
		host_poll_at(word.data + skipped);
		if (word_matches(text_from(word, word.data + skipped), pattern))
			return true;
	}
	return false;
}

Bytes
word_find(Bytes word, const char *patterns)
{
	Bytes list = bytes_of_string(patterns);
	Bytes pattern;

	while ((pattern = config_take_item(&list)).length > 0 && !word_matches(word, pattern))
		;
	return pattern;
}

bool
word_take_prefix(Bytes *word, const char *prefix)
{
	Bytes pattern = bytes_of_string(prefix);
	Bytes rest = *word;

	if (!take_fixed_part(&rest, &pattern) || rest.length == 0)
		return false;
	*word = rest;
	return true;
}
