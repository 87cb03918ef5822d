#include "negotiate/requirements.h"

#include "config/config.h"

#define REQUEST_PREFIX BYTES("Request")

/* Every job requests these, so a slot that does not state one is taken to have enough. */
static const char *const basic_resources[] = {"Cpus", "Memory", "Disk"};

/* The scopes of the two ads, as the one that the Requirements are for names them. */
typedef struct Sides
{
	const char *job;
	const char *slot;
} Sides;

static const Sides seen_from_job = {"MY", "TARGET"};
static const Sides seen_from_slot = {"TARGET", "MY"};

static void
require_basics(StringInfo text, Sides sides)
{
	for (size_t i = 0; i < lengthof(basic_resources); i++)
	{
		const char *resource = basic_resources[i];

		appendStringInfo(text, "%s(%s.%s is undefined || %s.%s >= %s.Request%s)",
						 text->len > 0 ? " && " : "", sides.slot, resource, sides.slot, resource,
						 sides.job, resource);
	}
}

static bool
is_custom_resource(Bytes resource)
{
	for (size_t i = 0; i < lengthof(basic_resources); i++)
		if (bytes_equal_folded(resource, bytes_of_string(basic_resources[i])))
			return false;
	return name_is_plain(resource) && !bytes_equal_folded(resource, BYTES("Swap"));
}

/* The quotes allow a resource to be named like a keyword. */
static void
require_amount(StringInfo text, Sides sides, Bytes resource)
{
	appendStringInfo(text, " && (%s.'%.*s' ?: 0) >= (%s.Request%.*s ?: 0)", sides.slot,
					 resource.length, resource.data, sides.job, resource.length, resource.data);
}

/* As in condor_submit, Require<X> is a test that each of the devices must pass. */
static void
require_properties(StringInfo text, Ad *job, Bytes resource)
{
	const char *tag = pnstrdup(resource.data, resource.length);
	AdName test = name_from_text(bytes_of_string(psprintf("Require%s", tag)));

	if (ad_find(job, &test))
		appendStringInfo(text,
						 " && ((MY.Request%s ?: 0) == 0 ||"
						 " countMatches(MY.Require%s, TARGET.Available%s) >= MY.Request%s)",
						 tag, tag, tag, tag);
}

/* RequestedChroot and the like only look like requests. */
static bool
is_request(const Attribute *attribute)
{
	return bytes_start_folded(attribute->name.text, REQUEST_PREFIX) &&
		   !bytes_start_folded(attribute->name.text, BYTES("Requested")) &&
		   code_op(attribute->value) != OP_STRING;
}

const char *
default_job_requirements(Ad *job)
{
	StringInfoData text;
	AdCursor cursor;
	Attribute attribute;

	initStringInfo(&text);
	require_basics(&text, seen_from_job);
	ad_cursor_begin(&cursor, job, true);
	while (ad_cursor_next(&cursor, &attribute))
	{
		Bytes name = attribute.name.text;
		Bytes resource;

		if (!is_request(&attribute))
			continue;
		resource = bytes_between(name.data + REQUEST_PREFIX.length, name.data + name.length);
		if (!is_custom_resource(resource))
			continue;
		require_amount(&text, seen_from_job, resource);
		require_properties(&text, job, resource);
	}
	ad_cursor_end(&cursor);
	return text.data;
}

const char *
default_slot_requirements(Ad *slot)
{
	StringInfoData text;

	initStringInfo(&text);
	appendStringInfoString(&text, "MY.Start");
	require_basics(&text, seen_from_slot);
	require_amount(&text, seen_from_slot, BYTES("GPUs"));
	for (Bytes list = find_string(slot, NAME_MachineResources); list.length > 0;)
	{
		Bytes resource = config_take_item(&list);

		if (is_custom_resource(resource) && !bytes_equal_folded(resource, BYTES("GPUs")))
			require_amount(&text, seen_from_slot, resource);
	}
	return text.data;
}
