/* Streams: XA audio, interleaved in one file of the disc, which is read at single speed. */
#pragma once

#include "formats/sound.h"

#define GBX_XA_FILE "STREAMS.XA"

enum {
    GBX_XA_FULL_RATE = 37800,
    GBX_XA_HALF_RATE = 18900,
    GBX_XA_SECTOR_SAMPLES = 4032, /* of both channels together */
    GBX_XA_SECTOR_BYTES = 2304,
};

/** Its length allows for the seek. */
typedef struct {
    gbx_clip_header header;
    uint32_t first_sector, end_sector; /* in the file; by the second, all of it has been heard */
    uint8_t file, channel;             /* in its sectors' subheaders */
    uint16_t unused;
} gbx_stream_clip;
_Static_assert(sizeof(gbx_stream_clip) == 20, "a new layout needs a new GBX_BANK_VERSION");
