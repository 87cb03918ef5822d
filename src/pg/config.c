/* The knobs of a condor_config text, as rows. */
#include "pg/config.h"

#include "utils/builtins.h"

#include "pg/rows.h"

static int
error_code(const ConfigError *error)
{
	if (error->needs_host)
		return ERRCODE_FEATURE_NOT_SUPPORTED;
	return error->past_limit ? ERRCODE_PROGRAM_LIMIT_EXCEEDED : ERRCODE_CONFIG_FILE_ERROR;
}

static char *
describe(const ConfigError *error)
{
	const char *place = error->origin.source
							? psprintf("%s line %d", error->origin.source, error->origin.line)
							: "built-in defaults";

	if (error->knob)
		place = psprintf("%s, knob %s", place, error->knob);
	return psprintf("%s: %s", place, error->message);
}

void
check_config(const Config *config)
{
	const ConfigError *error = config_error(config);

	if (error)
		ereport(ERROR, errcode(error_code(error)), errmsg("%s", describe(error)));
}

/* Real files are full of values that only their host knows. They must not hide the others. */
static bool
excuse_unknown_value(Config *config, const char *name)
{
	const ConfigError *error = config_error(config);

	if (!error || !error->needs_host)
		return false;
	ereport(NOTICE, errmsg("the value of %s is unknown", name), errdetail("%s", describe(error)));
	config_clear_error(config);
	return true;
}

SQL_FUNCTION(classad_config)
{
	Config *config;
	const char *name;
	Rows rows;

	rows_begin(&rows, fcinfo);
	if (PG_ARGISNULL(0))
		return rows_end(&rows);
	config = config_create(PG_ARGISNULL(1) ? NULL : text_to_cstring(PG_GETARG_TEXT_PP(1)));
	config_read(config, "configuration", datum_bytes(PG_GETARG_DATUM(0)));
	check_config(config);
	for (int position = 0; (name = config_next_knob(config, &position));)
	{
		Bytes value = config_knob(config, name).value;
		bool is_known = !excuse_unknown_value(config, name);

		check_config(config);
		row_begin(&rows);
		row_add_string(&rows, name);
		row_add_if(&rows, is_known, text_datum(value));
		row_end(&rows);
	}
	return rows_end(&rows);
}
