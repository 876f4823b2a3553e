/* Realtime lighting on the GTE. */
#pragma once

#include "formats/mesh.h"
#include "runtime/psx/gte.h"
#include "runtime/world/transform.h"

/** The light of one frame. Colours are Q12, where one leaves a surface's colour as it is. */
typedef struct {
    gbx_vec3 ambient, color;
    gbx_vec3 towards_light; /* in the world; GBX_BASIS_BITS after the point */
} gbx_lighting;

void gbx_lighting_begin(gbx_lighting *lighting);

/** The light as one object sees it, in the form of the GTE's registers. */
typedef struct {
    uint32_t direction_xy, direction_z;
    gbx_vec3 ambient, color;
} gbx_object_light;

/** `tint` is 0x00BBGGRR. */
void gbx_lighting_see(gbx_object_light *seen, const gbx_lighting *lighting,
                      const gbx_transform *object, uint32_t tint);

GBX_INLINE void gbx_lighting_load(const gbx_object_light *light)
{
    /* The light is the first row of one matrix and the first column of the other. */
    const uint32_t directions[5] = {light->direction_xy, light->direction_z};
    const uint32_t colors[5] = {(uint32_t)light->color.x, (uint32_t)light->color.y << 16, 0,
                                (uint32_t)light->color.z};
    const gbx_vec3 ambient = light->ambient;
    GTE_SET_MATRIX(GTE_LIGHT_DIRECTIONS, directions);
    GTE_SET_MATRIX(GTE_LIGHT_COLORS, colors);
    GTE_CONTROL(GTE_AMBIENT, ambient.x);
    GTE_CONTROL(GTE_AMBIENT + 1, ambient.y);
    GTE_CONTROL(GTE_AMBIENT + 2, ambient.z);
}

/** Multiplies colours by a tint. */
void gbx_tint_colors(uint32_t *tinted, const uint32_t *colors, uint32_t count, uint32_t tint);

enum { GBX_NO_TINT = 0xFFFFFF };

static inline uint32_t gbx_pack_color(gbx_color color)
{
    return color.r | (uint32_t)color.g << 8 | (uint32_t)color.b << 16;
}
