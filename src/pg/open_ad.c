#include "pg/open_ad.h"

#include "access/detoast.h"
#include "access/xact.h"
#include "utils/memutils.h"

#include "pg/compat.h"

#define RECENT_COUNT 4

/* A buffer that a huge ad has grown is given back when the next ad comes. */
#define USUAL_CAPACITY (64 * 1024)

typedef struct RecentAd
{
	AdBuffer key; /* a copy of the datum as it came, which may be a pointer to toast */
	Size key_size;
	AdBuffer detoasted;
	Size detoasted_size;
	TimestampTz transaction; /* a toast pointer may mean something else in a later one */

	AdBuffer cold;
	uint32 unpacked;
	uint64 last_use;
} RecentAd;

static RecentAd recent_ads[RECENT_COUNT];
static uint64 uses;

static void
reserve(AdBuffer *buffer, Size size)
{
	size = Max(size, USUAL_CAPACITY);
	if (buffer->capacity == size)
		return;
	if (buffer->data)
		pfree(buffer->data);
	*buffer = (AdBuffer){0};
	buffer->data = MemoryContextAlloc(TopMemoryContext, size);
	buffer->capacity = size;
}

static Size
keep(AdBuffer *buffer, const void *data, Size size)
{
	reserve(buffer, size);
	memcpy(buffer->data, data, size);
	return size;
}

static bool
is_toasted(const struct varlena *value)
{
	return VARATT_IS_EXTERNAL(value) || VARATT_IS_COMPRESSED(value);
}

static RecentAd *
find_recent(const struct varlena *value)
{
	Size size = VARSIZE_ANY(value);

	for (RecentAd *recent = recent_ads; recent < recent_ads + RECENT_COUNT; recent++)
		if (recent->key_size == size && memcmp(recent->key.data, value, size) == 0 &&
			(!VARATT_IS_EXTERNAL(value) ||
			 recent->transaction == GetCurrentTransactionStartTimestamp()))
			return recent;
	return NULL;
}

static RecentAd *
forget_oldest(void)
{
	RecentAd *oldest = recent_ads;

	for (RecentAd *recent = recent_ads; recent < recent_ads + RECENT_COUNT; recent++)
		if (recent->last_use < oldest->last_use)
			oldest = recent;
	oldest->key_size = 0;
	oldest->unpacked = 0;
	return oldest;
}

static Bytes
stored_bytes(RecentAd *recent, struct varlena *value)
{
	if (!is_toasted(value))
		return datum_stored(PointerGetDatum(value));
	if (recent->key_size == 0)
	{
		Bytes stored = datum_stored(PointerGetDatum(value));

		recent->detoasted_size = keep(&recent->detoasted, stored.data, stored.length);
		recent->transaction = GetCurrentTransactionStartTimestamp();
		recent->key_size = keep(&recent->key, value, VARSIZE_ANY(value));
	}
	return (Bytes){(const char *) recent->detoasted.data, (int) recent->detoasted_size};
}

void
open_ad(OpenAd *open, Datum datum)
{
	struct varlena *value = (struct varlena *) DatumGetPointer(datum);
	RecentAd *recent;

	/* A pointer into memory identifies nothing. */
	if (VARATT_IS_EXTERNAL_NON_EXPANDED(value) && !VARATT_IS_EXTERNAL_ONDISK(value))
		value = detoast_external_attr(value);
	recent = find_recent(value);
	if (!recent)
		recent = forget_oldest();
	recent->last_use = ++uses;

	open->recent = recent;
	open->datum = PointerGetDatum(value);
	ad_open(&open->ad, stored_bytes(recent, value), &recent->cold);
	ad_prefetch(open->ad.stored);
	if (recent->unpacked > 0)
		ad_resume(&open->ad, recent->unpacked);
	else if (open->ad.header.flags & AD_PACKED)
		reserve(&recent->cold, open->ad.header.cold_size);
}

void
close_ad(OpenAd *open)
{
	RecentAd *recent = open->recent;
	const struct varlena *value = (struct varlena *) DatumGetPointer(open->datum);

	if (open->ad.header.flags & AD_PACKED)
		recent->unpacked = Max(recent->unpacked, open->ad.unpacked);
	if (recent->key_size == 0 && recent->unpacked > 0)
		recent->key_size = keep(&recent->key, value, VARSIZE_ANY(value));
	if (recent->key_size == 0)
		recent->last_use = 0;
}
