#include "config/macro.h"

#include "config/functions.h"

static bool
is_macro_name_part(char c)
{
	return is_knob_name_part(c) || c == ASSIGNMENT_MARK;
}

static bool
is_fallback_part(char c)
{
	return is_macro_name_part(c) || c == '$' || c == ' ' || c == ',' || c == '\\' || c == ':';
}

static bool
is_not_closing(char c)
{
	return c != ')';
}

/* Brackets admit any character, but do not nest. */
static Bytes
take_fallback(Bytes *text)
{
	const char *start = text->data;

	text_take_while(text, is_fallback_part);
	while (text_take_char(text, '('))
	{
		text_take_while(text, is_not_closing);
		text_take_char(text, ')');
		text_take_while(text, is_fallback_part);
	}
	return bytes_between(start, text->data);
}

static void
take_body(Bytes *text, Macro *macro)
{
	if (macro->function.length > 0)
	{
		macro->name = macro->body = text_take_while(text, is_not_closing);
		return;
	}
	macro->name = text_take_while(text, is_macro_name_part);
	if (text_take_char(text, ':'))
		macro->fallback = take_fallback(text);
	macro->body = bytes_between(macro->name.data, text->data);
}

/* With "text" at a dollar sign, takes as much as could belong to a macro. */
static bool
take_macro(Bytes *text, Macro *macro)
{
	const char *start = text->data;
	bool left_for_the_job;

	text_take_char(text, '$');
	left_for_the_job = text_take_char(text, '$');
	*macro = (Macro){.function = text_take_while(text, is_name_part), .fallback = BYTES("")};
	if (left_for_the_job ||
		(macro->function.length > 0 && !macro_function_exists(macro->function)) ||
		!text_take_char(text, '('))
		return false;
	take_body(text, macro);
	if (!text_take_char(text, ')'))
		return false;
	macro->whole = bytes_between(start, text->data);
	return true;
}

bool
macro_find(Config *config, Bytes text, Macro *macro)
{
	Bytes unsettled = {text.data, 0};
	const char *dollar;

	while ((dollar = text_find(text, '$')))
	{
		Bytes rest = text_from(text, dollar);
		bool found = take_macro(&rest, macro);

		if (!config_spend(config, STEP_COST + (rest.data - text.data)))
			return false;
		if (dollar > text_end(unsettled) || unsettled.length == 0)
			unsettled = (Bytes){dollar, 0};
		if (found)
		{
			macro->unsettled = unsettled.data;
			return true;
		}
		unsettled = bytes_between(unsettled.data, Max(text_end(unsettled), rest.data));
		text = text_from(text, text_end(macro->function));
	}
	return false;
}
