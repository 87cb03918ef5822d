#include "dump/builder.h"

void
builder_fail(Builder *builder, const char *message)
{
	if (!builder_failed(builder))
		builder->source->error = syntax_error(builder->source->at, message);
}

/* Whether there is room for this many more levels. */
static bool
within_limits(Builder *builder, int height)
{
	Source *source = builder->source;

	host_poll();
	if (builder_failed(builder))
		return false;
	if (builder->depth + height > CODE_MAX_HEIGHT)
		source->error = limit_error(source->at, TOO_DEEP);
	else if (builder->out->len > CODE_MAX_SIZE)
		source->error = limit_error(source->at, TOO_LARGE);
	return !builder_failed(builder);
}

void
builder_open(Builder *builder)
{
	if (within_limits(builder, 1))
		builder->starts[builder->depth++] = builder->out->len;
}

void
builder_close(Builder *builder, Op op)
{
	if (!within_limits(builder, 0))
		return;
	builder->depth--;
	if (op == OP_AD)
		code_wrap_ad(builder->out, builder->starts[builder->depth]);
	else
		code_wrap(builder->out, builder->starts[builder->depth], op);
	within_limits(builder, 0);
}

void
builder_add_name(Builder *builder, Bytes text)
{
	AdName name = name_from_text(text);

	if (text.length == 0)
		builder_fail(builder, "expected an attribute name");
	if (within_limits(builder, 1))
		code_write_name(builder->out, &name);
}

void
builder_add_value(Builder *builder, Value value)
{
	if (within_limits(builder, 1))
		code_write_value(builder->out, value);
}

void
builder_add_expression(Builder *builder, Bytes text)
{
	Source expression = source_of(text, builder->source->zone);

	if (within_limits(builder, 1) &&
		!parse_nested_expression(&expression, builder->depth, builder->out))
	{
		builder->source->error = expression.error;
		builder->source->error.at = builder->source->at;
	}
}
