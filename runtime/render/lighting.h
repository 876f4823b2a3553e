/* Realtime lighting on the GTE. */
#pragma once

#include "formats/mesh.h"
#include "runtime/world/transform.h"

/** The light of one frame. Colours are Q12, where one leaves a surface's colour as it is. */
typedef struct {
    gbx_vec3 ambient, color;
    gbx_vec3 towards_light; /* in the world; GBX_BASIS_BITS after the point */
} gbx_lighting;

void gbx_lighting_begin(gbx_lighting *lighting);

/** Loads the GTE with the light as an object sees it. `tint` is 0x00BBGGRR. */
void gbx_lighting_load(const gbx_lighting *lighting, const gbx_transform *object, uint32_t tint);

/** Lights a chunk's shades with what was last loaded. */
void gbx_light_shades(uint32_t *lit, const uint32_t *normals, uint32_t count, bool one_color);

/** Multiplies colours by a tint. */
void gbx_tint_colors(uint32_t *tinted, const uint32_t *colors, uint32_t count, uint32_t tint);

enum { GBX_NO_TINT = 0xFFFFFF };

static inline uint32_t gbx_pack_color(gbx_color color)
{
    return color.r | (uint32_t)color.g << 8 | (uint32_t)color.b << 16;
}
