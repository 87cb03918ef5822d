#include "lang/code.h"

#include "port/pg_bitutils.h"

#include "lang/host.h"

#define VARINT_MAX_SIZE 5
#define HEAD_MAX_SIZE (1 + VARINT_MAX_SIZE)

const uint8 undefined_code[] = {OP_UNDEFINED, 0};

bool
code_is_constant(Code code)
{
	if (code_op(code) != OP_LIST)
		return op_is_literal(code_op(code));
	foreach_node_in (element, code_body(code))
		if (!code_is_constant(element))
			return false;
	return true;
}

static bool
within_height(Code code, int height)
{
	if (height == 0)
		return false;
	if (op_is_compound(code_op(code)))
		foreach_node_in (child, code_body(code))
			if (!within_height(child, height - 1))
				return false;
	return true;
}

bool
code_within_limits(Code code)
{
	return code_bytes(code).length <= CODE_MAX_SIZE && within_height(code, CODE_MAX_HEIGHT);
}

/* Whether the child at this place is a name that is not looked up by itself. */
static bool
is_label(Op op, int place)
{
	return (op == OP_CALL && place == 0) || (op == OP_AD && place % 2 == 0) ||
		   (op == OP_SELECT && place == 1) || op == OP_ROOT_SELECT;
}

void
code_each_reference(Code code, ReferenceVisitor visit, void *context)
{
	Op op = code_op(code);
	Nodes body = code_body(code);
	AdName name;

	if (op_is_name(op))
	{
		name = code_name(code);
		visit(context, &name, false);
	}
	else if (op == OP_SELECT && op_is_name(code_op(body.next)) &&
			 code_name(body.next).id == NAME_TARGET)
	{
		name = code_name(code_end(body.next));
		visit(context, &name, true);
	}
	else if (op_is_compound(op))
		for (int place = 0; nodes_left(&body); place++)
		{
			Code child = nodes_take(&body);

			host_poll();
			if (!is_label(op, place) || op == OP_SELECT || op == OP_ROOT_SELECT)
				code_each_reference(child, visit, context);
		}
}

static int
varint_put(uint8 *to, uint32 number)
{
	int size = 0;

	for (; number >= 0x80; number >>= 7)
		to[size++] = number | 0x80;
	to[size++] = number;
	return size;
}

static int
packed_size(uint64 number)
{
	return number == 0 ? 0 : pg_leftmost_one_pos64(number) / 8 + 1;
}

static int
packed_put(uint8 *to, uint64 number)
{
	int size = 0;

	for (; number != 0; number >>= 8)
		to[size++] = number;
	return size;
}

/* Room for at most this much, of which the caller then counts what it uses. */
static uint8 *
reserve(StringInfo out, int size)
{
	uint8 *room = buffer_extend(out, size);

	out->len -= size;
	return room;
}

void
varint_write(StringInfo out, uint32 number)
{
	uint8 *room = reserve(out, VARINT_MAX_SIZE);

	out->len += varint_put(room, number);
}

static inline int
head_put(uint8 *to, Op op, int size)
{
	if (op < OP_LIST && size < SHORT_SIZES)
	{
		to[0] = SHORT_HEAD + op * SHORT_SIZES + size;
		return 1;
	}
	to[0] = op;
	return 1 + varint_put(to + 1, size);
}

void
code_write_leaf(StringInfo out, Op op, Bytes body)
{
	uint8 *node = reserve(out, HEAD_MAX_SIZE + body.length);
	int head_size = head_put(node, op, body.length);

	memcpy(node + head_size, body.data, body.length);
	out->len += head_size + body.length;
}

void
code_write_packed(StringInfo out, Op op, uint64 number)
{
	uint8 *node = reserve(out, HEAD_MAX_SIZE + sizeof(number));
	int head_size = head_put(node, op, packed_size(number));

	out->len += head_size + packed_put(node + head_size, number);
}

void
code_write_name(StringInfo out, const AdName *name)
{
	uint8 *node;

	if (name->id == NOT_IN_DICTIONARY)
	{
		code_write_leaf(out, OP_NAME, name->text);
		return;
	}
	node = reserve(out, 3 + sizeof(name->flips));
	head_put(node, OP_KNOWN_NAME, 2 + packed_size(name->flips));
	node[1] = name->id & 0xFF;
	node[2] = name->id >> 8;
	out->len += 3 + packed_put(node + 3, name->flips);
}

void
code_wrap(StringInfo out, int start, Op op)
{
	int size = out->len - start;
	uint8 head[HEAD_MAX_SIZE];
	int head_size = head_put(head, op, size);

	buffer_extend(out, head_size);
	memmove(out->data + start + head_size, out->data + start, size);
	memcpy(out->data + start, head, head_size);
}

void
code_write_replacing(StringInfo out, Code code, Code (*replacement)(void *, const AdName *),
					 void *context)
{
	Op op = code_op(code);
	int start = out->len;
	int place = 0;

	host_poll();
	if (!op_is_compound(op))
	{
		AdName name = op_is_name(op) ? code_name(code) : (AdName){0};
		Code other = op_is_name(op) && start < CODE_MAX_SIZE ? replacement(context, &name) : NULL;

		buffer_append(out, code_bytes(other ? other : code));
		return;
	}
	foreach_node_in (child, code_body(code))
		if (is_label(op, place++))
			buffer_append(out, code_bytes(child));
		else
			code_write_replacing(out, child, replacement, context);
	code_wrap(out, start, op);
}
