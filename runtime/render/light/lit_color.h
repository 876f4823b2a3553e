#pragma once

#include "runtime/render/light/lighting.h"

/** Multiplies a colour by the realtime light at a point, up to white. */
static inline uint32_t gbx_lit_color(gbx_color color, gbx_vec3 point)
{
    gbx_vec3 light = gbx_light_at(point);
    return (uint32_t)(gbx_min(255, color.r * light.x >> GBX_FIXED_BITS) |
                      gbx_min(255, color.g * light.y >> GBX_FIXED_BITS) << 8 |
                      gbx_min(255, color.b * light.z >> GBX_FIXED_BITS) << 16);
}
