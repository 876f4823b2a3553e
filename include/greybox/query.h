/** Questions about the colliders and characters. Positions are world-space metres, and `mask` has a
 *  bit for each layer to look in: see GBX_LAYER. Queries see every change made so far in the tick,
 *  pass through triggers, and agree with exact geometry to about 2 mm.
 *
 *  Those that take a `hit` return false, and leave it alone, when nothing is hit. It may be NULL.
 */
#pragma once

#include <greybox/collider.h>

typedef struct {
    gbx_actor actor;
    gbx_vec3 point;     /* on its surface */
    gbx_vec3 normal;    /* one metre long, and against the way */
    gbx_fixed distance; /* how far the ray or the shape went */
    gbx_fixed fraction; /* of its whole way, up to GBX_ONE */
} gbx_hit;

/** The nearest hit on a segment. It passes out of a convex collider that it starts in, so a ray
 * from an actor's middle does not hit that actor. */
bool gbx_raycast(gbx_vec3 from, gbx_vec3 to, uint32_t mask, gbx_hit *hit);

/** The highest surface straight below a point, by at most `distance`. */
bool gbx_probe_ground(gbx_vec3 point, gbx_fixed distance, uint32_t mask, gbx_hit *hit);

/** The first thing that a ball meets on its way. It ignores what it starts in and is leaving. */
bool gbx_sweep_sphere(gbx_vec3 from, gbx_vec3 to, gbx_fixed radius, uint32_t mask, gbx_hit *hit);

/** The same for an actor's own collider, with its own mask. It does not move the actor. */
bool gbx_sweep(gbx_actor actor, gbx_vec3 way, gbx_hit *hit);

/** Moves an actor that has a collider as far along `way` as it can, sliding along what it meets.
 *  `hit` gets the first of those. */
bool gbx_move_and_slide(gbx_actor actor, gbx_vec3 way, gbx_hit *hit);

/* Each of these returns how many actors overlap a shape, and lists the first `capacity` of them. A
 * mesh collider is only a surface: a shape that lies wholly inside one does not overlap it. */

uint32_t gbx_overlap_sphere(gbx_vec3 center, gbx_fixed radius, uint32_t mask, gbx_actor *found,
                            uint32_t capacity);
uint32_t gbx_overlap_box(gbx_vec3 center, gbx_vec3 size, gbx_vec3 degrees, uint32_t mask,
                         gbx_actor *found, uint32_t capacity);

/** With an actor's own collider, which may be a trigger, and its own mask. */
uint32_t gbx_overlap(gbx_actor actor, gbx_actor *found, uint32_t capacity);
