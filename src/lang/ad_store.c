/* Makes the stored form that ad_format.h describes. */
#include "lang/ad.h"

#include <lz4.h>
#include <lz4hc.h>

#include "lang/host.h"

/* A value of more bytes than this goes to the end of cold. */
#define SHORT_VALUE_SIZE 48

/* Past this, hot takes only marks, so that its offsets fit in 16 bits. */
#define HOT_VALUES_SIZE 32768

/* Less is read faster than it is unpacked, and leaves the row under the server's threshold. */
#define SMALLEST_PACKED_SIZE 768

/* What fits in a page beside a few other columns. Only an ad past it is worth packing hard. */
#define PAGE_ROOM 7900
#define HARD_PACKING_LEVEL 4
#define LARGEST_HARD_PACKED_SIZE (256 * 1024)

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
} Layout;

static void
add_value(Layout *layout, Part part, Code value)
{
	Bytes bytes = code_bytes(value);
	bool is_string = code_op(value) == OP_STRING;
	StringInfo here = &layout->parts[part];
	StringInfo apart = &layout->parts[is_string ? STRINGS : EXPRESSIONS];

	if (bytes.length <= SHORT_VALUE_SIZE && (part != HOT || here->len < HOT_VALUES_SIZE))
	{
		buffer_append(here, bytes);
		return;
	}
	code_write_packed(here, is_string ? MARK_STRING : MARK_EXPRESSION, apart->len);
	buffer_append(apart, bytes);
}

static void
add_uint16(StringInfo out, uint16 number)
{
	buffer_append(out, bytes_between(&number, &number + 1));
}

static void
add_known(Layout *layout, const Attribute *attribute)
{
	layout->header.known_count++;
	if (name_is_scope(attribute->name.id))
		layout->header.flags |= AD_HIDES_SCOPE_NAME;
	add_uint16(&layout->parts[IDS], attribute->name.id);
	add_uint16(&layout->parts[OFFSETS], layout->parts[HOT].len);
	if (attribute->name.flips != 0)
		code_write_packed(&layout->parts[HOT], MARK_FLIPS, attribute->name.flips);
	add_value(layout, HOT, attribute->value);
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
		while (shared < Min(name.length, last.length) && name.data[shared] == last.data[shared])
			shared++;

	varint_write(names, shared);
	varint_write(names, name.length - shared);
	buffer_append(names, (Bytes){name.data + shared, name.length - shared});
	add_value(layout, NAMES, attribute->value);
	layout->last_name = name;
}

/* Appends cold compressed, and says so, unless that is not worth it. */
static bool
pack(Bytes cold, int room_in_page, StringInfo out)
{
	int start = out->len;
	int bound = LZ4_compressBound(cold.length);
	bool may_pack_hard = cold.length <= LARGEST_HARD_PACKED_SIZE;
	char *to;
	int size = cold.length;

	if (cold.length < SMALLEST_PACKED_SIZE)
		return false;
	to = (char *) buffer_extend(out, bound);

	/* Quick packing seldom saves much more than a third, so do not try it where that is too little.
	 */
	if (!may_pack_hard || cold.length / 3 * 2 <= room_in_page)
		size = LZ4_compress_default(cold.data, to, cold.length, bound);
	if (may_pack_hard && size > room_in_page)
		size = LZ4_compress_HC(cold.data, to, cold.length, bound, HARD_PACKING_LEVEL);
	out->len = start + (size < cold.length ? size : 0);
	return out->len > start;
}

void
ad_store(Code code, StringInfo out)
{
	Layout layout = {.header.version = FORMAT_VERSION};
	StringInfo cold = &layout.parts[NAMES];
	int start = out->len;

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

	buffer_extend(out, sizeof(AdHeader));
	for (Part part = IDS; part <= SKIPS; part++)
		buffer_append(out, bytes_of(&layout.parts[part]));
	if (pack(bytes_of(cold), PAGE_ROOM - (out->len - start), out))
		layout.header.flags |= AD_PACKED;
	else
		buffer_append(out, bytes_of(cold));
	memcpy(out->data + start, &layout.header, sizeof(AdHeader));

	for (Part part = 0; part < PART_COUNT; part++)
		pfree(layout.parts[part].data);
}
