#include "config/functions.h"

#include "config/constant.h"
#include "config/expand.h"
#include "config/path.h"
#include "lang/printer.h"

#define MAX_FORMAT_WIDTH 1000

typedef struct MacroCall
{
	Config *config;
	Bytes name;
	Bytes arguments; /* those not yet taken */
	StringInfo out;
} MacroCall;

typedef void (*MacroFunction)(MacroCall *call);

static bool
fail(const MacroCall *call, const char *expected, Bytes found)
{
	/* The arguments end at the first closing bracket, which surprises. */
	const char *hint = text_find(found, '(') ? "; put the expression in a knob and name that" : "";

	return config_fail(call->config,
					   psprintf("$%.*s() expected %s, not %s%s", call->name.length, call->name.data,
								expected, config_quote(found), hint));
}

/* An argument is the name of a knob if there is one, and otherwise stands for itself. */
static Bytes
resolve(const MacroCall *call, Bytes argument)
{
	Assignment *assignment = config_find(call->config, argument);

	return assignment ? expand_assignment(call->config, assignment) : argument;
}

static Bytes
take_argument(MacroCall *call)
{
	return resolve(call, text_take_field(&call->arguments, ','));
}

/* Zero after an error. */
static Value
take_number(MacroCall *call)
{
	Bytes text = take_argument(call);
	Value number = constant_number(call->config, text);

	if (value_is_number(number))
		return number;
	fail(call, "a number", text);
	return integer_value(0);
}

static int64
take_integer(MacroCall *call)
{
	Value number = take_number(call);

	if (number.type != VALUE_REAL)
		return number.integer;
	if (FLOAT8_FITS_IN_INT64(number.real))
		return (int64) number.real;
	fail(call, "a number that fits an integer", bytes_of_string(psprintf("%g", number.real)));
	return 0;
}

static bool
is_flag(char c)
{
	return c == '-' || c == '+' || c == '0';
}

static bool
is_size_letter(char c)
{
	return c == 'l' || c == 'h';
}

/* Takes all up to the next conversion. */
static Bytes
take_format_text(Bytes *format)
{
	const char *start = format->data;
	const char *end = text_end(*format);
	const char *at = start;

	while (at < end && (*at != '%' || (at + 1 < end && at[1] == '%')))
		at += *at == '%' ? 2 : 1;
	*format = text_from(*format, at);
	return bytes_between(start, at);
}

/*
 * The remaining arguments as a format that is safe to give to printf, with one of these conversions
 * at this size. NULL after an error.
 */
static const char *
take_format(MacroCall *call, const char *conversions, const char *size)
{
	Bytes format = call->arguments;
	Bytes head = take_format_text(&format);
	bool well_formed = text_take_char(&format, '%');

	text_take_while(&format, is_flag);
	well_formed &= text_take_number(&format) <= MAX_FORMAT_WIDTH;
	if (text_take_char(&format, '.'))
		well_formed &= text_take_number(&format) <= MAX_FORMAT_WIDTH;
	head = bytes_between(head.data, format.data);
	text_take_while(&format, is_size_letter);
	if (well_formed && format.length > 0 && strchr(conversions, format.data[0]))
	{
		Bytes tail = take_format_text(&format);

		if (format.length == 0)
			return psprintf("%.*s%s%.*s", head.length, head.data, size, tail.length, tail.data);
	}
	fail(call, psprintf("a format such as %%%c", conversions[0]), call->arguments);
	return NULL;
}

static void
call_int(MacroCall *call)
{
	int64 integer = take_integer(call);
	const char *format = call->arguments.length > 0 ? take_format(call, "diouxX", "ll") : "%lld";

	if (format)
		appendStringInfo(call->out, format, (long long) integer);
}

static void
call_real(MacroCall *call)
{
	double real = value_number(take_number(call));
	int start = call->out->len;
	const char *format;

	if (call->arguments.length == 0)
		appendStringInfo(call->out, "%.16G", real);
	else if ((format = take_format(call, "feEgG", "")))
	{
		appendStringInfo(call->out, format, real);
		if (!strchr(call->out->data + start, '.'))
			appendStringInfoString(call->out, ".0");
	}
}

