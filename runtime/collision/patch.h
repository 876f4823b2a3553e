/* Where two solids touch. */
#pragma once

#include "runtime/collision/separation.h"

enum { GBX_PATCH_POINTS = 4 };

typedef struct {
    gbx_vec3 at; /* in the world */
    int32_t gap; /* along the normal; negative where they overlap */
} gbx_touch;

typedef struct {
    gbx_vec3 normal; /* a unit, which takes A away from B */
    uint32_t count;
    gbx_touch points[GBX_PATCH_POINTS];
} gbx_patch;

/** The points whose gap is less than `margin`. There may be none. Faces that share only a sliver
 * have none unless `slivers` is set, so that a body slides over the seams of a floor without
 * catching. */
void gbx_find_patch(gbx_patch *patch, gbx_solid *a, gbx_solid *b, const gbx_separation *separation,
                    int32_t margin, bool slivers);

/** Keeps those of the points that span the most, and the deepest. The normal must be set. */
void gbx_choose_points(gbx_patch *patch, const gbx_touch *points, uint32_t count);

/** Of one or more points. */
gbx_vec3 gbx_patch_middle(const gbx_patch *patch);
