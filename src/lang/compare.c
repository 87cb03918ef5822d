#include "lang/compare.h"

#include "lang/host.h"
#include "lang/value.h"

#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

/* The operator that stands for all those that sort among one another. */
static Op
family_of(Code code)
{
	Op op = code_op(code);

	if (op == OP_REAL)
		return OP_INTEGER;
	return op == OP_KNOWN_NAME ? OP_NAME : op;
}

/* NaN is the largest, and -0.0 is less than 0.0. */
static int
compare_doubles(double a, double b)
{
	if (isnan(a) || isnan(b))
		return ORDER_OF(!isnan(b), !isnan(a));
	return a != b ? ORDER_OF(a, b) : ORDER_OF(!signbit(a), !signbit(b));
}

static int
compare_numbers(Value a, Value b)
{
	int order = compare_doubles(value_number(a), value_number(b));

	if (order != 0)
		return order;
	return a.type != b.type ? ORDER_OF(a.type, b.type) : ORDER_OF(a.integer, b.integer);
}

static int
compare_literals(Value a, Value b)
{
	switch (a.type)
	{
		case VALUE_INTEGER:
		case VALUE_REAL:
			return compare_numbers(a, b);
		case VALUE_STRING:
			return bytes_compare(value_string(a), value_string(b));
		case VALUE_ABSTIME:
			return a.integer != b.integer ? ORDER_OF(a.integer, b.integer)
										  : ORDER_OF(a.offset, b.offset);
		case VALUE_RELTIME:
			return compare_doubles(a.real, b.real);
		default:
			return 0;
	}
}

static int
compare_children(Nodes a, Nodes b)
{
	int order = 0;

	host_poll();
	while (order == 0 && nodes_left(&a) && nodes_left(&b))
		order = code_compare(nodes_take(&a), nodes_take(&b));
	return order != 0 ? order : ORDER_OF(nodes_left(&a), nodes_left(&b));
}

int
code_compare(Code a, Code b)
{
	Op family = family_of(a);

	if (family != family_of(b))
		return ORDER_OF(family, family_of(b));
	if (bytes_equal(code_bytes(a), code_bytes(b)))
		return 0;
	if (family == OP_NAME)
		return bytes_compare_folded(code_name(a).text, code_name(b).text);
	if (op_is_literal(family))
		return compare_literals(literal_value(a), literal_value(b));
	return compare_children(code_body(a), code_body(b));
}

static int
compare_attributes(const Attribute *a, const Attribute *b)
{
	int order = name_compare(&a->name, &b->name);

	return order != 0 ? order : code_compare(a->value, b->value);
}

int
ad_compare(Ad *a, Ad *b)
{
	int order = ORDER_OF(ad_attribute_count(a), ad_attribute_count(b));
	AdCursor in_a;
	AdCursor in_b;
	Attribute of_a;
	Attribute of_b;

	if (order != 0 || bytes_equal(a->stored, b->stored))
		return order;
	ad_cursor_begin(&in_a, a, false);
	ad_cursor_begin(&in_b, b, false);
	while (order == 0 && ad_cursor_next(&in_a, &of_a) && ad_cursor_next(&in_b, &of_b))
		order = compare_attributes(&of_a, &of_b);
	ad_cursor_end(&in_a);
	ad_cursor_end(&in_b);
	return order;
}
