/* What cannot be seen from each cell of a grid over a scene. `..._at` counts bytes from the header.
 */
#pragma once

#include "formats/schema.h"

/* The masks hold for a view whose near plane lies wholly within this of the camera, in Q12 metres,
 * and whose pixels are no coarser than this many to the radian. */
enum { GBX_VISIBILITY_CLEARANCE = 1 << 11, GBX_VISIBILITY_FOCAL_LENGTH = 80 };

typedef struct {
    int32_t origin[3];
    uint32_t cell_bits[3]; /* a cell is 2^cell_bits steps long */
    uint32_t counts[3];
    uint32_t cells_at;             /* a uint16_t mask number each; x runs fastest, then y */
    uint32_t mask_words, masks_at; /* a set bit hides the actor with that place in the scene */
    uint32_t actor_count;
    uint32_t wall_count, walls_at; /* as uint16_t, the actors that hide any */
} gbx_visibility_header;
_Static_assert(sizeof(gbx_visibility_header) == 60, "a new layout needs a new GBX_BANK_VERSION");
