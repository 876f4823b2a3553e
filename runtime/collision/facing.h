/* Characters and agents turn to face where they go. */
#pragma once

#include <greybox/actor.h>
#include <greybox/math.h>

/** Turns the actor about Y towards a level direction, by at most that many degrees. */
static inline void gbx_turn_to_face(gbx_actor actor, gbx_vec3 way, gbx_fixed most)
{
    const gbx_fixed turn = gbx_wrap_degrees(gbx_vec3_heading(way) - gbx_world_rotation(actor).y);
    if (turn) gbx_rotate_xyz(actor, 0, gbx_clamp(turn, -most, most), 0);
}
