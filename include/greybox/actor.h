/** Actors and where they are. A handle outlives its actor safely: reading through a stale one
 *  gives zeros, and writing through it does nothing. */
#pragma once

#include <greybox/math.h>

bool gbx_alive(gbx_actor actor);

static inline bool gbx_same_actor(gbx_actor a, gbx_actor b)
{
    return a.index == b.index && a.generation == b.generation;
}

/** The name in the scene file; "" for a stale handle. */
const char *gbx_name(gbx_actor actor);
gbx_actor gbx_parent(gbx_actor actor);

/** The first actor of that name, or GBX_NO_ACTOR. It searches them all: keep the result. */
gbx_actor gbx_find(const char *name);

/** An actor ticks and is drawn only while it and all its ancestors are active. */
bool gbx_is_active(gbx_actor actor);
void gbx_set_active(gbx_actor actor, bool active);

/* Position, rotation and scale are relative to the parent, as in the scene file. */

gbx_vec3 gbx_position(gbx_actor actor);
void gbx_set_position(gbx_actor actor, gbx_vec3 position);
void gbx_move(gbx_actor actor, gbx_vec3 offset);

/** Degrees, applied as Ry·Rx·Rz: y turns left, x looks down, z rolls. */
gbx_vec3 gbx_rotation(gbx_actor actor);
void gbx_set_rotation(gbx_actor actor, gbx_vec3 degrees);

/** Adds to each angle, and keeps it within ±180. */
void gbx_rotate(gbx_actor actor, gbx_vec3 degrees);

gbx_vec3 gbx_scale(gbx_actor actor);
void gbx_set_scale(gbx_actor actor, gbx_vec3 scale);

/* In the world. These see every change made so far, also in this tick. */

gbx_vec3 gbx_world_position(gbx_actor actor);
gbx_vec3 gbx_world_rotation(gbx_actor actor);

/** Where a point in the actor's own space lies in the world. */
gbx_vec3 gbx_to_world(gbx_actor actor, gbx_vec3 point);

/** Unit vectors. Actors face their +Z, so right is their -X. */
gbx_vec3 gbx_forward(gbx_actor actor);
gbx_vec3 gbx_right(gbx_actor actor);
gbx_vec3 gbx_up(gbx_actor actor);

/** Turns the actor, with no roll, to face a point in the world. */
void gbx_look_at(gbx_actor actor, gbx_vec3 target);
