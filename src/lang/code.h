/*
 * Code: a parsed expression, as it is stored and as it is evaluated.
 *
 * A node is an operator byte, the size of its body as a varint, and the body; in a small leaf one
 * byte holds both. So any node can be skipped in one step, and evaluating builds no tree. The body
 * of a compound node is its children.
 * The numbers of the operators are on disk; docs/storage.md describes the whole format.
 */
#ifndef CLASSAD_CODE_H
#define CLASSAD_CODE_H

#include "lang/name.h"

/* Whatever makes code keeps to these, so that what walks it may recurse and buffer freely. */
#define CODE_MAX_HEIGHT 1000
#define CODE_MAX_SIZE (16 * 1024 * 1024)

typedef const uint8 *Code;

typedef enum Op
{
	/* Literals */
	OP_UNDEFINED,
	OP_ERROR,
	OP_FALSE,
	OP_TRUE,
	OP_INTEGER, /* packed, after zigzag */
	OP_REAL,    /* a double */
	OP_STRING,  /* bytes, none of them NUL */
	OP_ABSTIME, /* int64 seconds, int32 offset */
	OP_RELTIME, /* a double */

	/* A bare reference, or a name within one of the nodes below */
	OP_NAME,       /* its text */
	OP_KNOWN_NAME, /* two bytes of its id, then its flips, packed */

	OP_LIST,        /* elements */
	OP_AD,          /* name, value, name, value...; sorted by name, each name once */
	OP_CALL,        /* name, arguments */
	OP_SELECT,      /* operand, name */
	OP_ROOT_SELECT, /* name */
	OP_CONDITIONAL, /* condition, then, else */

	/* One operand */
	OP_PARENTHESES,
	OP_PLUS,
	OP_NEGATE,
	OP_NOT,
	OP_BIT_NOT,

	/* Two operands or more, applied from the left: a long "a || b || ..." is not deep */
	OP_OR,
	OP_AND,
	OP_ELVIS,
	OP_LOOSE_ELVIS, /* "a ? : b" */
	OP_SUBSCRIPT,
	OP_IS,
	OP_ISNT,
	OP_EQUAL,
	OP_NOT_EQUAL,
	OP_LESS,
	OP_LESS_OR_EQUAL,
	OP_GREATER,
	OP_GREATER_OR_EQUAL,
	OP_ADD,
	OP_SUBTRACT,
	OP_MULTIPLY,
	OP_DIVIDE,
	OP_MODULO,
	OP_BIT_OR,
	OP_BIT_XOR,
	OP_BIT_AND,
	OP_SHIFT_LEFT,
	OP_SHIFT_RIGHT,
	OP_SHIFT_RIGHT_UNSIGNED,

	OP_COUNT
} Op;

static inline bool
op_is_literal(Op op)
{
	return op <= OP_RELTIME;
}

static inline bool
op_is_name(Op op)
{
	return op == OP_NAME || op == OP_KNOWN_NAME;
}

static inline bool
op_is_compound(Op op)
{
	return op >= OP_LIST;
}

static inline bool
op_is_unary(Op op)
{
	return op >= OP_PARENTHESES && op <= OP_BIT_NOT;
}

static inline bool
op_is_binary(Op op)
{
	return op >= OP_OR && op < OP_COUNT;
}

/* From this value on, a node's first byte is SHORT_HEAD + operator * SHORT_SIZES + size. */
#define SHORT_HEAD 64
#define SHORT_SIZES 16

extern const uint8 undefined_code[];

/* Reading */

static inline uint32
varint_read(const uint8 **at)
{
	uint32 number = *(*at)++;

	if (likely(number < 0x80))
		return number;
	number &= 0x7F;
	for (int shift = 7;; shift += 7)
	{
		uint32 byte = *(*at)++;

		number |= (byte & 0x7F) << shift;
		if (byte < 0x80)
			return number;
	}
}