static void
call_string(MacroCall *call)
{
	Bytes text = take_argument(call);
	const char *format = call->arguments.length > 0 ? take_format(call, "s", "") : "%s";
	StringInfoData result;

	initStringInfo(&result);
	if (constant_evaluate(call->config, text, &result) && code_op(code_at(&result, 0)) == OP_STRING)
		text = value_string(literal_value(code_at(&result, 0)));
	if (format)
		appendStringInfo(call->out, format, pnstrdup(text.data, text.length));
	pfree(result.data);
}

static void
call_eval(MacroCall *call)
{
	Bytes text = text_trim(resolve(call, text_trim(call->arguments)));
	StringInfoData result;

	if (text.length == 0)
		return;
	initStringInfo(&result);
	if (!constant_evaluate(call->config, text, &result))
		fail(call, "an expression", text);
	else if (code_op(code_at(&result, 0)) == OP_STRING)
		buffer_append(call->out, value_string(literal_value(code_at(&result, 0))));
	else if (code_within_limits(code_at(&result, 0)))
		print_code(call->out, code_at(&result, 0), PRINT_HTCONDOR);
	else
		config_fail_limit(call->config, "the result of $EVAL() is too large or too deep");
	pfree(result.data);
}

static void
call_choice(MacroCall *call)
{
	int64 index = take_integer(call);
	Bytes list = call->arguments;

	if (!text_find(list, ','))
	{
		if (!config_find(call->config, text_trim(list)))
			fail(call, "a list or the name of one", list);
		list = take_argument(call);
	}
	for (int64 i = 0; list.length > 0; i++)
	{
		Bytes item = text_take_filled_field(&list);

		if (i == index)
		{
			buffer_append(call->out, item);
			return;
		}
	}
	config_fail(call->config, psprintf("$CHOICE() has no item number %lld", (long long) index));
}

/* A negative count is from the end. */
static int
place_within(int64 count, int length)
{
	return (int) (count < 0 ? Max(length + count, 0) : Min(count, length));
}

static void
call_substr(MacroCall *call)
{
	Assignment *assignment = config_find(call->config, text_take_field(&call->arguments, ','));
	Bytes text = assignment ? expand_assignment(call->config, assignment) : BYTES("");

	text = text_from(text, text.data + place_within(take_integer(call), text.length));
	if (call->arguments.length > 0)
		text.length = place_within(take_integer(call), text.length);
	buffer_append(call->out, text);
}

static void
call_file(MacroCall *call)
{
	path_append_parts(call->out, take_argument(call), text_from(call->name, call->name.data + 1));
}

static void
call_dirname(MacroCall *call)
{
	path_append_parts(call->out, take_argument(call), BYTES("p"));
}

static void
call_basename(MacroCall *call)
{
	int start = call->out->len;
	Bytes suffix;
	int cut;

	path_append_parts(call->out, take_argument(call), BYTES("nx"));
	suffix = text_trim(call->arguments);
	cut = call->out->len - suffix.length;
	if (cut >= start && bytes_equal_folded((Bytes){call->out->data + cut, suffix.length}, suffix))
		call->out->len = cut;
}

static void
call_env(MacroCall *call)
{
	config_fail_host(call->config, "$ENV() is not supported, since no environment is read");
}

static void
call_random(MacroCall *call)
{
	config_fail_host(
		call->config,
		psprintf("$%.*s() is not supported, since a policy must read the same every time",
				 call->name.length, call->name.data));
}

static MacroFunction
find_function(Bytes name)
{
	static const struct
	{
		const char *name;
		MacroFunction call;
	} functions[] = {
		{"INT", call_int},
		{"REAL", call_real},
		{"STRING", call_string},
		{"EVAL", call_eval},
		{"CHOICE", call_choice},
		{"SUBSTR", call_substr},
		{"BASENAME", call_basename},
		{"DIRNAME", call_dirname},
		{"ENV", call_env},
		{"RANDOM_CHOICE", call_random},
		{"RANDOM_INTEGER", call_random},
	};

	for (size_t i = 0; i < lengthof(functions); i++)
		if (bytes_equal(name, bytes_of_string(functions[i].name)))
			return functions[i].call;
	return text_take_char(&name, 'F') && path_options_valid(name) ? call_file : NULL;
}

bool
macro_function_exists(Bytes name)
{
	return find_function(name) != NULL;
}

void
macro_function_call(Config *config, Bytes name, Bytes arguments, StringInfo out)
{
	MacroFunction function = find_function(name);

	if (function)
		function(&(MacroCall){config, name, arguments, out});
}
