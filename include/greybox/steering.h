/** Steering. All but gbx_steer give a velocity to want; add them up, and turn towards the sum:
 *
 *      gbx_vec3 wanted = gbx_vec3_add(gbx_arrive(here, nest, speed, GBX_FX(2)),
 *                                     gbx_separate(here, flock, count, GBX_FX(1), speed));
 *      bird->velocity = gbx_steer(bird->velocity, wanted, gbx_mul(GBX_FX(8), gbx_dt()));
 */
#pragma once

#include <greybox/math.h>

/** Straight at the target, or straight away from the threat; zero right on it. */
gbx_vec3 gbx_seek(gbx_vec3 position, gbx_vec3 target, gbx_fixed speed);
gbx_vec3 gbx_flee(gbx_vec3 position, gbx_vec3 threat, gbx_fixed speed);

/** gbx_seek, but slower in proportion within `slow_radius`. */
gbx_vec3 gbx_arrive(gbx_vec3 position, gbx_vec3 target, gbx_fixed speed, gbx_fixed slow_radius);

/** Away from each of the others: by `strength` when touching, and by nothing at `radius`. One that
 *  is exactly at `position` is left out, so the list may hold the caller. */
gbx_vec3 gbx_separate(gbx_vec3 position, const gbx_vec3 *others, uint32_t count, gbx_fixed radius,
                      gbx_fixed strength);

/** How the members of a flock heed each other. */
typedef struct {
    gbx_fixed sight;      /* metres within which another is a neighbour */
    gbx_fixed spacing;    /* gbx_separate's radius */
    gbx_fixed separation; /* and its strength */
    gbx_fixed cohesion;  /* the share of the way to its neighbours' middle that it wants a second */
    gbx_fixed alignment; /* the share of their mean velocity that it wants */
} gbx_flock_rules;

/** What the member at `index` wants: to keep clear of its neighbours, near them, and in step with
 *  them. Zero if it has none. */
gbx_vec3 gbx_flock(uint32_t index, const gbx_vec3 *positions, const gbx_vec3 *velocities,
                   uint32_t count, const gbx_flock_rules *rules);

/** `velocity`, moved towards `desired` by at most `max_change`. */
gbx_vec3 gbx_steer(gbx_vec3 velocity, gbx_vec3 desired, gbx_fixed max_change);
