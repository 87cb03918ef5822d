/* Makes the stored form that ad_format.h describes. */
#include "lang/ad.h"

#include "lang/host.h"
#include "lang/pack.h"

StaticAssertDecl(DICTIONARY_SIZE <= ID_PAGES * 256, "ids must fit their pages");

/* A value of more bytes than this goes to the end of cold. */
#define LARGEST_HOT_VALUE 40
#define LARGEST_VALUE_AMONG_NAMES 96

/* A hot value's id, an offset and a MARK_RESPELT. */
#define KNOWN_ENTRY_OVERHEAD 16

/* Past this, hot takes only marks, so that its offsets fit in 16 bits. */
#define HOT_VALUES_SIZE 32768

/* What fits in a page beside a few other columns. */
#define PAGE_ROOM 7950

typedef enum Part
{
	IDS,
	OFFSETS,
	HOT,
	SKIPS,
	NAMES,
	EXPRESSIONS,
	STRINGS,
	PART_COUNT
} Part;

typedef struct Layout
{
	AdHeader header;
	StringInfoData parts[PART_COUNT];
	Bytes last_name;
	bool keeps_cold;
} Layout;

static void
add_value(Layout *layout, Part part, Code value)
{
	Bytes bytes = code_bytes(value);
	bool is_string = code_op(value) == OP_STRING;
	StringInfo here = &layout->parts[part];
	StringInfo apart = &layout->parts[is_string ? STRINGS : EXPRESSIONS];
	bool is_short = part == HOT ? bytes.length <= LARGEST_HOT_VALUE && here->len < HOT_VALUES_SIZE
								: bytes.length <= LARGEST_VALUE_AMONG_NAMES;

	if (is_short || layout->keeps_cold)
	{
		buffer_append(here, bytes);
		return;
	}
	code_write_packed(here, is_string ? MARK_STRING : MARK_EXPRESSION, apart->len);
	buffer_append(apart, bytes);
}

static void
add_known(Layout *layout, const Attribute *attribute)
{
	StringInfo hot = &layout->parts[HOT];
	uint16 start = hot->len;

	if (known_count(&layout->header) % ENTRIES_PER_OFFSET == 0)
		buffer_append(&layout->parts[OFFSETS], bytes_between(&start, &start + 1));
	for (int page = (int) attribute->name.id >> 8; page < ID_PAGES; page++)
		layout->header.known_before[page + 1]++;
	*buffer_extend(&layout->parts[IDS], 1) = attribute->name.id;
	if (name_is_scope(attribute->name.id))
		layout->header.flags |= AD_HIDES_SCOPE_NAME;

	if (attribute->name.flips != 0)
		code_write_packed(hot, OP_INTEGER, attribute->name.flips);
	add_value(layout, HOT, attribute->value);
	if (attribute->name.flips != 0)
		code_wrap(hot, start, MARK_RESPELT);
}

static void
add_other(Layout *layout, const Attribute *attribute)
{
	StringInfo names = &layout->parts[NAMES];
	Bytes name = attribute->name.text;
	Bytes last = layout->last_name;
	int shared = 0;

	if (layout->header.other_count++ % NAMES_PER_SKIP == 0)
	{
		AdSkip skip = {name_prefix(name), names->len};

		host_poll();
		buffer_append(&layout->parts[SKIPS], bytes_between(&skip, &skip + 1));
	}
	else
		shared = bytes_shared_length(name, last);

	varint_write(names, shared);
	varint_write(names, name.length - shared);
	buffer_append(names, (Bytes){name.data + shared, name.length - shared});
	add_value(layout, NAMES, attribute->value);
	layout->last_name = name;
}

/* Fills the room that was left for the header and the ids, now that the flags are known. */
static void
put_directory(const Layout *layout, char *start)
{
	const AdHeader *header = &layout->header;
	uint8 *ids = (uint8 *) start + sizeof(AdHeader);

	memcpy(start, header, sizeof(AdHeader));
	for (int page = 0; page < ID_PAGES; page++)
		for (int i = header->known_before[page]; i < header->known_before[page + 1]; i++)
			ids[i] = rotate_id(header, layout->parts[IDS].data[i], page);
}

