/* libsndfile reads as far as it can, and says nothing. So these follow each container's lengths. */
#include "tools/import/child/sound_damage.h"

#include <string.h>

typedef struct {
    const guint8 *data;
    gsize size;
} file_bytes;

static bool has_tag(file_bytes file, guint64 at, const char *tag)
{
    return at + strlen(tag) <= file.size && memcmp(file.data + at, tag, strlen(tag)) == 0;
}

/* Zero past the end. */
static guint32 word_at(file_bytes file, guint64 at, bool big_endian)
{
    guint32 word = 0;
    if (at + sizeof word <= file.size) memcpy(&word, file.data + at, sizeof word);
    return big_endian ? GUINT32_FROM_BE(word) : GUINT32_FROM_LE(word);
}

/* Some writers get one of the two lengths wrong, so both must reach past the end. */
static bool samples_chunk_is_cut(file_bytes file, const char *tag, bool big_endian)
{
    enum { HEADER = 8, FIRST_CHUNK = 12, WRITTEN_TO_A_PIPE = 0x7fff0000 /* and more */ };
    const guint64 claimed_size = HEADER + (guint64)word_at(file, 4, big_endian);
    for (guint64 at = FIRST_CHUNK; at + HEADER <= file.size;) {
        const guint32 length = word_at(file, at + 4, big_endian);
        const guint64 end = at + HEADER + length;
        if (has_tag(file, at, tag))
            return length < WRITTEN_TO_A_PIPE && end > file.size && claimed_size >= end;
        at = end + length % 2;
    }
    return false;
}

/* The decoder skips a page whose checksum is wrong. */
static bool ogg_page_is_whole(const guint8 *page, gsize size)
{
    enum { CHECKSUM_AT = 22, CHECKSUM_END = 26, POLYNOMIAL = 0x04c11db7 };
    guint32 sum = 0;
    for (gsize i = 0; i < size; i++) {
        sum ^= i >= CHECKSUM_AT && i < CHECKSUM_END ? 0 : (guint32)page[i] << 24;
        for (int bit = 0; bit < 8; bit++) sum = sum << 1 ^ (sum >> 31) * POLYNOMIAL;
    }
    return sum == word_at((file_bytes){page, size}, CHECKSUM_AT, false);
}

static bool ogg_is_damaged(file_bytes file)
{
    enum { FLAGS_AT = 5, ENDS_THE_STREAM = 4, HEADER = 27 };
    bool has_ended = false;
    for (gsize at = 0, end; at + HEADER <= file.size && has_tag(file, at, "OggS"); at = end) {
        /* The header's last byte counts the lengths that follow it. */
        const gsize lengths = at + HEADER, count = file.data[lengths - 1];
        end = lengths + count;
        for (gsize i = lengths; i < MIN(lengths + count, file.size); i++) end += file.data[i];
        if (end > file.size || !ogg_page_is_whole(file.data + at, end - at)) return true;
        has_ended = file.data[at + FLAGS_AT] & ENDS_THE_STREAM;
    }
    return !has_ended;
}

static gsize id3_tag_size(file_bytes file)
{
    enum { HEADER = 10, SIZE_AT = 6 };
    if (!has_tag(file, 0, "ID3") || file.size < HEADER) return 0;
    gsize size = 0;
    for (int i = SIZE_AT; i < HEADER; i++) size = size << 7 | (file.data[i] & 0x7f);
    return HEADER + size;
}

typedef struct {
    gsize size;       /* zero if this is no Layer III frame of a listed bit rate */
    gsize payload_at; /* after the header and the side information */
} mp3_frame;

static mp3_frame mp3_frame_at(file_bytes file, gsize at)
{
    enum { SYNC = 0x7ff, LAYER_III = 1, MPEG_1 = 3, MONO = 3 };
    static const guint16 kilobits[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}};
    static const guint16 rates[4][4] = {
        {11025, 12000, 8000}, {0}, {22050, 24000, 16000}, {44100, 48000, 32000}};
    static const guint8 side_bytes[2][2] = {{17, 9}, {32, 17}};
    const guint32 header = word_at(file, at, true), version = header >> 19 & 3;
    const bool is_mpeg_1 = version == MPEG_1, is_mono = (header >> 6 & 3) == MONO;
    const gsize bits_a_second = (gsize)1000 * kilobits[is_mpeg_1][header >> 12 & 15];
    const gsize rate = rates[version][header >> 10 & 3], samples = is_mpeg_1 ? 1152 : 576;
    if (header >> 21 != SYNC || (header >> 17 & 3) != LAYER_III || !bits_a_second || !rate)
        return (mp3_frame){0};
    const gsize padding = header >> 9 & 1;
    return (mp3_frame){samples / 8 * bits_a_second / rate + padding,
                       at + sizeof header + side_bytes[is_mpeg_1][is_mono]};
}

/* Most encoders count the frames in the first of them. Zero if not. */
static guint32 claimed_mp3_frames(file_bytes file, mp3_frame first)
{
    enum { FLAGS_AT = 4, HAS_COUNT = 1, COUNT_AT = 8 };
    const gsize at = first.payload_at;
    const bool counts = (has_tag(file, at, "Xing") || has_tag(file, at, "Info")) &&
                        word_at(file, at + FLAGS_AT, true) & HAS_COUNT;
    return counts ? word_at(file, at + COUNT_AT, true) : 0;
}

static bool mp3_is_cut(file_bytes file)
{
    gsize at = id3_tag_size(file), frames = 0;
    const guint32 claimed = claimed_mp3_frames(file, mp3_frame_at(file, at));
    for (gsize size; (size = mp3_frame_at(file, at).size); at += size) frames++;
    /* The frame that holds the count is not itself counted. */
    return at > file.size || (claimed && frames <= claimed);
}

bool gbx_sound_is_damaged(GBytes *bytes, const SF_INFO *info, sf_count_t frames_read)
{
    file_bytes file;
    file.data = g_bytes_get_data(bytes, &file.size);
    const bool lacks_frames = info->frames < SF_COUNT_MAX && frames_read < info->frames;
    switch (info->format & SF_FORMAT_TYPEMASK) {
    case SF_FORMAT_WAV:
    case SF_FORMAT_WAVEX: return samples_chunk_is_cut(file, "data", has_tag(file, 0, "RIFX"));
    case SF_FORMAT_AIFF: return samples_chunk_is_cut(file, "SSND", true);
    case SF_FORMAT_FLAC: return lacks_frames;
    case SF_FORMAT_OGG: return ogg_is_damaged(file);
    case SF_FORMAT_MPEG: return mp3_is_cut(file);
    default: return false;
    }
}
