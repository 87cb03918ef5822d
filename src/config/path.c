#include "config/path.h"

#include "config/text.h"

static bool
is_option(char c)
{
	return is_letter(c) && strchr("pdnxbqauwf", fold_case(c));
}

bool
path_options_valid(Bytes options)
{
	text_take_while(&options, is_option);
	return options.length == 0;
}

static int
count_option(Bytes options, uint8 letter)
{
	int count = 0;

	for (int i = 0; i < options.length; i++)
		count += fold_case(options.data[i]) == letter;
	return count;
}

static bool
is_slash(char c)
{
	return c == '/' || c == '\\';
}

static int
start_of_part(Bytes path, int end)
{
	while (end > 0 && !is_slash(path.data[end - 1]))
		end--;
	return end;
}

static int
start_of_extension(Bytes path, int name)
{
	for (int dot = path.length - 1; dot > name; dot--)
		if (path.data[dot] == '.')
			return dot;
	return path.length;
}

static Bytes
pick_parts(Bytes path, Bytes options)
{
	int directories = count_option(options, 'p') ? path.length : count_option(options, 'd');
	bool wants_name = count_option(options, 'n');
	bool wants_extension = count_option(options, 'x');
	bool bare = count_option(options, 'b');
	int name = start_of_part(path, path.length);
	int extension = start_of_extension(path, name);
	int start = name;
	int end = wants_extension ? path.length : wants_name ? extension : Max(name - bare, 0);

	if (directories == 0 && !wants_name)
		return wants_extension ? text_from(path, path.data + Min(extension + bare, end)) : path;
	for (; directories > 0 && start > 0; directories--)
		start = start_of_part(path, start - 1);
	return (Bytes){path.data + start, end - start};
}

static Bytes
without_quotes(Bytes path)
{
	bool quoted = path.length > 1 && (path.data[0] == '"' || path.data[0] == '\'') &&
				  path.data[path.length - 1] == path.data[0];

	return quoted ? (Bytes){path.data + 1, path.length - 2} : path;
}

void
path_append_parts(StringInfo out, Bytes path, Bytes options)
{
	Bytes parts = pick_parts(without_quotes(path), options);
	const char *quote = !count_option(options, 'q') ? "" : count_option(options, 'a') ? "'" : "\"";
	const char *slash = count_option(options, 'u') ? "/" : count_option(options, 'w') ? "\\" : NULL;

	appendStringInfoString(out, quote);
	for (int i = 0; i < parts.length; i++)
		buffer_append(out, (Bytes){slash && is_slash(parts.data[i]) ? slash : &parts.data[i], 1});
	appendStringInfoString(out, quote);
}
