/* Leads from a part of an expanded value back to the line where it was written. */
#include "config/lint/shape.h"

Place
place_of(const Linter *linter, const Assignment *assignment)
{
	int line = assignment_is_written(assignment) ? assignment->origin.line : 0;

	return (Place){linter->lines[line].is_use ? 0 : line, assignment->name.data};
}

static bool
starts_with_clue(Bytes text, Bytes clue)
{
	for (int i = 0; i < clue.length; i++)
	{
		if (is_space(clue.data[i]))
			continue;
		text_skip_blanks(&text);
		if (text.length == 0 || fold_case(text.data[0]) != fold_case(clue.data[i]))
			return false;
		text = text_from(text, text.data + 1);
	}
	return text.length == 0 || !is_name_part(text.data[0]) || !is_name_part(text.data[-1]);
}

static bool
holds_clue(Bytes line, Bytes clue)
{
	for (const char *at = line.data; at < text_end(line); at++)
		if (!is_space(*at) && (at == line.data || !is_name_part(at[-1]) || !is_name_part(*at)) &&
			starts_with_clue(text_from(line, at), clue))
			return true;
	return false;
}

Place
place_within(Linter *linter, const Assignment *assignment, Bytes clue)
{
	Place place = place_of(linter, assignment);
	int first = place.line;

	clue = text_trim(clue);
	for (; first > 0 && clue.length > 0 && place.line <= linter->lines[first].last; place.line++)
	{
		Bytes line = linter->lines[place.line].text;

		if (place.line == first)
			text_take_field(&line, '=');
		else if (text_take_char(&line, '#'))
			continue;
		if (!config_spend(linter->config, line.length + 1))
			break;
		if (holds_clue(line, clue))
			return place;
	}
	return (Place){0};
}

Place
place_on_trail(Linter *linter, Bytes clue)
{
	Place place = {0};

	for (int i = 0; place.line == 0 && i < linter->subject.trail_length; i++)
		place = place_within(linter, linter->subject.trail[i], clue);
	return place;
}

Place
place_of_text(Linter *linter, Bytes clue)
{
	const Subject *subject = &linter->subject;
	Place place = place_on_trail(linter, clue);

	if (place.line > 0)
		return place;
	for (int i = 0; i < subject->trail_length; i++)
		if (linter->lines[subject->trail[i]->origin.line].is_use)
			return place;
	return place_of(linter, subject->assignment);
}

/* A macro within the code keeps it from being found whole, but not its first name. */
Place
place_of_code(Linter *linter, Code code)
{
	Place place = place_on_trail(linter, code_printed(code));
	Code name = first_reference(code);

	return place.line > 0 ? place : place_of_text(linter, code_printed(name ? name : code));
}
