/* What is near a walker during one stride. */
#pragma once

#include "runtime/collision/nearest.h"
#include "runtime/collision/walker.h"

enum { GBX_MOST_NEAR_TRIANGLES = 192, GBX_MOST_NEAR_COLLIDERS = 32 };

/* An overlap of no more than this is left alone, so that rounding cannot make it tremble. */
enum { GBX_LEEWAY = GBX_FX(0.001) };

typedef struct {
    gbx_walker *walker;
    const gbx_vec3 *vertices;
    uint32_t triangle_count, collider_count;
    uint32_t uncleared_count; /* it is known to stand clear of the triangles after these */
    const gbx_static_triangle *triangles[GBX_MOST_NEAR_TRIANGLES];
    gbx_proxy *colliders[GBX_MOST_NEAR_COLLIDERS];
} gbx_surroundings;

/** `walker` must be set. */
void gbx_look_around(gbx_surroundings *around, const gbx_box *box);

/** The middle of the ball at its feet, from which a gbx_nearest is measured. */
GBX_INLINE gbx_vec3 gbx_ankle_of(const gbx_walker *walker)
{
    return (gbx_vec3){walker->feet.x, walker->feet.y + walker->radius, walker->feet.z};
}

/* These are for a line that rises by `length` from there, and return false unless the distance is
 * less than `within`. */

bool gbx_near_triangle(gbx_nearest *nearest, const gbx_surroundings *around,
                       const gbx_static_triangle *triangle, int32_t length, int32_t within);

/** `solid` is left holding the collider's shape. */
bool gbx_near_collider(gbx_nearest *nearest, gbx_solid *solid, const gbx_walker *walker,
                       const gbx_proxy *collider, int32_t length, int32_t within);

/** Lifts it onto the highest ground within a step, or lowers it by up to `drop`, or finds that it
 * has none. */
void gbx_keep_to_ground(gbx_surroundings *around, int32_t drop);
