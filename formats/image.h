/* An image: textures of up to a page each, in reading order, that share one set of colours. */
#pragma once

#include "formats/video.h"

enum { GBX_MAX_IMAGE_SIZE = 4 * GBX_PAGE_TEXELS };

typedef struct {
    uint16_t width, height; /* texels */
    uint16_t columns, tile_count;
    uint16_t tiles[]; /* entry numbers */
} gbx_image_header;
_Static_assert(sizeof(gbx_image_header) == 8, "a new layout needs a new GBX_BANK_VERSION");
