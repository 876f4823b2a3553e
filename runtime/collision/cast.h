/* A point or a solid that goes a straight way, against one solid. */
#pragma once

#include "runtime/collision/separation.h"

typedef struct {
    int32_t fraction; /* of the way, up to GBX_WHOLE */
    gbx_vec3 normal;  /* a unit, from what was hit */
} gbx_cast_hit;

/* Each returns false, and leaves `hit` alone, unless it meets the target before `hit->fraction`. */

/** It misses a solid that it starts inside. */
bool gbx_cast_ray(gbx_cast_hit *hit, const gbx_vec3 *from, const gbx_vec3 *way, gbx_solid *target);

/** It misses what it only grazes, and what it overlaps but is leaving. `separation` gets how they
 *  lie as they meet. */
bool gbx_cast_solid(gbx_cast_hit *hit, gbx_separation *separation, gbx_solid *mover,
                    const gbx_vec3 *way, gbx_solid *target);
