/** Steering. The first four each give a velocity to want; add them up, and turn towards the sum:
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

/** `velocity`, moved towards `desired` by at most `max_change`. */
gbx_vec3 gbx_steer(gbx_vec3 velocity, gbx_vec3 desired, gbx_fixed max_change);
