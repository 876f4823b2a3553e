/* Tests on projected corners. A screen position has x in its low half and y in its high half. */
#pragma once

#include "runtime/psx/gp0.h"
#include "runtime/psx/gte.h"

#define GBX_BOTH_SIGNS 0x80008000U

GBX_INLINE int32_t gbx_screen_x(uint32_t xy)
{
    return (int16_t)xy;
}

GBX_INLINE int32_t gbx_screen_y(uint32_t xy)
{
    return (int32_t)xy >> 16;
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

GBX_INLINE int32_t gbx_least(int32_t a, int32_t b, int32_t c, int32_t d)
{
    return gbx_min(gbx_min(gbx_min(a, b), c), d);
}

GBX_INLINE int32_t gbx_greatest(int32_t a, int32_t b, int32_t c, int32_t d)
{
    return gbx_max(gbx_max(gbx_max(a, b), c), d);
}
