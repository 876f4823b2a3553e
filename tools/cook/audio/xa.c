#include "tools/cook/audio/xa.h"

#include <math.h>

#include "tools/cook/audio/adpcm.h"
#include "tools/cook/audio/resample.h"

/* A group is 16 bytes that hold its blocks' headers twice, then a word for each of 28 samples, with
 * a nibble for each block. In stereo the blocks alternate between left and right. */
enum {
    GROUP_BYTES = 128,
    GROUP_HEADER_BYTES = 16,
    GROUP_BLOCKS = 8,
    GROUP_SAMPLES = GROUP_BLOCKS * GBX_ADPCM_BLOCK_SAMPLES
};

static void encode_group(guint8 *group, gbx_adpcm *encoders, const float *samples, gsize channels,
                         bool is_first)
{
    for (gsize i = 0; i < GROUP_BLOCKS; i++) {
        const gsize channel = i % channels;
        /* The drive starts with whatever history its last track left. */
        const gbx_adpcm_block block = gbx_adpcm_encode(
            &encoders[channel], samples + (i - channel) * GBX_ADPCM_BLOCK_SAMPLES + channel,
            channels, is_first && i < channels ? 1 : GBX_XA_FILTERS);
        group[4 + i] = group[i < 4 ? i : 8 + i] = block.header;
        for (gsize j = 0; j < GBX_ADPCM_BLOCK_SAMPLES; j++)
            group[GROUP_HEADER_BYTES + 4 * j + i / 2] |= (guint8)(block.nibbles[j] << i % 2 * 4);
    }
}

gbx_xa_track gbx_encode_xa(const gbx_source_sound *sound, const gbx_sound_settings *settings)
{
    const gbx_sound_facts *facts = &sound->facts;
    const guint32 wanted = MIN(facts->rate, settings->rate ? (guint32)settings->rate : G_MAXUINT32);
    const guint32 rate = wanted <= GBX_XA_HALF_RATE ? GBX_XA_HALF_RATE : GBX_XA_FULL_RATE;
    const guint32 channels = settings->mono ? 1 : facts->channels;
    const double ratio = (double)rate / facts->rate;
    const gsize sectors = (gsize)ceil(facts->frames * ratio * channels / GBX_XA_SECTOR_SAMPLES);
    const gsize count = sectors * GBX_XA_SECTOR_SAMPLES;
    g_autofree float *mono = channels == 1 ? gbx_sound_to_mono(sound) : NULL;
    g_autofree float *samples = gbx_resample(mono ? mono : sound->samples, facts->frames, channels,
                                             ratio, count / channels);

    guint8 *bytes = g_malloc0(sectors * GBX_XA_SECTOR_BYTES);
    gbx_adpcm encoders[2] = {0};
    for (gsize i = 0; i < count / GROUP_SAMPLES; i++)
        encode_group(bytes + i * GROUP_BYTES, encoders, samples + i * GROUP_SAMPLES, channels,
                     i == 0);
    encoders[0].signal += encoders[1].signal;
    encoders[0].noise += encoders[1].noise;
    return (gbx_xa_track){g_bytes_new_take(bytes, sectors * GBX_XA_SECTOR_BYTES), rate, channels,
                          gbx_adpcm_decibels(&encoders[0])};
}
