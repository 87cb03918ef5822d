#include "negotiate/machine_policy.h"

#include "lang/arena.h"
#include "lang/host.h"

#define MAX_SLOT_POLICIES 1000

static const struct
{
	const char *knob;
	const char *attribute;
	const char *stand_in;
	bool otherwise;
} knobs[] = {{"START", "Start", "SlotsOwnStart", true},
			 {"RANK", "Rank", "SlotsOwnRank", false},
			 {"WANT_VACATE", "WANT_VACATE", "SlotsOwnWantVacate", true},
			 {"MAXJOBRETIREMENTTIME", "MaxJobRetirementTime", "SlotsOwnRetirementTime", false}};

Config *
machine_config_create(void)
{
	Config *config = config_create("STARTD");

	for (size_t i = 0; i < lengthof(knobs); i++)
		config_set_default(config, knobs[i].knob, knobs[i].stand_in);
	return config;
}

bool
stands_for_own(const AdName *name, AdName *own, Value *otherwise)
{
	for (size_t i = 0; i < lengthof(knobs); i++)
		if (bytes_equal(name->text, bytes_of_string(knobs[i].stand_in)))
		{
			*own = name_from_text(bytes_of_string(knobs[i].attribute));
			*otherwise = knobs[i].otherwise ? boolean_value(true) : integer_value(0);
			return true;
		}
	return false;
}

static void
add_names(NameList *list, Arena *arena, Config *config, const char *knob)
{
	Knob names = config_knob(config, knob);

	for (Bytes name; names.written && (name = config_take_item(&names.value)).length > 0;)
		arena_append(arena, list->items, list->count, name_from_text(name));
}

static void
add_attribute(SlotPolicy *policy, Arena *arena, Config *config, Bytes knob, AdName name)
{
	const char *chosen = psprintf("SLOT%d_%.*s", policy->slot_id, knob.length, knob.data);
	Code code;

	host_poll();
	if (policy->slot_id == 0 || !config_knob(config, chosen).written)
		chosen = pnstrdup(knob.data, knob.length);
	code = config_knob(config, chosen).written ? config_expression(config, chosen) : NULL;
	if (code)
		arena_append(arena, policy->attributes, policy->count, ((Attribute){name, code}));
}

static void
add_slot_policy(MachinePolicy *machine, Arena *arena, Config *config, int slot_id)
{
	SlotPolicy policy = {.slot_id = slot_id};
	NameList listed = {0};

	for (int i = 0; i < machine->slot_count; i++)
		if (machine->slots[i].slot_id == slot_id)
			return;
	add_names(&listed, arena, config, "STARTD_ATTRS");
	add_names(&listed, arena, config, "STARTD_EXPRS");
	if (slot_id > 0)
		add_names(&listed, arena, config, psprintf("SLOT%d_STARTD_ATTRS", slot_id));
	for (int i = 0; i < listed.count; i++)
	{
		StringInfoData spelling;

		initStringInfo(&spelling);
		name_spell(&spelling, &listed.items[i]);
		add_attribute(&policy, arena, config, bytes_of(&spelling), listed.items[i]);
	}
	for (size_t i = 0; i < lengthof(knobs); i++)
		add_attribute(&policy, arena, config, bytes_of_string(knobs[i].knob),
					  name_from_text(bytes_of_string(knobs[i].attribute)));
	arena_append(arena, machine->slots, machine->slot_count, policy);
}

/* The n of SLOTn_X, or 0. */
static int
slot_id_of(const char *knob)
{
	char *end;
	long id;

	if (pg_strncasecmp(knob, "SLOT", 4) != 0 || !is_digit(knob[4]))
		return 0;
	id = strtol(knob + 4, &end, 10);
	return *end == '_' && id <= PG_INT32_MAX ? (int) id : 0;
}

void
machine_policy_read(MachinePolicy *policy, Config *config)
{
	Arena arena = {0}; /* lasts as long as the caller's memory */
	int position = 0;

	*policy = (MachinePolicy){0};
	add_slot_policy(policy, &arena, config, 0);
	for (const char *knob;
		 !config_error(config) && (knob = config_next_written(config, &position));)
	{
		add_slot_policy(policy, &arena, config, slot_id_of(knob));
		if (policy->slot_count > MAX_SLOT_POLICIES)
			config_reject(
				config, knob,
				"more than " CppAsString2(MAX_SLOT_POLICIES) " slots have knobs of their own");
	}
	add_names(&policy->job_attributes, &arena, config, "STARTD_JOB_ATTRS");
	add_names(&policy->job_attributes, &arena, config, "STARTD_JOB_EXPRS");
	add_names(&policy->slot_attributes, &arena, config, "STARTD_SLOT_ATTRS");
}
