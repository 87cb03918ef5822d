#include "lang/pack.h"

#include <lz4.h>
#include <lz4hc.h>

#include "lang/host.h"

/* Less is read faster than it is unpacked, and leaves the row under the server's threshold. */
#define SMALLEST_PACKED_SIZE 768

/* Hard packing cannot be cancelled, and past this no ad would fit a page anyway. */
#define LARGEST_HARD_PACKED_SIZE (128 * 1024)
#define HARD_PACKING_LEVEL 3

static const char preset[] =
#define NAME(spelling) #spelling
#include "lang/dictionary.def"
#undef NAME
	;

#define PRESET_SIZE ((int) sizeof(preset) - 1)

/* Copying a stream that has loaded the preset is much quicker than loading it again. */
static int
pack_quickly(Bytes plain, char *to, int bound)
{
	static LZ4_stream_t loaded;
	static bool ready = false;
	LZ4_stream_t stream;

	if (!ready)
		ready = LZ4_loadDict(LZ4_initStream(&loaded, sizeof(loaded)), preset, PRESET_SIZE) > 0;
	stream = loaded;
	return LZ4_compress_fast_continue(&stream, plain.data, to, plain.length, bound, 1);
}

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

bool
pack_block(Bytes plain, int room, StringInfo out)
{
	int start = out->len;
	int bound = LZ4_compressBound(plain.length);
	bool may_pack_hard = plain.length <= LARGEST_HARD_PACKED_SIZE;
	int size = plain.length;
	char *to;

	if (plain.length < SMALLEST_PACKED_SIZE)
		return false;
	to = (char *) buffer_extend(out, bound);

	/* Quick packing seldom halves an ad, so it is not tried where that would be too little. */
	if (!may_pack_hard || plain.length / 2 <= room)
		size = pack_quickly(plain, to, bound);
	if (may_pack_hard && size > room)
		size = pack_hard(plain, to, bound);
	out->len = start + (size < plain.length ? size : 0);
	return out->len > start;
}

void
unpack_block(Bytes packed, uint8 *to, int needed, int size)
{
#if LZ4_VERSION_NUMBER >= 10904
	int done = LZ4_decompress_safe_partial_usingDict(packed.data, (char *) to, packed.length,
													 needed, size, preset, PRESET_SIZE);
#else
	int done = LZ4_decompress_safe_usingDict(packed.data, (char *) to, packed.length, size, preset,
											 PRESET_SIZE);
#endif

	if (done < needed)
		host_corrupt_data();
}
