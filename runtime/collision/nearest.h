/* How near a face comes to the upright line of a sphere or a capsule. */
#pragma once

#include "runtime/collision/shape.h"

typedef struct {
    int32_t distance; /* zero if the line goes through */
    gbx_vec3 point;   /* on the face */
    gbx_vec3 normal;  /* a unit from there to the line */
    bool on_edge;
} gbx_nearest;

/** The line rises by `length` from the origin, and the corners are counter-clockwise about
 * `normal`. Returns false unless the distance is less than `within`. */
bool gbx_nearest_on_face(gbx_nearest *nearest, const gbx_vec3 *corners, uint32_t count,
                         const gbx_vec3 *normal, int32_t length, int32_t within);

/** The point of an edge that is nearest to the origin. */
void gbx_nearest_on_edge(gbx_vec3 *point, const gbx_vec3 *from, const gbx_vec3 *to);
