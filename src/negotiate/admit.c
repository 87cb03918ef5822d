#include "negotiate/admit.h"

#include "lang/parser.h"
#include "lang/value.h"

#define PRIVATE_PREFIX BYTES("_condor_priv")
#define REQUEST_PREFIX BYTES("Request")

static const NameId secrets[] = {NAME_Capability,  NAME_ChildClaimIds, NAME_ClaimId,
								 NAME_ClaimIdList, NAME_ClaimIds,      NAME_TransferKey};

/* Every job requests these, so a slot that does not state one is taken to have enough. */
static const char *const basic_resources[] = {"Cpus", "Memory", "Disk"};

typedef struct Admission
{
	Ad *ad;
	StringInfoData added; /* names and values; its data is NULL until there are some */
} Admission;

static bool
has_prefix(Bytes name, Bytes prefix)
{
	return bytes_equal_folded((Bytes){name.data, Min(name.length, prefix.length)}, prefix);
}

static bool
is_secret(const AdName *name)
{
	for (size_t i = 0; i < lengthof(secrets); i++)
		if (name->id == secrets[i])
			return true;
	return has_prefix(name->text, PRIVATE_PREFIX);
}

/* The prefix sorts before every letter, so this unpacks next to nothing. */
static bool
has_private_name(Ad *ad)
{
	AdCursor cursor;
	Attribute attribute;
	bool found = false;

	ad_cursor_begin(&cursor, ad, false);
	while (ad_cursor_next(&cursor, &attribute))
		if (bytes_compare_folded(attribute.name.text, PRIVATE_PREFIX) >= 0)
		{
			found = has_prefix(attribute.name.text, PRIVATE_PREFIX);
			break;
		}
	ad_cursor_end(&cursor);
	return found;
}

static bool
has_secret(Ad *ad)
{
	for (size_t i = 0; i < lengthof(secrets); i++)
		if (ad_find_id(ad, secrets[i]))
			return true;
	return has_private_name(ad);
}

static Code
finish(Admission *admission)
{
	StringInfo out = &admission->added;
	AdCursor cursor;
	Attribute attribute;

	if (!out->data && !has_secret(admission->ad))
		return NULL;
	if (!out->data)
		initStringInfo(out);
	ad_cursor_begin(&cursor, admission->ad, true);
	while (ad_cursor_next(&cursor, &attribute))
		if (!is_secret(&attribute.name))
			code_write_attribute(out, &attribute);
	ad_cursor_end(&cursor);
	code_wrap_ad(out, 0);
	return code_at(out, 0);
}

/* Returns where the value is to be written. */
static StringInfo
add_name(Admission *admission, NameId id)
{
	AdName name = name_from_id(id);

	if (!admission->added.data)
		initStringInfo(&admission->added);
	code_write_name(&admission->added, &name);
	return &admission->added;
}

static void
add_default(Admission *admission, NameId id, const char *expression)
{
	Source source = source_of(bytes_of_string(expression), NULL);
	StringInfo out;
	int start;

	if (ad_find_id(admission->ad, id))
		return;
	out = add_name(admission, id);
	start = out->len;
	if (!parse_expression(&source, out))
	{
		/* Only a list of resources that passes the limit of size gets here. */
		out->len = start;
		code_write_value(out, ERROR_VALUE);
	}
}

/* Requirements */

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
	return has_prefix(attribute->name.text, REQUEST_PREFIX) &&
		   !has_prefix(attribute->name.text, BYTES("Requested")) &&
		   code_op(attribute->value) != OP_STRING;
}

static const char *
job_requirements(Ad *job)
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

/* Empty unless the attribute is written as a string. */
static Bytes
find_string(Ad *ad, NameId id)
{
	Code found = ad_find_id(ad, id);

	return found && code_op(found) == OP_STRING ? value_string(literal_value(found)) : BYTES("");
}

/* Takes the bytes before the first of these delimiters, and drops the delimiter. */
static Bytes
take_until(Bytes *text, const char *delimiters)
{
	const char *end = text->data + text->length;
	Bytes taken = {text->data, 0};

	while (taken.length < text->length && !strchr(delimiters, taken.data[taken.length]))
		taken.length++;
	*text = bytes_between(taken.data + Min(taken.length + 1, text->length), end);
	return taken;
}

static const char *
slot_requirements(Ad *slot)
{
	StringInfoData text;

	initStringInfo(&text);
	appendStringInfoString(&text, "MY.Start");
	require_basics(&text, seen_from_slot);
	require_amount(&text, seen_from_slot, BYTES("GPUs"));
	for (Bytes list = find_string(slot, NAME_MachineResources); list.length > 0;)
	{
		Bytes resource = take_until(&list, ", \t");

		if (is_custom_resource(resource) && !bytes_equal_folded(resource, BYTES("GPUs")))
			require_amount(&text, seen_from_slot, resource);
	}
	return text.data;
}

/* Owner is User without its domain. There is no domain to add to an Owner. */
static void
add_identity(Admission *admission, Bytes user)
{
	Code owner = ad_find_id(admission->ad, NAME_Owner);

	if (ad_find_id(admission->ad, NAME_User))
		user = find_string(admission->ad, NAME_User);
	else if (owner)
		buffer_append(add_name(admission, NAME_User), code_bytes(owner));
	else
		code_write_leaf(add_name(admission, NAME_User), OP_STRING, user);
	if (!owner && user.length > 0)
		code_write_leaf(add_name(admission, NAME_Owner), OP_STRING, take_until(&user, "@"));
}

/* HTCondor's JOB_DEFAULT_REQUESTCPUS, JOB_DEFAULT_REQUESTMEMORY and JOB_DEFAULT_REQUESTDISK. */
static void
add_requests(Admission *admission)
{
	add_default(admission, NAME_RequestCpus, "1");
	add_default(admission, NAME_RequestMemory, "128");
	add_default(admission, NAME_RequestDisk,
				ad_find_id(admission->ad, NAME_TransferInputSizeMB)
					? "max({1024, (TransferInputSizeMB + 1) * 1.25}) * 1024"
					: "1048576");
}

Code
admit_record(Ad *ad)
{
	return finish(&(Admission){.ad = ad});
}

Code
admit_slot(Ad *slot)
{
	Admission admission = {.ad = slot};

	if (!ad_find_id(slot, NAME_Requirements))
	{
		add_default(&admission, NAME_Start, "true");
		add_default(&admission, NAME_Requirements, slot_requirements(slot));
	}
	return finish(&admission);
}

Code
admit_job(Ad *job, Bytes user)
{
	Admission admission = {.ad = job};

	add_default(&admission, NAME_JobStatus, "1");
	add_identity(&admission, user);
	add_requests(&admission);
	if (!ad_find_id(job, NAME_Requirements))
		add_default(&admission, NAME_Requirements, job_requirements(job));
	return finish(&admission);
}
