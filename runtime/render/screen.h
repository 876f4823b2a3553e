/* Tests on projected corners. A screen position has x in its low half and y in its high half.
 *
 * The GPU maps textures and sorts faces with no regard for perspective. Both go wrong in proportion
 * to a polygon's size on screen times its change in depth, and one that is too wrong is split. */
#pragma once

#include "runtime/psx/gp0.h"
#include "runtime/psx/gte.h"

enum {
    /* Near the camera, depths and positions have this many bits below an object's unit. */
    GBX_FINE_BITS = 4,
};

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

#define GBX_BOTH_SIGNS 0x80008000U

GBX_INLINE int32_t gbx_screen_x(uint32_t xy)
{
    return (int16_t)xy;
}

GBX_INLINE int32_t gbx_screen_y(uint32_t xy)
{
    return (int32_t)xy >> 16;
}

/** Up to an eighth too long. */
GBX_INLINE int32_t gbx_screen_length(uint32_t a, uint32_t b)
{
    int32_t width = gbx_abs(gbx_screen_x(a - b)),
            height = gbx_abs(gbx_screen_y(a) - gbx_screen_y(b));
    return width + height - (gbx_min(width, height) >> 1);
}

/** Whether four corners are all beyond one edge of the screen. */
GBX_INLINE bool gbx_off_screen(const uint32_t xy[4], uint32_t last)
{
    return ((xy[0] & xy[1] & xy[2] & xy[3]) |
            ((last - xy[0]) & (last - xy[1]) & (last - xy[2]) & (last - xy[3]))) &
           GBX_BOTH_SIGNS;
}

/** Has one of GBX_BOTH_SIGNS set if the point lies outside the box. */
GBX_INLINE uint32_t gbx_outside_box(uint32_t xy, uint32_t first, uint32_t last)
{
    return (xy - first) | (last - xy);
}

/** Whether the GPU would skip a polygon with this edge. */
GBX_INLINE bool gbx_exceeds_gpu(uint32_t a, uint32_t b)
{
    return gbx_abs(gbx_screen_x(a - b)) > GP0_MAX_SPAN_X ||
           gbx_abs(gbx_screen_y(a) - gbx_screen_y(b)) > GP0_MAX_SPAN_Y;
}

typedef struct {
    int32_t amount; /* the most, over its edges, of length in pixels times change in depth */
    int32_t pixels; /* no edge is longer */
} gbx_warp;

/** For corners in the GPU's order. A quad's sides are taken as half the sum of its diagonals. */
GBX_INLINE gbx_warp gbx_warp_of(const uint32_t xy[4], const int32_t depth[4], bool quad)
{
    int32_t drawn = gbx_screen_length(xy[1], xy[2]), drawn_change = gbx_abs(depth[1] - depth[2]);
    int32_t other = gbx_screen_length(xy[0], xy[3]), other_change = gbx_abs(depth[0] - depth[3]);
    int32_t sides = quad ? (drawn + other) * ((drawn_change + other_change) >> 2)
                         : gbx_max(other * other_change,
                                   gbx_screen_length(xy[0], xy[1]) * gbx_abs(depth[0] - depth[1]));
    return (gbx_warp){gbx_max(drawn * drawn_change, sides), drawn + other};
}

/** The middle of an edge is drawn its warp / (4 × its depth) pixels from where it belongs. */
GBX_INLINE int32_t gbx_allowed_warp(int32_t nearest, int32_t farthest, int32_t tolerance)
{
    return tolerance * (nearest + farthest);
}

GBX_INLINE int32_t gbx_least(int32_t a, int32_t b, int32_t c, int32_t d)
{
    return gbx_min(gbx_min(gbx_min(a, b), c), d);
}

GBX_INLINE int32_t gbx_greatest(int32_t a, int32_t b, int32_t c, int32_t d)
{
    return gbx_max(gbx_max(gbx_max(a, b), c), d);
}

/** For corners in the GPU's order. A quad faces the camera if either half does. */
GBX_INLINE bool gbx_faces_camera(uint32_t a, uint32_t b, uint32_t c, uint32_t d, bool quad,
                                 int32_t mirror)
{
    return (gte_screen_area(a, b, c) ^ mirror) > mirror ||
           (quad && (gte_other_screen_area(d) ^ mirror) > mirror);
}