void
ad_store(Code code, StringInfo out)
{
	Layout layout = {.header.version = FORMAT_VERSION};
	StringInfo cold = &layout.parts[NAMES];
	int start = out->len;
	int room;

	for (Part part = 0; part < PART_COUNT; part++)
		initStringInfo(&layout.parts[part]);
	for (Nodes nodes = code_body(code); nodes_left(&nodes);)
	{
		Attribute attribute = nodes_take_attribute(&nodes);

		if (attribute.name.id == NOT_IN_DICTIONARY)
			add_other(&layout, &attribute);
		else
			add_known(&layout, &attribute);
	}

	layout.header.hot_size = layout.parts[HOT].len;
	layout.header.names_end = cold->len;
	buffer_append(cold, bytes_of(&layout.parts[EXPRESSIONS]));
	layout.header.expressions_end = cold->len;
	buffer_append(cold, bytes_of(&layout.parts[STRINGS]));
	layout.header.cold_size = cold->len;

	buffer_extend(out, (int) sizeof(AdHeader) + layout.parts[IDS].len);
	buffer_append(out, bytes_of(&layout.parts[OFFSETS]));
	room = PAGE_ROOM - (out->len - start) - layout.parts[HOT].len - layout.parts[SKIPS].len;
	layout.header.flags |= pack_block(bytes_of(cold), room, out);
	buffer_append(out, bytes_of(&layout.parts[HOT]));
	buffer_append(out, bytes_of(&layout.parts[SKIPS]));
	put_directory(&layout, out->data + start);

	for (Part part = 0; part < PART_COUNT; part++)
		pfree(layout.parts[part].data);
}

static bool
leaves_cold_alone(Ad *ad, const Attribute *change, AdPurpose purpose)
{
	Code old;

	if (change->name.id == NOT_IN_DICTIONARY)
		return !change->value && !ad_find(ad, &change->name);
	if (purpose == AD_FOR_READING)
		return true;
	if (change->value && code_bytes(change->value).length > LARGEST_HOT_VALUE)
		return false;
	old = ad_find(ad, &change->name);
	return !old || (old >= ad->hot && old < ad->skips);
}

bool
ad_can_keep_cold(Ad *ad, const Attribute *changes, int count, AdPurpose purpose)
{
	int64 growth = 0;

	if (ad_may_exceed(ad, CODE_MAX_SIZE))
		return false;
	for (int i = 0; i < count; i++)
	{
		if (!leaves_cold_alone(ad, &changes[i], purpose))
			return false;
		if (changes[i].value)
			growth += code_bytes(changes[i].value).length + KNOWN_ENTRY_OVERHEAD;
	}
	if (purpose == AD_FOR_STORING && ad->stored.length <= PAGE_ROOM &&
		ad->stored.length + growth > PAGE_ROOM)
		return false;
	return ad->header.hot_size + growth < HOT_VALUES_SIZE;
}

void
ad_store_with_cold(Code hot, const Ad *ad, StringInfo out)
{
	Layout layout = {.header = ad->header, .keeps_cold = true};

	memset(layout.header.known_before, 0, sizeof(layout.header.known_before));
	layout.header.flags &= ~AD_HIDES_SCOPE_NAME;
	for (Part part = IDS; part <= HOT; part++)
		initStringInfo(&layout.parts[part]);
	for (Nodes nodes = code_body(hot); nodes_left(&nodes);)
	{
		Attribute attribute = nodes_take_attribute(&nodes);

		add_known(&layout, &attribute);
	}
	layout.header.hot_size = layout.parts[HOT].len;

	put_directory(&layout,
				  (char *) buffer_extend(out, (int) sizeof(AdHeader) + layout.parts[IDS].len));
	buffer_append(out, bytes_of(&layout.parts[OFFSETS]));
	buffer_append(out, ad->packed);
	buffer_append(out, bytes_of(&layout.parts[HOT]));
	buffer_append(out, bytes_between(ad->skips, ad->stored.data + ad->stored.length));
}
