#include "tools/cook/audio/sample.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "tools/base/cache.h"
#include "tools/cook/audio/adpcm.h"
#include "tools/cook/audio/resample.h"

enum {
    BLOCK = GBX_ADPCM_BLOCK_SAMPLES,
    SEAM_SAMPLES = 64,
    /* A loop that carries on is entered this late, so that the decoder comes to its first block
     * with the same history both times. */
    OVERLAP = 2 * BLOCK,
    RESAMPLER_REACH = 512,
};

static double energy(const float *samples, gsize count)
{
    double sum = 0;
    for (gsize i = 0; i < count; i++) sum += samples[i] * samples[i];
    return sum;
}

/* Otherwise it dies away and starts with a blow, which must not be heard after a single playing. */
static bool carries_on(const gbx_recording *recording)
{
    const gsize count = MIN(recording->count, 4 * SEAM_SAMPLES);
    return recording->loop_end || 4 * energy(recording->samples + recording->count - count, count) >
                                      energy(recording->samples, count);
}

/* A jump at the seam that is larger than any step near it is spread over the loop's end. */
static void mend_seam(float *loop, gsize length)
{
    const gsize count = MIN(length, SEAM_SAMPLES);
    float *tail = loop + length - count, largest = 0;
    for (gsize i = 1; i < count; i++)
        largest = fmaxf(largest, fmaxf(fabsf(loop[i] - loop[i - 1]), fabsf(tail[i] - tail[i - 1])));
    const float jump = loop[0] - loop[length - 1];
    if (fabsf(jump) <= 1.5F * largest) return;
    for (gsize i = 0; i < count; i++) tail[i] += jump * (float)(i + 1) / (float)count;
}

/* The resampler looks ahead, and must find the loop's start there. */
static float *unroll(const float *samples, gsize start, gsize end, gsize count)
{
    float *unrolled = g_new(float, count);
    memcpy(unrolled, samples, end * sizeof *samples);
    mend_seam(unrolled + start, end - start);
    for (gsize i = end; i < count; i++) unrolled[i] = unrolled[i - (end - start)];
    return unrolled;
}

static void write_block(guint8 *bytes, gbx_adpcm_block block)
{
    bytes[0] = block.header;
    for (gsize i = 0; i < BLOCK; i++) bytes[2 + i / 2] |= (guint8)(block.nibbles[i] << i % 2 * 4);
}

static gsize in_whole_blocks(double samples)
{
    return (gsize)ceil(samples / BLOCK - 1e-9) * BLOCK;
}

typedef struct {
    bool seamless;
    gsize start, end;   /* of the loop, in the recording */
    gsize intro, count; /* as encoded */
    double ratio;
} layout;

static layout lay_out(const gbx_recording *recording, double rate)
{
    const bool seamless = carries_on(recording);
    const gsize start = recording->loop_end ? recording->loop_start : 0,
                end = recording->loop_end ? recording->loop_end : recording->count;
    const gsize loop_length = in_whole_blocks((double)(end - start) * rate / recording->rate);
    const double ratio = (double)loop_length / (double)(end - start);
    const gsize intro = seamless ? in_whole_blocks((double)start * ratio + OVERLAP) : 0;
    return (layout){seamless, start, end, intro, intro + loop_length, ratio};
}

gsize gbx_encoded_size(const gbx_recording *recording, double rate)
{
    return lay_out(recording, rate).count / BLOCK * GBX_ADPCM_BLOCK_BYTES;
}

gbx_encoded_sample gbx_encode_sample(const gbx_recording *recording, double rate)
{
    const layout plan = lay_out(recording, rate);
    const gsize read =
        plan.end + (plan.seamless ? (gsize)(RESAMPLER_REACH / MIN(plan.ratio, 1)) : 0);
    g_autofree float *unrolled =
        plan.seamless ? unroll(recording->samples, plan.start, plan.end, read) : NULL;
    g_autofree float *samples = gbx_resample(plan.seamless ? unrolled : recording->samples, read, 1,
                                             plan.ratio, plan.count);

    const gsize size = plan.count / BLOCK * GBX_ADPCM_BLOCK_BYTES;
    guint8 *bytes = g_malloc0(size);
    gbx_adpcm encoder = {0};
    /* A voice starts with whatever history its last sample left. */
    for (gsize i = 0; i < plan.count; i += BLOCK)
        write_block(bytes + i / BLOCK * GBX_ADPCM_BLOCK_BYTES,
                    gbx_adpcm_encode(&encoder, samples + i, 1, i == 0 ? 1 : GBX_SPU_FILTERS));
    bytes[size - GBX_ADPCM_BLOCK_BYTES + 1] = GBX_ADPCM_END | GBX_ADPCM_REPEAT;
    return (gbx_encoded_sample){g_bytes_new_take(bytes, size),
                                (guint32)(plan.intro / BLOCK * GBX_ADPCM_BLOCK_BYTES),
                                recording->rate * plan.ratio, gbx_adpcm_decibels(&encoder)};
}

/* The blocks, the loop's offset, and the rate. */
#define CACHED_TYPE "(ayud)"

bool gbx_find_encoded_sample(const char *cache, const char *key, gbx_encoded_sample *sample)
{
    g_autoptr(GVariant) cached = gbx_cache_find(cache, key, CACHED_TYPE), blocks = NULL;
    *sample = (gbx_encoded_sample){0};
    if (!cached) return false;
    g_variant_get(cached, "(@ayud)", &blocks, &sample->loop_offset, &sample->rate);
    sample->blocks = g_variant_get_data_as_bytes(blocks);
    return true;
}

void gbx_keep_encoded_sample(const char *cache, const char *key, const char *source,
                             const gbx_encoded_sample *sample)
{
    gbx_cache_store(cache, key, (const char *[]){source, NULL},
                    g_variant_new("(@ayud)", gbx_bytes_to_variant(sample->blocks),
                                  sample->loop_offset, sample->rate));
}
