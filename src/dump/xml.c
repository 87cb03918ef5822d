/*
 * Expat is given one <c> element and no document type, so there are no entities to expand or to
 * fetch. All its memory comes from palloc, so a long jump out of it leaves nothing behind.
 */
#include "dump/xml.h"

#include <expat.h>

#include "dump/builder.h"
#include "lang/time_text.h"

/*
 * Strings are bytes, but Expat takes only characters that XML allows. So it reads control bytes and
 * those past ASCII as private-use characters from here on, and append_bytes() turns them back.
 */
#define BYTE_CHARACTERS 0xEE00

typedef enum Tag
{
	TAG_AD,
	TAG_ATTRIBUTE,
	TAG_LIST,
	TAG_BOOLEAN,
	TAG_UNDEFINED,
	TAG_ERROR,

	/* These hold text. */
	TAG_STRING,
	TAG_INTEGER,
	TAG_REAL,
	TAG_EXPRESSION,
	TAG_ABSTIME,
	TAG_RELTIME,

	TAG_UNKNOWN,
	TAG_FULL_ATTRIBUTE /* one that has its value */
} Tag;

typedef struct XmlReader
{
	XML_Parser expat;
	const char *start; /* of the ad's text */
	Builder builder;
	StringInfoData open_tags; /* a byte for each */
	StringInfoData text;
} XmlReader;

static Tag
tag_named(const char *name)
{
	static const char names[TAG_UNKNOWN][3] = {"c", "a", "l", "b", "un", "er",
											   "s", "i", "r", "e", "at", "rt"};
	Tag tag = 0;

	while (tag < TAG_UNKNOWN && (names[tag][0] != name[0] || strcmp(names[tag], name) != 0))
		tag++;
	return tag;
}

static uint8 *
innermost_tag(XmlReader *reader)
{
	return (uint8 *) &reader->open_tags.data[reader->open_tags.len - 1];
}

static bool
holds_text(Tag tag)
{
	return tag >= TAG_STRING && tag <= TAG_RELTIME;
}

static void
append_bytes(StringInfo out, const char *utf8, int length)
{
	const uint8 *from = (const uint8 *) utf8;
	const uint8 *end = from + length;
	uint8 *to = buffer_extend(out, length);

	while (from < end)
	{
		host_poll_at(from);
		if (from[0] == (0xE0 | BYTE_CHARACTERS >> 12) &&
			from[1] >> 2 == (0x20 | (BYTE_CHARACTERS >> 8 & 0xF)))
		{
			*to++ = (uint8) (from[1] << 6 | (from[2] & 0x3F));
			from += 3;
		}
		else
			*to++ = *from++;
	}
	*to = '\0';
	out->len = (int) ((char *) to - out->data);
}

static Bytes
unescaped_text(XmlReader *reader)
{
	parse_escapes(&reader->text);
	if (memchr(reader->text.data, '\0', reader->text.len))
		builder_fail(&reader->builder, ZERO_BYTE);
	return bytes_of(&reader->text);
}

static const char *
property(const char **properties, const char *name)
{
	for (; *properties; properties += 2)
		if (strcmp(properties[0], name) == 0)
			return properties[1];
	return "";
}

static void
add_name(XmlReader *reader, const char *name)
{
	append_bytes(&reader->text, name, (int) strlen(name));
	builder_add_name(&reader->builder, unescaped_text(reader));
}

static void
add_boolean(XmlReader *reader, const char *letter)
{
	if (fold_case(*letter) != 't' && fold_case(*letter) != 'f')
		builder_fail(&reader->builder, "expected v=\"t\" or v=\"f\"");
	builder_add_value(&reader->builder, boolean_value(fold_case(*letter) == 't'));
}

static Value
number_from_text(Tag tag, const StringInfoData *text)
{
	char *end;
	Value number;

	errno = 0;
	number = tag == TAG_REAL ? real_value(strtod(text->data, &end))
							 : integer_value(strtoll(text->data, &end, 10));
	if (end == text->data || (tag == TAG_INTEGER && errno != 0))
		return ERROR_VALUE;
	return end + strspn(end, " \t\n") == text->data + text->len ? number : ERROR_VALUE;
}

static void
add_checked(XmlReader *reader, Value value, const char *expected)
{
	if (value.type == VALUE_ERROR)
		builder_fail(&reader->builder, expected);
	builder_add_value(&reader->builder, value);
}

static void
check_place(XmlReader *reader, Tag tag)
{
	uint8 *parent = innermost_tag(reader);

	if (*parent == TAG_AD)
	{
		if (tag != TAG_ATTRIBUTE)
			builder_fail(&reader->builder, "expected \"<a>\" or \"</c>\"");
	}
	else if (*parent != TAG_ATTRIBUTE && *parent != TAG_LIST)
		builder_fail(&reader->builder, "expected a closing tag");
	else if (tag == TAG_ATTRIBUTE || tag == TAG_UNKNOWN)
		builder_fail(&reader->builder, "expected the tag of a value, such as \"<s>\" or \"<e>\"");
	else if (*parent == TAG_ATTRIBUTE)
		*parent = TAG_FULL_ATTRIBUTE;
}

