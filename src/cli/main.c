/* Reads the command line, and hands over to a command. */
#include "cli/command.h"

#include "getopt_long.h"
#include "lib/stringinfo.h"

#include "cli/connection.h"

#define MAX_OPTIONS 64

static const Command *const commands[] = {
	&load_command,    &sync_command, &negotiate_command, &status_command,
	&what_if_command, &why_command,  &lint_command,      NULL};

static const char *wants_help;
static const char *wants_version;

static const Option general_options[] = {
	{"version", NULL, "show the version, then exit", &wants_version, 'V'},
	{"help", NULL, "show this help, then exit", &wants_help, '?'},
	{0}};

/* Options may come before the command's name, so getopt is told of every command's. */
typedef struct Parser
{
	int count;
	struct option names[MAX_OPTIONS + 1];
	const char *values[MAX_OPTIONS];
	StringInfoData letters;
} Parser;

void
exit_with_usage(void)
{
	pg_log_error_hint("Try \"%s --help\" for more information.", PROGRAM_NAME);
	exit(EXIT_USAGE);
}

static void
print_options(const Option *options)
{
	for (const Option *option = options; option->name; option++)
	{
		char letter[] = {'-', option->letter, ',', '\0'};
		char name[64];

		snprintf(name, sizeof(name), "%s%s%s", option->name, option->argument ? "=" : "",
				 option->argument ? option->argument : "");
		printf("  %-3s --%-19s %s\n", option->letter ? letter : "", name, option->help);
	}
}

static void
print_help(void)
{
	printf("%s feeds and runs a pool of HTCondor ClassAds in PostgreSQL.\n", PROGRAM_NAME);
	for (const Command *const *command = commands; *command; command++)
	{
		printf("\n%s %s [OPTION]...%s\n  %s\n", PROGRAM_NAME, (*command)->name,
			   (*command)->operands, (*command)->help);
		print_options((*command)->options);
	}
	printf("\nConnection options:\n");
	print_options(connection_options);
	printf("\nOther options:\n");
	print_options(general_options);
	printf("\nExit status: 0 success, 1 failure, 2 wrong usage, 3 no connection.\n");
}

static void
add_options(Parser *parser, const Option *options)
{
	for (const Option *option = options; option->name; option++)
	{
		if (parser->count == MAX_OPTIONS)
			pg_fatal("the commands have too many options");
		parser->names[parser->count++] = (struct option){
			option->name, option->argument ? required_argument : no_argument, NULL, option->letter};
		if (option->letter)
			appendStringInfo(&parser->letters, "%c%s", option->letter, option->argument ? ":" : "");
	}
}

static void
read_options(Parser *parser, int argc, char **argv)
{
	initStringInfo(&parser->letters);
	add_options(parser, general_options);
	add_options(parser, connection_options);
	for (const Command *const *command = commands; *command; command++)
		add_options(parser, (*command)->options);

	for (;;)
	{
		int index = -1;
		int letter = getopt_long(argc, argv, parser->letters.data, parser->names, &index);

		if (letter == -1)
			return;
		/* getopt also answers "?" when it has reported a mistake. */
		if (letter == '?' && index < 0 && strcmp(argv[optind - 1], "-?") != 0)
			exit_with_usage();
		if (index < 0)
			for (index = 0; parser->names[index].val != letter;)
				index++;
		parser->values[index] = optarg ? optarg : "";
	}
}

/* Moves to these options the values that were given for them. */
static void
deliver(Parser *parser, const Option *options)
{
	for (const Option *option = options; option->name; option++)
		for (int i = 0; i < parser->count; i++)
			if (parser->values[i] && strcmp(parser->names[i].name, option->name) == 0)
			{
				*option->value = parser->values[i];
				parser->values[i] = NULL;
			}
}

static const Command *
find_command(const char *name)
{
	if (!name)
		usage_error("no command given");
	for (const Command *const *command = commands; *command; command++)
		if (strcmp((*command)->name, name) == 0)
			return *command;
	usage_error("unknown command \"%s\"", name);
}

static void
run_command(Parser *parser, char **words)
{
	const Command *command = find_command(words[0]);

	deliver(parser, connection_options);
	deliver(parser, command->options);
	for (int i = 0; i < parser->count; i++)
		if (parser->values[i])
			usage_error("%s has no option --%s", command->name, parser->names[i].name);
	command->run(words + 1);
}

int
main(int argc, char **argv)
{
	static Parser parser;

	pg_logging_init(argv[0]);
	read_options(&parser, argc, argv);
	deliver(&parser, general_options);
	if (wants_help)
		print_help();
	else if (wants_version)
		printf("%s %s\n", PROGRAM_NAME, CLASSAD_VERSION);
	else
		run_command(&parser, argv + optind);

	if (fflush(stdout) != 0)
		pg_fatal("could not write to standard output: %m");
	return EXIT_SUCCESS;
}
