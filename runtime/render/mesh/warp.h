/* The GPU maps textures and sorts faces with no regard for perspective, and a face that is too
 * wrong for that is split.
 *
 * An edge's warp is its length in pixels times its change in depth, and its middle is drawn
 * warp / (4 × depth) pixels from where it belongs. So a face may be drawn whole if no edge's warp
 * exceeds its tolerance times the sum of its least and greatest depths. A length is taken as the
 * greater of width and height plus half the lesser, and a quad's sides as half the sum of its
 * diagonals. second_look.S and near/visit_piece.S both test that. */
#pragma once

#include "runtime/render/frame.h"

/** A pattern looks bent by how far it is out against the size of its features. So a texture as fine
 *  as 3 cm a texel is held to 2.5 pixels, and one of 6 cm or more to 10. Plain faces, which count
 * as the coarsest, are split only to sort well. Both arguments are Q12; the result is in half
 * pixels. */
GBX_INLINE int32_t gbx_tolerance(int32_t texel_size, gbx_fixed scale)
{
    enum { STRICTEST = 5, LOOSEST = 20, FINE = GBX_ONE / 32, COARSE = GBX_ONE / 16 };
    int32_t size = gbx_clamp(gbx_multiply_shift(texel_size, scale, GBX_FIXED_BITS), FINE, COARSE);
    return STRICTEST + (int32_t)((uint32_t)(size - FINE) * (LOOSEST - STRICTEST) / (COARSE - FINE));
}

/** In quarters of its longest edge: a face that is farther away is within that tolerance, and stays
 *  inside the guard band while any of it is on screen. */
enum { GBX_FINE_SPLIT_RANGE = 13, GBX_COARSE_SPLIT_RANGE = 9 };

/** Whether gbx_tolerance is six pixels or more, so that the shorter range will do. */
GBX_INLINE bool gbx_is_coarse(int32_t texel_size, gbx_fixed scale)
{
    enum { LEAST_SIZE = 188 };
    return gbx_multiply_shift(texel_size, scale, GBX_FIXED_BITS) >= LEAST_SIZE;
}

GBX_INLINE bool gbx_tolerance_is_doubled(void)
{
    return gbx_frame.video.width >= 512;
}