/* A packed number is its bytes from the lowest, without the zeros on top. */
static inline uint64
packed_read(const uint8 *start, const uint8 *end)
{
	uint64 number = 0;

	while (end > start)
		number = number << 8 | *--end;
	return number;
}

/* Nodes that lie one after another. */
typedef struct Nodes
{
	Code next;
	Code end;
} Nodes;

static inline Op
code_op(Code code)
{
	return (Op) (code[0] < SHORT_HEAD ? code[0] : (code[0] - SHORT_HEAD) / SHORT_SIZES);
}

static inline Nodes
code_body(Code code)
{
	Code body = code + 1;
	uint32 size = code[0] < SHORT_HEAD ? varint_read(&body) : code[0] % SHORT_SIZES;

	return (Nodes){body, body + size};
}

static inline Code
code_end(Code code)
{
	return code_body(code).end;
}

static inline Bytes
code_bytes(Code code)
{
	return bytes_between(code, code_end(code));
}

static inline bool
nodes_left(const Nodes *nodes)
{
	return nodes->next < nodes->end;
}

static inline Code
nodes_take(Nodes *nodes)
{
	Code node = nodes->next;

	nodes->next = code_end(node);
	return node;
}

#define foreach_node_in(node, nodes)                                                               \
	for (Code node = (nodes).next, node##_end = (nodes).end; (node) < node##_end;                  \
		 (node) = code_end(node))

static inline int
nodes_count(Nodes nodes)
{
	int count = 0;

	foreach_node_in (node, nodes)
		count++;
	return count;
}

static inline AdName
code_name(Code code)
{
	Nodes body = code_body(code);
	NameId id;

	if (code_op(code) == OP_NAME)
		return (AdName){bytes_between(body.next, body.end), NOT_IN_DICTIONARY, 0};
	id = (NameId) (body.next[0] | body.next[1] << 8);
	return (AdName){dictionary[id], id, packed_read(body.next + 2, body.end)};
}

typedef struct Attribute
{
	AdName name;
	Code value;
} Attribute;

/* The next attribute in the body of an OP_AD. */
static inline Attribute
nodes_take_attribute(Nodes *nodes)
{
	AdName name = code_name(nodes_take(nodes));

	return (Attribute){name, nodes_take(nodes)};
}

static inline Code
code_without_parentheses(Code code)
{
	while (code_op(code) == OP_PARENTHESES)
		code = code_body(code).next;
	return code;
}

/* Whether it is a literal or a list of such, and so means the same in any scope. */
extern bool code_is_constant(Code code);

/* Whether it keeps to CODE_MAX_HEIGHT and CODE_MAX_SIZE. Code that was parsed does. */
extern bool code_within_limits(Code code);

/* Calls back with each name that may refer to an attribute, and whether "TARGET." is before it. */
typedef void (*ReferenceVisitor)(void *context, const AdName *name, bool of_target);
extern void code_each_reference(Code code, ReferenceVisitor visit, void *context);

/* Writing. To write a compound node, write its children and then wrap them. */

static inline Code
code_at(const StringInfoData *buffer, int offset)
{
	return (Code) buffer->data + offset;
}

extern void varint_write(StringInfo out, uint32 number);
extern void code_write_leaf(StringInfo out, Op op, Bytes body);
extern void code_write_packed(StringInfo out, Op op, uint64 number);
extern void code_write_name(StringInfo out, const AdName *name);

static inline void
code_write_attribute(StringInfo out, const Attribute *attribute)
{
	code_write_name(out, &attribute->name);
	buffer_append(out, code_bytes(attribute->value));
}

/* Appends a copy in which each bare name is what "replacement" gives for it, unless that is NULL.
 */
extern void code_write_replacing(StringInfo out, Code code,
								 Code (*replacement)(void *context, const AdName *name),
								 void *context);

/* Makes everything from the offset "start" on the body of one node. */
extern void code_wrap(StringInfo out, int start, Op op);

/* The same for names and values in any order. A repeated name keeps its last value. */
extern void code_wrap_ad(StringInfo out, int start);

#endif
