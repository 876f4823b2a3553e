/* The console's ADPCM, which the SPU and XA share: 28 samples at a time, each predicted from the
 * two before it by one of a few filters, and corrected by a nibble that is shifted. */
#pragma once

#include <glib.h>

#include "formats/sound.h"

enum { GBX_SPU_FILTERS = 5, GBX_XA_FILTERS = 4 };

/** One channel's encoder. It starts as zero. */
typedef struct {
    gint32 last, before_last; /* as decoded */
    guint8 header;            /* the last block's, which is tried first */
    double signal, noise;     /* sums of squares */
} gbx_adpcm;

typedef struct {
    guint8 header; /* the filter, over the shift */
    guint8 nibbles[GBX_ADPCM_BLOCK_SAMPLES];
} gbx_adpcm_block;

/** Tries each of the first `filters` with each shift, and takes what decodes nearest. With one
 *  filter, the block sounds the same whatever came before. The samples lie `stride` apart. */
gbx_adpcm_block gbx_adpcm_encode(gbx_adpcm *encoder, const float *samples, gsize stride,
                                 guint filters);

/** The signal-to-noise ratio so far, in decibels. */
double gbx_adpcm_decibels(const gbx_adpcm *encoder);
