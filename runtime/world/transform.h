/* Where something is, in the form that the GTE can use: point' = position + size × basis × point.
 * Keeping the size apart keeps the basis within 16 bits at full precision, whatever the scale. */
#pragma once

#include "runtime/core/basis.h"

enum {
    GBX_TRANSFORM_MIRRORED = 1 << 0,
    GBX_TRANSFORM_STRETCHED = 1 << 1, /* the basis may be other than a plain rotation */
};

typedef struct {
    gbx_basis basis;
    gbx_vec3 position;
    gbx_fixed size; /* no length grows by more than this */
    uint32_t flags;
} gbx_transform;

/** gbx_transform_make's work for an uneven or mirroring scale. */
void gbx_transform_stretch(gbx_transform *result, gbx_vec3 scale);

static inline void gbx_transform_make(gbx_transform *result, gbx_vec3 position, gbx_vec3 degrees,
                                      gbx_vec3 scale)
{
    result->position = position;
    result->size = scale.x;
    result->flags = 0;
    gbx_basis_from_euler(&result->basis, degrees);
    if (scale.x != scale.y || scale.x != scale.z || scale.x < 0)
        gbx_transform_stretch(result, scale);
}

/** Moves `child` from its parent's space to the space that the parent is in. */
void gbx_transform_attach(gbx_transform *child, const gbx_transform *parent);

gbx_vec3 gbx_transform_point(const gbx_transform *transform, gbx_vec3 point);

/** The transform's rotation alone. */
void gbx_transform_rotation(gbx_basis *result, const gbx_transform *transform);

/** The direction that the transform turns into `direction`; only its bearing means anything. */
gbx_vec3 gbx_transform_undo_direction(const gbx_transform *transform, gbx_vec3 direction);
