#include "lang/pack.h"

#include <lz4.h>
#include <lz4hc.h>

#include "lang/ad_format.h"
#include "lang/host.h"

/* Less is read faster than it is unpacked, and leaves the row under the server's threshold. */
#define SMALLEST_PACKED_SIZE 768

/* Hard packing cannot be cancelled, and past this no ad would fit a page anyway. */
#define LARGEST_HARD_PACKED_SIZE (128 * 1024)
#define HARD_PACKING_LEVEL 3

/* It takes ten times as long as quick packing, and seldom saves more than this part of that. */
#define HARD_PACKING_GAIN 8

/* With less, the ad's other parts would decide whether pglz gives up. */
#define SMALLEST_MASKED_SIZE 512

static const char preset[] =
#define NAME(spelling) #spelling
#include "lang/dictionary.def"
#undef NAME
	;

#define PRESET_SIZE ((int) sizeof(preset) - 1)

/* Copying a stream that has loaded the preset is much quicker than loading it again. */
static int
pack_hard(Bytes plain, char *to, int bound)
{
	static LZ4_streamHC_t loaded;
	static LZ4_streamHC_t stream;
	static bool ready = false;

	if (!ready)
	{
		LZ4_resetStreamHC_fast(LZ4_initStreamHC(&loaded, sizeof(loaded)), HARD_PACKING_LEVEL);
		ready = LZ4_loadDictHC(&loaded, preset, PRESET_SIZE) > 0;
	}
	stream = loaded;
	return LZ4_compress_HC_continue(&stream, plain.data, to, plain.length, bound);
}

/* Doing it again undoes it. */
static void
mask(char *block, int size)
{
	uint64 key = 0;

	for (int at = 0; at + (int) sizeof(key) <= Min(size, MASK_SIZE); at += sizeof(key))
	{
		uint64 word = word_at(block + at) ^ (key += MASK_STEP);

		memcpy(block + at, &word, sizeof(word));
	}
}

uint8
pack_block(Bytes plain, int room, StringInfo out)
{
	int start = out->len;
	int bound = LZ4_compressBound(plain.length);
	char *to = (char *) buffer_extend(out, bound);
	int size = plain.length;

	/* The preset would save a few percent here, for three times the work. */
	if (plain.length >= SMALLEST_PACKED_SIZE)
		size = LZ4_compress_default(plain.data, to, plain.length, bound);
	if (size > room && size - size / HARD_PACKING_GAIN <= room &&
		plain.length <= LARGEST_HARD_PACKED_SIZE)
		size = pack_hard(plain, to, bound);

	out->len = start + Min(size, plain.length);
	if (size >= plain.length)
	{
		memcpy(to, plain.data, plain.length);
		return 0;
	}
	if (size < SMALLEST_MASKED_SIZE)
		return AD_PACKED;
	mask(to, size);
	return AD_PACKED | AD_MASKED;
}

void
unpack_block(Bytes packed, uint8 flags, uint8 *to, int needed, int size)
{
	char *block = memcpy(palloc(packed.length), packed.data, packed.length);
	int done;

	if (flags & AD_MASKED)
		mask(block, packed.length);
#if LZ4_VERSION_NUMBER >= 10904
	done = LZ4_decompress_safe_partial_usingDict(block, (char *) to, packed.length, needed, size,
												 preset, PRESET_SIZE);
#else
	done =
		LZ4_decompress_safe_usingDict(block, (char *) to, packed.length, size, preset, PRESET_SIZE);
#endif
	pfree(block);
	if (done < needed)
		host_corrupt_data();
}