static void
mark_position(XmlReader *reader)
{
	reader->builder.source->at = reader->start + Max(XML_GetCurrentByteIndex(reader->expat), 0);
}

static void
stop_if_failed(XmlReader *reader)
{
	if (builder_failed(&reader->builder))
		XML_StopParser(reader->expat, XML_FALSE);
}

static void
on_start(void *state, const char *name, const char **properties)
{
	XmlReader *reader = state;
	Tag tag = tag_named(name);

	mark_position(reader);
	if (reader->open_tags.len > 0)
		check_place(reader, tag);
	else if (tag != TAG_AD)
		builder_fail(&reader->builder, "expected \"<c>\"");
	*buffer_extend(&reader->open_tags, 1) = tag;
	resetStringInfo(&reader->text);

	if (tag == TAG_AD || tag == TAG_LIST)
		builder_open(&reader->builder);
	else if (tag == TAG_ATTRIBUTE)
		add_name(reader, property(properties, "n"));
	else if (tag == TAG_BOOLEAN)
		add_boolean(reader, property(properties, "v"));
	else if (tag == TAG_UNDEFINED || tag == TAG_ERROR)
		builder_add_value(&reader->builder, tag == TAG_ERROR ? ERROR_VALUE : UNDEFINED_VALUE);
	stop_if_failed(reader);
}

static void
on_text(void *state, const char *text, int length)
{
	XmlReader *reader = state;

	host_poll();
	if (holds_text(*innermost_tag(reader)))
		append_bytes(&reader->text, text, length);
	else
		for (int i = 0; i < length && !builder_failed(&reader->builder); i++)
			if (!is_space(text[i]))
			{
				mark_position(reader);
				builder_fail(&reader->builder, "expected a tag");
			}
	stop_if_failed(reader);
}

/* An error in the text of an element is reported at its opening tag. */
static void
on_end(void *state, const char *name)
{
	XmlReader *reader = state;
	Builder *builder = &reader->builder;
	Tag tag = *innermost_tag(reader);
	Bytes text = bytes_of(&reader->text);

	reader->open_tags.len--;
	if (tag == TAG_AD || tag == TAG_LIST)
		builder_close(builder, tag == TAG_AD ? OP_AD : OP_LIST);
	else if (tag == TAG_ATTRIBUTE)
		builder_fail(builder, "expected a value in this attribute");
	else if (tag == TAG_STRING)
		builder_add_value(builder, string_value(unescaped_text(reader)));
	else if (tag == TAG_EXPRESSION)
		builder_add_expression(builder, text);
	else if (tag == TAG_INTEGER || tag == TAG_REAL)
		add_checked(reader, number_from_text(tag, &reader->text),
					"expected a number that suits this tag");
	else if (tag == TAG_ABSTIME)
		add_checked(reader, abstime_from_text(text, builder->source->zone),
					"expected a time such as 2024-12-31T23:59:59Z");
	else if (tag == TAG_RELTIME)
		add_checked(reader, reltime_from_text(text), "expected a time such as 1+02:30:00");
	stop_if_failed(reader);
}

static int
describe_bytes(void *state, const char *name, XML_Encoding *encoding)
{
	for (int byte = 0; byte < 256; byte++)
	{
		bool plain = (byte >= ' ' && byte < 128) || byte == '\t' || byte == '\n' || byte == '\r';

		encoding->map[byte] = plain ? byte : BYTE_CHARACTERS + byte;
	}
	return XML_STATUS_OK;
}

static void *
expat_alloc(size_t size)
{
	host_poll();
	return palloc(size);
}

static void *
expat_realloc(void *memory, size_t size)
{
	return memory ? repalloc(memory, size) : palloc(size);
}

static void
expat_free(void *memory)
{
	if (memory)
		pfree(memory);
}

bool
parse_xml_ad(Source *source, StringInfo out)
{
	static const XML_Memory_Handling_Suite memory = {expat_alloc, expat_realloc, expat_free};
	XmlReader reader = {.expat = XML_ParserCreate_MM("bytes", &memory, NULL),
						.start = source->at,
						.builder = {.source = source, .out = out}};

	initStringInfo(&reader.open_tags);
	initStringInfo(&reader.text);
	XML_SetUserData(reader.expat, &reader);
	XML_SetUnknownEncodingHandler(reader.expat, describe_bytes, NULL);
	XML_SetElementHandler(reader.expat, on_start, on_end);
	XML_SetCharacterDataHandler(reader.expat, on_text);
	if (XML_Parse(reader.expat, source->at, (int) (source->end - source->at), true) !=
		XML_STATUS_OK)
	{
		enum XML_Error error = XML_GetErrorCode(reader.expat);

		mark_position(&reader);
		builder_fail(&reader.builder,
					 error == XML_ERROR_NO_ELEMENTS
						 ? "expected a closing tag"
						 : psprintf("expected well-formed XML: %s", XML_ErrorString(error)));
	}
	XML_ParserFree(reader.expat);
	return !builder_failed(&reader.builder);
}
