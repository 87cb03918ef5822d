#include "negotiate/admit.h"

#include "lang/parser.h"
#include "negotiate/address.h"
#include "negotiate/requirements.h"

#define PRIVATE_PREFIX BYTES("_condor_priv")

static const NameId secrets[] = {NAME_Capability,  NAME_ChildClaimIds, NAME_ClaimId,
								 NAME_ClaimIdList, NAME_ClaimIds,      NAME_TransferKey};

typedef struct Admission
{
	Ad *ad;
	StringInfoData added; /* names and values; its data is NULL until there are some */
} Admission;

static bool
is_secret(const AdName *name)
{
	for (size_t i = 0; i < lengthof(secrets); i++)
		if (name->id == secrets[i])
			return true;
	return bytes_start_folded(name->text, PRIVATE_PREFIX);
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
			found = bytes_start_folded(attribute.name.text, PRIVATE_PREFIX);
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
		code_write_leaf(add_name(admission, NAME_Owner), OP_STRING, address_of(user).local);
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
		add_default(&admission, NAME_Requirements, default_slot_requirements(slot));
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
		add_default(&admission, NAME_Requirements, default_job_requirements(job));
	return finish(&admission);
}
