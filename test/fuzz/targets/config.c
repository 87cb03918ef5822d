/* A condor_config text, with every knob looked up in every way. */
#include "../fuzz.h"

#include "config/config.h"

void
fuzz(Bytes input)
{
	Config *config = config_create("STARTD");
	const char *name;

	if (!config_read(config, "input", input))
		return;
	for (int position = 0; (name = config_next_written(config, &position));)
	{
		assert(config_knob(config, name).written);
		config_expression(config, name);
		config_number(config, name, 0);
		config_clear_error(config);
	}
}
