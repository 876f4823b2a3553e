/* What shading.c shares with lamps.c. */
#pragma once

#include "runtime/render/mesh/object.h"

/* A unit light direction, such that its product with a cooked normal is Q12. */
enum { GBX_DIRECTION_ONE = GBX_ONE * GBX_ONE / GBX_NORMAL_ONE };

enum { GBX_AIM_BITS = 5 };

/** From GBX_BASIS_BITS to GBX_DIRECTION_ONE, with GBX_AIM_BITS after that point. */
GBX_INLINE gbx_vec3 gbx_to_aim(gbx_vec3 way)
{
    enum { SHIFT = GBX_BASIS_BITS - GBX_AIM_BITS };
    return (gbx_vec3){way.x * GBX_DIRECTION_ONE >> SHIFT, way.y * GBX_DIRECTION_ONE >> SHIFT,
                      way.z * GBX_DIRECTION_ONE >> SHIFT};
}

/** An aim becomes the first row of the GTE's rotation. */
GBX_INLINE void gbx_load_aim(gbx_vec3 aim)
{
    GTE_CONTROL(GTE_ROTATION, gbx_pack_xy(aim.x, aim.y));
    GTE_CONTROL(GTE_ROTATION + 1, aim.z);
}

/** The loaded aim, in the axes that the normals will have. */
GBX_INLINE gbx_vec3 gbx_to_direction(const gbx_transform *object, gbx_light_method method)
{
    enum { ONE = 1 << GBX_BASIS_BITS, SHIFT = GBX_BASIS_BITS + GBX_AIM_BITS };
    static const gbx_basis unturned = {.words = {ONE, 0, ONE, 0, ONE}};
    const uint32_t *m = (method == GBX_LIGHT_STRETCHED ? &unturned : &object->basis)->words;
    const uint32_t m0 = m[0], m1 = m[1], m2 = m[2], m3 = m[3], m4 = m[4];
    gte_set_vector((m0 & 0xFFFF) | (m1 & 0xFFFF0000), m3);
    GTE_RUN(GTE_ROTATE_EXACT);
    const uint32_t second = m0 >> 16 | m2 << 16, third = (m1 & 0xFFFF) | (m2 & 0xFFFF0000);
    const int32_t x = GTE_GET(GTE_MAC1);
    gte_set_vector(second, m3 >> 16);
    GTE_RUN(GTE_ROTATE_EXACT);
    const int32_t y = GTE_GET(GTE_MAC1);
    gte_set_vector(third, m4);
    GTE_RUN(GTE_ROTATE_EXACT);
    return (gbx_vec3){gbx_round_shift(x, SHIFT), gbx_round_shift(y, SHIFT),
                      gbx_round_shift(GTE_GET(GTE_MAC1), SHIFT)};
}

void gbx_tint_light(gbx_vec3 *color, uint32_t tint);

GBX_INLINE gbx_light_method gbx_light_method_of(const gbx_mesh_header *mesh,
                                                uint32_t transform_flags)
{
    if (transform_flags & GBX_TRANSFORM_STRETCHED && gbx_light_stretched)
        return GBX_LIGHT_STRETCHED;
    return mesh->chunk_flags & GBX_CHUNK_COLORED ? GBX_LIGHT_COLORED : GBX_LIGHT_NEUTRAL;
}

/** A light's colour as the GTE needs it for that object. */
GBX_INLINE gbx_vec3 gbx_seen_color(gbx_vec3 color, uint32_t tint, gbx_light_method method)
{
    const int shift = method == GBX_LIGHT_NEUTRAL;
    if (tint != GBX_NO_TINT) {
        gbx_vec3 tinted = color;
        gbx_tint_light(&tinted, tint);
        color = tinted;
    }
    return (gbx_vec3){color.x >> shift, color.y >> shift, color.z >> shift};
}
