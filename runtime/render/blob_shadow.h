/* Draws blob shadows, for BlobShadow and for whatever else casts one. */
#pragma once

#include <greybox/blob_shadow.h>

/** From a draw hook: the shadow of something at that place, on the floor straight below. */
void gbx_draw_blob_shadow(gbx_vec3 position, const gbx_blob_shadow *shadow);
