/* The queries behind <greybox/query.h>, for the engine's own use. The proxies must be caught up. */
#pragma once

#include "runtime/collision/candidates.h"
#include "runtime/collision/cast.h"

typedef struct {
    gbx_cast_hit cast;
    gbx_proxy *proxy; /* NULL if nothing was hit */
    int32_t depth;    /* of the overlap, if it started in one */
    gbx_vec3 point;
} gbx_first_hit;

void gbx_first_on_ray(gbx_first_hit *first, const gbx_filter *filter, const gbx_vec3 *from,
                      const gbx_vec3 *way);
void gbx_first_in_way(gbx_first_hit *first, const gbx_filter *filter, const gbx_shape *shape,
                      const gbx_vec3 *way);
