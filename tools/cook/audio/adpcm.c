#include "tools/cook/audio/adpcm.h"

#include <math.h>

enum { MOST_SHIFT = 12, COUNT = GBX_ADPCM_BLOCK_SAMPLES };

/* In 64ths. */
static const gint32 weights[GBX_SPU_FILTERS][2] = {
    {0, 0}, {60, 0}, {115, -52}, {98, -55}, {122, -60}};

typedef struct {
    gbx_adpcm_block block;
    gint32 last, before_last;
    gint64 error;
} attempt;

/* Replaces `best` if this header does better, and gives up as soon as it cannot. */
static void try_header(const gbx_adpcm *encoder, const gint32 *wanted, guint header, attempt *best)
{
    const gint32 *weight = weights[header >> 4], step_bits = MOST_SHIFT - (gint32)(header & 15);
    attempt now = {{.header = (guint8)header}, encoder->last, encoder->before_last, 0};
    for (int i = 0; i < COUNT; i++) {
        gint32 predicted = (now.last * weight[0] + now.before_last * weight[1] + 32) >> 6;
        gint32 nibble = (wanted[i] - predicted + (1 << step_bits >> 1)) >> step_bits;
        nibble = CLAMP(nibble, -8, 7);
        gint32 decoded = predicted + nibble * (1 << step_bits);
        now.before_last = now.last;
        now.last = CLAMP(decoded, G_MININT16, G_MAXINT16);
        now.error += (gint64)(now.last - wanted[i]) * (now.last - wanted[i]);
        if (now.error >= best->error) return;
        now.block.nibbles[i] = (guint8)(nibble & 15);
    }
    *best = now;
}

gbx_adpcm_block gbx_adpcm_encode(gbx_adpcm *encoder, const float *samples, gsize stride,
                                 guint filters)
{
    gint32 wanted[COUNT];
    for (gsize i = 0; i < COUNT; i++) {
        wanted[i] = (gint32)lrintf(CLAMP(samples[i * stride], -1, 1) * G_MAXINT16);
        encoder->signal += (double)wanted[i] * wanted[i];
    }
    attempt best = {.error = G_MAXINT64};
    if (encoder->header >> 4 < filters) try_header(encoder, wanted, encoder->header, &best);
    for (guint filter = 0; filter < filters; filter++)
        for (guint shift = 0; shift <= MOST_SHIFT; shift++)
            try_header(encoder, wanted, filter << 4 | shift, &best);
    encoder->last = best.last;
    encoder->before_last = best.before_last;
    encoder->header = best.block.header;
    encoder->noise += (double)best.error;
    return best.block;
}

double gbx_adpcm_decibels(const gbx_adpcm *encoder)
{
    return 10 * log10(MAX(encoder->signal, 1) / MAX(encoder->noise, 1));
}
