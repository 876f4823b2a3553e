#include "tools/import/sound.h"

#include <math.h>
#include <sndfile.h>
#include <string.h>

#include "tools/base/files.h"
#include "tools/import/child/sound_damage.h"

enum { FRAMES_A_READ = 4096, MOST_FRAMES = 1 << 28, LOWEST_RATE = 1000 };

static float sane(float sample)
{
    return isfinite(sample) ? CLAMP(sample, -16, 16) : 0;
}

/* A header's count of frames may be a guess, so this reads until there are no more. */
static void read_samples(SNDFILE *file, gbx_sound_facts *facts, GByteArray *result)
{
    const gsize channels = facts->file_channels;
    g_autofree float *buffer = g_new(float, FRAMES_A_READ *channels);
    sf_count_t count;
    while (facts->frames < MOST_FRAMES &&
           (count = sf_readf_float(file, buffer, FRAMES_A_READ)) > 0) {
        for (gsize i = 0; i < (gsize)count * channels; i++) buffer[i] = sane(buffer[i]);
        for (gsize i = 0; channels > 2 && i < (gsize)count; i++) {
            float sum = 0;
            for (gsize j = 0; j < channels; j++) sum += buffer[i * channels + j];
            buffer[i] = sum / (float)channels;
        }
        g_byte_array_append(result, (const guint8 *)buffer,
                            (guint)((gsize)count * facts->channels * sizeof(float)));
        facts->frames += (guint32)count;
    }
}

static void read_loop(SNDFILE *file, gbx_sound_facts *facts)
{
    SF_INSTRUMENT instrument = {0};
    if (!sf_command(file, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) ||
        instrument.loop_count < 1 || instrument.loops[0].mode != SF_LOOP_FORWARD)
        return;
    /* libsndfile's end already lies after the loop. */
    guint32 start = instrument.loops[0].start, end = MIN(instrument.loops[0].end, facts->frames);
    if (start >= end || end - start < 2) return;
    facts->loop_start = start;
    facts->loop_end = end;
}

static bool decode(const char *path, gbx_sound_facts *facts, GByteArray *result, GError **error)
{
    g_autoptr(GBytes) bytes = gbx_file_read(path, error);
    if (!bytes) return false;
    if (g_bytes_get_size(bytes) == 0)
        return gbx_set_error(error, "the file is empty; export it again");
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    if (!file)
        return gbx_set_error(error, "it cannot be decoded (%s); export it as " GBX_SOUND_FORMATS,
                             sf_strerror(NULL));
    *facts = (gbx_sound_facts){.rate = (guint32)info.samplerate,
                               .file_channels = (guint32)info.channels,
                               .channels = info.channels == 2 ? 2 : 1};
    read_samples(file, facts, result);
    read_loop(file, facts);
    sf_close(file);
    if (facts->frames >= MOST_FRAMES)
        return gbx_set_error(error, "it is longer than a disc; shorten it");
    if (gbx_sound_is_damaged(bytes, &info, facts->frames))
        return gbx_set_error(error, "it is cut short or damaged; export it again");
    if (facts->frames == 0)
        return gbx_set_error(error, "the sound is empty: it holds no samples; export it again");
    if (facts->rate < LOWEST_RATE)
        return gbx_set_error(error, "its rate is %u Hz; export it at %d Hz or more", facts->rate,
                             LOWEST_RATE);
    return true;
}

GBytes *gbx_decode_sound(const char *path)
{
    gbx_sound_facts facts = {0};
    GByteArray *result = g_byte_array_set_size(g_byte_array_new(), sizeof facts);
    g_autoptr(GError) error = NULL;
    if (!decode(path, &facts, result, &error)) {
        facts.frames = 0;
        g_byte_array_append(g_byte_array_set_size(result, sizeof facts),
                            (const guint8 *)error->message, (guint)strlen(error->message));
    }
    memcpy(result->data, &facts, sizeof facts);
    return g_byte_array_free_to_bytes(result);
}
