/* When an edge near the camera is split. The GPU maps textures and sorts faces with no regard for
 * perspective, and both go wrong in proportion to an edge's length on screen times its change in
 * depth. The rule looks at an edge's two ends and nothing else, so the faces on either side of it
 * always agree, and no crack opens. */
#pragma once

#include "runtime/core/scalar.h"

enum {
    /* Near the camera, positions have this many bits below an object's unit. */
    GBX_FINE_BITS = 4,
    /* An edge that is more than this many times its own length away is never split. That lets a
     * whole chunk skip the test. */
    GBX_SPLIT_RANGE = 4,
};

/** How far, in pixels at a width of 320, the middle of an edge may be from where it belongs. */
enum { GBX_TEXTURED_TOLERANCE = 3, GBX_PLAIN_TOLERANCE = 6 };

GBX_INLINE int32_t gbx_screen_x(uint32_t xy)
{
    return (int16_t)xy;
}

GBX_INLINE int32_t gbx_screen_y(uint32_t xy)
{
    return (int32_t)xy >> 16;
}

/** `pixels` is the edge's width plus its height. */
GBX_INLINE bool gbx_edge_warps(int32_t pixels, int32_t depth_change, int32_t depth_sum,
                               int32_t tolerance)
{
    return pixels * depth_change > 2 * tolerance * depth_sum;
}
