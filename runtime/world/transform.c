#include "runtime/world/transform.h"

#include "runtime/core/scalar.h"

static void squash_axis(gbx_basis *basis, int axis, gbx_fixed scale, gbx_fixed size)
{
    if (scale == size) return;
    enum { RATIO_BITS = 16 };
    int32_t ratio = (int32_t)((int64_t)scale * (1 << RATIO_BITS) / size);
    for (int row = 0; row < 3; row++)
        basis->m[row][axis] = (int16_t)gbx_round_shift(basis->m[row][axis] * ratio, RATIO_BITS);
}

void gbx_transform_stretch(gbx_transform *result, gbx_vec3 scale)
{
    gbx_fixed size = gbx_max(gbx_abs(scale.x), gbx_max(gbx_abs(scale.y), gbx_abs(scale.z)));
    squash_axis(&result->basis, 0, scale.x, size);
    squash_axis(&result->basis, 1, scale.y, size);
    squash_axis(&result->basis, 2, scale.z, size);
    result->size = size;
    result->flags = GBX_TRANSFORM_STRETCHED;
    if ((scale.x ^ scale.y ^ scale.z) < 0) result->flags |= GBX_TRANSFORM_MIRRORED;
}

/* As a group or a level mostly does. Skipping the products gives the same bits. */
GBX_INLINE bool only_shifts(const gbx_transform *transform)
{
    const uint32_t *words = transform->basis.words;
    return words[0] == GBX_BASIS_ONE && words[2] == GBX_BASIS_ONE && (words[1] | words[3]) == 0 &&
           transform->basis.m[2][2] == GBX_BASIS_ONE && transform->size == GBX_ONE &&
           transform->flags == 0;
}

GBX_HOT_IN_PLACING gbx_vec3 gbx_transform_point(const gbx_transform *transform, gbx_vec3 point)
{
    if (only_shifts(transform)) return gbx_vec3_add(transform->position, point);
    /* Scaling first keeps the rotation's rounding from being magnified. */
    if (transform->size != GBX_ONE) point = gbx_vec3_scale(point, transform->size);
    return gbx_vec3_add(transform->position, gbx_basis_apply(&transform->basis, point));
}

GBX_HOT_IN_PLACING void gbx_transform_attach(gbx_transform *child, const gbx_transform *parent)
{
    if (only_shifts(parent)) {
        child->position = gbx_vec3_add(parent->position, child->position);
        return;
    }
    child->position = gbx_transform_point(parent, child->position);
    gbx_basis_multiply(&child->basis, &parent->basis, &child->basis);
    child->size = gbx_mul(child->size, parent->size);
    child->flags = (child->flags ^ (parent->flags & GBX_TRANSFORM_MIRRORED)) |
                   (parent->flags & GBX_TRANSFORM_STRETCHED);
}

void gbx_transform_rotation(gbx_basis *result, const gbx_transform *transform)
{
    if (transform->flags & GBX_TRANSFORM_STRETCHED)
        gbx_basis_straighten(result, &transform->basis);
    else
        *result = transform->basis;
}

gbx_vec3 gbx_transform_undo_direction(const gbx_transform *transform, gbx_vec3 direction)
{
    /* The rows of an inverse are the cross products of the columns, over the determinant. */
    gbx_vec3 x = gbx_basis_axis(&transform->basis, 0), y = gbx_basis_axis(&transform->basis, 1),
             z = gbx_basis_axis(&transform->basis, 2);
    gbx_mat3 inverse = {{gbx_vec3_cross(y, z), gbx_vec3_cross(z, x), gbx_vec3_cross(x, y)}};
    bool mirrored = transform->flags & GBX_TRANSFORM_MIRRORED;
    return gbx_mat3_apply(
        &inverse, gbx_vec3_scale(gbx_vec3_normalize(direction), mirrored ? -GBX_ONE : GBX_ONE));
}
