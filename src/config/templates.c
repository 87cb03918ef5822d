#include "config/templates.h"

#include "config/text.h"

static const Template templates[] = {
#include "config/templates.def"
};

bool
template_category_exists(Bytes category)
{
	for (size_t i = 0; i < lengthof(templates); i++)
		if (text_is(category, templates[i].category))
			return true;
	return false;
}

const Template *
template_find(Bytes category, Bytes name)
{
	for (size_t i = 0; i < lengthof(templates); i++)
		if (text_is(name, templates[i].name) && text_is(category, templates[i].category))
			return &templates[i];
	return NULL;
}

const Template *
template_setting(Bytes knob)
{
	for (size_t i = 0; i < lengthof(templates); i++)
		for (Bytes text = bytes_of_string(templates[i].text); text.length > 0;)
		{
			Bytes line = text_take_field(&text, '\n');

			if (bytes_equal_folded(text_take_field(&line, '='), knob))
				return &templates[i];
		}
	return NULL;
}

/* They are counted from 1. */
static Bytes
arguments_from(Bytes arguments, int number)
{
	while (--number > 0)
		text_take_filled_field(&arguments);
	return text_trim(arguments);
}

static Bytes
argument_at(Bytes arguments, int number)
{
	arguments = arguments_from(arguments, number);
	return text_take_filled_field(&arguments);
}

static Bytes
parameter_value(Bytes parameter, Bytes arguments)
{
	int number = text_take_number(&parameter);
	Bytes value = text_take_char(&parameter, '+') ? arguments_from(arguments, number)
												  : argument_at(arguments, number);

	if (text_take_char(&parameter, '?'))
		return value.length > 0 ? BYTES("true") : BYTES("false");
	return value.length == 0 && text_take_char(&parameter, ':') ? parameter : value;
}

bool
template_fill(const Template *template, Bytes arguments, StringInfo out)
{
	Bytes text = bytes_of_string(template->text);
	const char *dollar;

	while ((dollar = text_find(text, '$')))
	{
		Bytes parameter;

		buffer_append(out, bytes_between(text.data, dollar));
		text = text_from(text, dollar + 2);
		if (is_digit(text.data[0]) && text_take_bracketed(&text, &parameter))
			buffer_append(out, parameter_value(parameter, arguments));
		else
			buffer_append(out, bytes_between(dollar, text.data));
	}
	buffer_append(out, text);
	return template->min_arguments == 0 ||
		   argument_at(arguments, template->min_arguments).length > 0;
}
