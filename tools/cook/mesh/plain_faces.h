/* Kits colour their faces from an atlas of swatches. Such a face looks the same with no texture,
 * and takes the GPU much less time. */
#pragma once

#include "tools/cook/mesh/chunks.h"

/** What a textured face would be with none. */
typedef struct {
    gbx_packed_face face;
    guint index;         /* of the textured one */
    gbx_color colors[4]; /* of its corners' texels */
} gbx_plain_twin;

/** Whether all that a face can show of a formats/texture.h entry is solid, and within one of the
 *  GPU's 32 steps. Then it gives each corner's. */
bool gbx_shows_one_color(GBytes *texture, const gbx_packed_face *face, gbx_color colors[4]);

/** Puts twins in their faces' places, where that is cheaper. */
void gbx_take_plain_twins(gbx_packed_mesh *mesh, const GArray *twins);
