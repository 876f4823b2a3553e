/* Where agents can walk in a scene. `..._at` counts bytes from the header. */
#pragma once

#include <stdint.h>

enum {
    GBX_NAV_HEIGHT_SHIFT = 6,
    GBX_BYTES_PER_NAV_CELL = 9, /* while the scene runs: its cost, and room to search it */
};

typedef struct {
    int32_t origin[3]; /* Q12 metres: the first cell's low corner, and what heights count from */
    int32_t cell_size;
    uint16_t width, depth; /* in cells along x and z */
    uint32_t cells_at;     /* a byte each, as in a gbx_grid */
    uint32_t heights_at;   /* an int16_t each, >> GBX_NAV_HEIGHT_SHIFT */
} gbx_nav_header;
_Static_assert(sizeof(gbx_nav_header) == 28, "a new layout needs a new GBX_BANK_VERSION");
