
#include "runtime/render/lighting.h"

/* A unit light direction, such that its product with a cooked normal is Q12. */
enum { DIRECTION_ONE = GBX_ONE * GBX_ONE / GBX_NORMAL_ONE };

GBX_INLINE int32_t dot(gbx_vec3 a, gbx_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* How squarely the surface spanned by two of an object's axes faces the light. */
static __attribute__((noinline)) int32_t facing(gbx_vec3 u, gbx_vec3 v, gbx_vec3 towards_light)
{
    gbx_vec3 normal = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    uint32_t bits = (uint32_t)(gbx_abs(normal.x) | gbx_abs(normal.y) | gbx_abs(normal.z));
    if (bits == 0) return 0;
    int excess = gbx_max(0, 32 - GBX_BASIS_BITS - __builtin_clz(bits));
    normal = (gbx_vec3){normal.x >> excess, normal.y >> excess, normal.z >> excess};
    return dot(normal, towards_light) / (int32_t)gbx_sqrt32((uint32_t)dot(normal, normal));
}

/* With GBX_BASIS_BITS after the point. */
static gbx_vec3 in_object_space(const gbx_transform *object, gbx_vec3 towards_light)
{
    gbx_vec3 x = gbx_basis_axis(&object->basis, 0), y = gbx_basis_axis(&object->basis, 1),
             z = gbx_basis_axis(&object->basis, 2);
    if (!(object->flags & GBX_TRANSFORM_STRETCHED))
        return (gbx_vec3){dot(x, towards_light) >> GBX_BASIS_BITS,
                          dot(y, towards_light) >> GBX_BASIS_BITS,
                          dot(z, towards_light) >> GBX_BASIS_BITS};
    if (object->flags & GBX_TRANSFORM_MIRRORED)
        towards_light = gbx_vec3_subtract((gbx_vec3){0}, towards_light);
    return (gbx_vec3){facing(y, z, towards_light), facing(z, x, towards_light),
                      facing(x, y, towards_light)};
}

/* 255 must leave a value as it is. */
GBX_INLINE int32_t tinted_part(int32_t value, uint32_t tint, int shift)
{
    int32_t factor = (int32_t)(tint >> shift & 0xFF);
    return gbx_round_shift(value * (factor * 257), 16);
}

static __attribute__((noinline)) gbx_vec3 tinted(gbx_vec3 factors, uint32_t tint)
{
    return (gbx_vec3){tinted_part(factors.x, tint, 0), tinted_part(factors.y, tint, 8),
                      tinted_part(factors.z, tint, 16)};
}

GBX_INLINE int32_t to_direction_part(int32_t part)
{
    return gbx_round_shift(part * DIRECTION_ONE, GBX_BASIS_BITS);
}

GBX_HOT("4_objects")
void gbx_lighting_see(gbx_object_light *seen, const gbx_lighting *lighting,
                      const gbx_transform *object, uint32_t tint)
{
    gbx_vec3 direction = in_object_space(object, lighting->towards_light);
    gbx_vec3 ambient = lighting->ambient, color = lighting->color;
    if (tint != GBX_NO_TINT) {
        ambient = tinted(ambient, tint);
        color = tinted(color, tint);
    }
    *seen = (gbx_object_light){
        gbx_pack_xy(to_direction_part(direction.x), to_direction_part(direction.y)),
        gbx_pack_xy(to_direction_part(direction.z), 0), ambient, color};
}

void gbx_tint_colors(uint32_t *tinted_colors, const uint32_t *colors, uint32_t count, uint32_t tint)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t color = colors[i];
        gbx_vec3 parts =
            tinted((gbx_vec3){color & 0xFF, color >> 8 & 0xFF, color >> 16 & 0xFF}, tint);
        tinted_colors[i] = (uint32_t)(parts.x | parts.y << 8 | parts.z << 16);
    }
}
