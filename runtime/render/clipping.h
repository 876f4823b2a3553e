/* Where an edge crosses a plane. */
#pragma once

#include "runtime/core/scalar.h"

enum { GBX_CROSSING_BITS = 15 };

/** How far along it, given each end's distance inside the plane. It is always measured from the
 *  inside end, so that both faces of an edge find the same point. */
GBX_INLINE int32_t gbx_crossing_fraction(int32_t in_distance, int32_t out_distance)
{
    uint32_t part = (uint32_t)in_distance, whole = part - (uint32_t)out_distance;
    for (; whole >> (32 - GBX_CROSSING_BITS); whole >>= 1) part >>= 1;
    return (int32_t)((part << GBX_CROSSING_BITS) / whole);
}

GBX_INLINE int32_t gbx_at_crossing(int32_t from, int32_t to, int32_t fraction)
{
    return from + gbx_multiply_shift(to - from, fraction, GBX_CROSSING_BITS);
}
