/* A recording as XA-ADPCM. */
#pragma once

#include "formats/xa.h"
#include "tools/import/sound.h"
#include "tools/project/audio.h"

typedef struct {
    GBytes *sectors; /* GBX_XA_SECTOR_BYTES each; the caller's to unref */
    guint32 rate, channels;
    double decibels;
} gbx_xa_track;

gbx_xa_track gbx_encode_xa(const gbx_source_sound *sound, const gbx_sound_settings *settings);

static inline guint gbx_xa_sector_count(const gbx_xa_track *track)
{
    return (guint)(g_bytes_get_size(track->sectors) / GBX_XA_SECTOR_BYTES);
}

/** The drive passes this many sectors while one of the track's plays: 4, 8 or 16. */
static inline guint gbx_xa_stride(const gbx_xa_track *track)
{
    return 8 * GBX_XA_FULL_RATE / track->rate / track->channels;
}
