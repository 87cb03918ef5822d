/*
 * What every file outside pg/ includes first.
 *
 * That code also runs outside the server, so of PostgreSQL it uses only palloc, StringInfo and
 * the like. It allocates in the caller's memory context and need not free; it holds nothing else,
 * since palloc and host_poll() may leave it by a long jump.
 */
#ifndef CLASSAD_BASE_H
#define CLASSAD_BASE_H

#ifdef FRONTEND
#include "postgres_fe.h"
#else
#include "postgres.h"
#endif

#include "lib/stringinfo.h"

/* Bytes that someone else owns. No NUL ends them. */
typedef struct Bytes
{
	const char *data;
	int length;
} Bytes;

#define BYTES(literal) ((Bytes){literal, sizeof(literal) - 1})

static inline Bytes
bytes_of(const StringInfoData *buffer)
{
	return (Bytes){buffer->data, buffer->len};
}

static inline Bytes
bytes_of_string(const char *string)
{
	return (Bytes){string, (int) strlen(string)};
}

static inline Bytes
bytes_between(const void *start, const void *end)
{
	return (Bytes){start, (int) ((const char *) end - (const char *) start)};
}

static inline bool
bytes_equal(Bytes a, Bytes b)
{
	return a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

static inline int
bytes_compare(Bytes a, Bytes b)
{
	int order = memcmp(a.data, b.data, Min(a.length, b.length));

	return order != 0 ? order : a.length - b.length;
}

/* The language knows only ASCII's classes and cases, whatever the locale. */
static inline bool
is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool
is_letter(char c)
{
	return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool
is_space(char c)
{
	return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool
is_space_in_line(char c)
{
	return is_space(c) && c != '\n';
}

static inline uint8
fold_case(char c)
{
	return (uint8) (c | ((uint8) (c - 'A') < 26) << 5);
}

/* Copies the bytes in lower case. */
static inline Bytes
bytes_folded_into(uint8 *room, Bytes bytes)
{
	for (int i = 0; i < bytes.length; i++)
		room[i] = fold_case(bytes.data[i]);
	return (Bytes){(const char *) room, bytes.length};
}

static inline uint64
word_at(const void *at)
{
	uint64 word;

	memcpy(&word, at, sizeof(word));
	return word;
}

/* A step of a quick hash, whose top bits are the good ones. */
static inline uint64
stir(uint64 hash, uint64 word)
{
	return (hash + word) * UINT64CONST(0x9E3779B97F4A7C15);
}

/* How many bytes they start with alike. */
extern int bytes_shared_length(Bytes a, Bytes b);

extern int bytes_compare_folded(Bytes a, Bytes b);

static inline bool
bytes_equal_folded(Bytes a, Bytes b)
{
	return a.length == b.length && bytes_compare_folded(a, b) == 0;
}

static inline bool
bytes_start_folded(Bytes bytes, Bytes prefix)
{
	return bytes_equal_folded((Bytes){bytes.data, Min(bytes.length, prefix.length)}, prefix);
}

/* Lengthens the buffer and returns the new room. Unlike appendStringInfo, it adds no NUL. */
static inline uint8 *
buffer_extend(StringInfo buffer, int length)
{
	if (unlikely(length >= buffer->maxlen - buffer->len))
		enlargeStringInfo(buffer, length);
	buffer->len += length;
	return (uint8 *) buffer->data + buffer->len - length;
}

static inline void
buffer_append(StringInfo buffer, Bytes bytes)
{
	memcpy(buffer_extend(buffer, bytes.length), bytes.data, bytes.length);
}

static inline void
prefetch(const void *start, int size)
{
	for (int at = 0; at < size; at += 64)
		__builtin_prefetch((const char *) start + at);
}

#endif
