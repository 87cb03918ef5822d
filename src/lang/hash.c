#include "lang/hash.h"

#include "lang/host.h"

#define CASE_BITS UINT64CONST(0x2020202020202020)

/* The last word overlaps the one before it, which spares a loop over the odd bytes. */
static inline uint64
hash_ignoring(uint64 hash, Bytes bytes, uint64 ignored_bits)
{
	const char *end = bytes.data + bytes.length;
	uint64 last = bytes.length >= 8 ? word_at(end - 8)
									: packed_read((const uint8 *) bytes.data, (const uint8 *) end);

	for (const char *at = bytes.data; end - at > 8; at += 8)
		hash = hash_word(hash, word_at(at) | ignored_bits);
	return hash_word(hash + ((uint64) bytes.length << 32), last | ignored_bits);
}

uint64
hash_exactly(uint64 hash, Bytes bytes)
{
	return hash_ignoring(hash, bytes, 0);
}

uint64
hash_folded(uint64 hash, Bytes bytes)
{
	return hash_ignoring(hash, bytes, CASE_BITS);
}

uint64
hash_code(uint64 hash, Code code)
{
	Op op = code_op(code);
	Nodes body = code_body(code);

	if (op_is_name(op))
		return hash_folded(hash + OP_NAME, code_name(code).text);
	if (op_is_literal(op))
		return hash_exactly(hash + op, bytes_between(body.next, body.end));
	host_poll();
	hash = hash_word(hash, op);
	foreach_node_in (child, body)
		hash = hash_code(hash, child);
	return hash_word(hash, op);
}

uint64
hash_ad(uint64 hash, Ad *ad)
{
	uint64 sum = 0; /* of independent hashes, which the processor can work on side by side */
	AdCursor cursor;
	Attribute attribute;

	ad_cursor_begin(&cursor, ad, true);
	while (ad_cursor_next(&cursor, &attribute))
		sum += hash_code(hash_folded(hash, attribute.name.text), attribute.value);
	ad_cursor_end(&cursor);
	return hash_word(hash, sum);
}
