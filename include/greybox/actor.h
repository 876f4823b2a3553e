/** Actors and where they are. A handle outlives its actor safely: reading through a stale one
 *  gives zeros, and writing through it does nothing.
 *
 *  Hooks never run inside each other. What one spawns exists at once and can be set up, but its
 *  hooks, and any destruction, wait until the dispatch ends: when every `tick` has run, say. */
#pragma once

#include <greybox/math.h>

bool gbx_alive(gbx_actor actor);

static inline bool gbx_same_actor(gbx_actor a, gbx_actor b)
{
    return a.index == b.index && a.generation == b.generation;
}

/** The name in the scene file; "" for a stale handle. */
const char *gbx_name(gbx_actor actor);

/** The space that the actor is placed in: GBX_ROOT_3D, _2D, _UI, or _NONE if it has no place. */
gbx_root gbx_root_of(gbx_actor actor);

/* Spawning. It gives GBX_NO_ACTOR if the parent is stale or ending, or if the scene's
 * `spawn_allowance` is used up. */

/** An actor with no components, at the origin of `parent`, which may be GBX_NO_ACTOR. The name is
 *  not copied. */
gbx_actor gbx_spawn(const char *name, gbx_root root, gbx_actor parent);

/** All of a prefab or none of it. Returns its top actor. */
gbx_actor gbx_spawn_prefab(gbx_prefab prefab, gbx_actor parent);

/** How many spawns and gbx_add calls have found no room since the game started. */
uint32_t gbx_spawns_refused(void);

/** Destroys it, its components and its children when the dispatch ends. Until then it is alive and
 *  ticks, and gbx_is_doomed says so of it and of its descendants. */
void gbx_destroy(gbx_actor actor);
bool gbx_is_doomed(gbx_actor actor);

/* Finding. Each gives the oldest match or GBX_NO_ACTOR, and searches: keep the result. */

gbx_actor gbx_find(const char *name);

/** Among the actor's descendants, depth first. */
gbx_actor gbx_find_below(gbx_actor actor, const char *name);

/** Start with GBX_NO_ACTOR for `after`. */
gbx_actor gbx_next_actor(gbx_actor after);
gbx_actor gbx_next_tagged(const char *tag, gbx_actor after);

static inline gbx_actor gbx_find_tagged(const char *tag)
{
    return gbx_next_tagged(tag, GBX_NO_ACTOR);
}

/** `GBX_EACH_TAGGED("enemy", enemy) gbx_destroy(enemy);` Inactive actors are visited too. */
#define GBX_EACH_TAGGED(tag, actor) \
    for (gbx_actor actor = GBX_NO_ACTOR; (actor = gbx_next_tagged(tag, actor)).generation;)
#define GBX_EACH_ACTOR(actor) \
    for (gbx_actor actor = GBX_NO_ACTOR; (actor = gbx_next_actor(actor)).generation;)

uint32_t gbx_actor_count(void);

/** A scene can use 32 different tags. The text is not copied. */
void gbx_set_tag(gbx_actor actor, const char *tag, bool tagged);
bool gbx_has_tag(gbx_actor actor, const char *tag);

/* A parent passes on activation and lifetime, and an attachment passes on the transform. A child
 * starts attached to its parent if they have the same kind of root. */

gbx_actor gbx_parent(gbx_actor actor);
gbx_actor gbx_first_child(gbx_actor actor);
gbx_actor gbx_next_sibling(gbx_actor actor);
gbx_actor gbx_attached_to(gbx_actor actor);

/** What stays as it is when an attachment changes. */
typedef enum { GBX_KEEP_LOCAL, GBX_KEEP_WORLD } gbx_keep;

/** Sets both the parent and the attachment; GBX_NO_ACTOR clears them. Returns false, and changes
 *  nothing, for an actor that is stale or ending, or if it would make a loop. */
bool gbx_set_parent(gbx_actor actor, gbx_actor parent, gbx_keep keep);

/** Sets the attachment alone, and fails likewise, or if the roots differ. When the anchor is
 *  destroyed, the actor stays where it is in the world. */
bool gbx_attach(gbx_actor actor, gbx_actor anchor, gbx_keep keep);

/** An actor ticks and is drawn only while it and all its ancestors are active. */
bool gbx_is_active(gbx_actor actor);
void gbx_set_active(gbx_actor actor, bool active);

/** Moving a static actor, or what it is attached to, asserts. A spawned one can be placed until
 *  its hooks begin. */
bool gbx_is_static(gbx_actor actor);

/** Lets a static actor move. Light that was baked into it stays as it is. */
void gbx_make_movable(gbx_actor actor);

/* Position, rotation and scale are relative to what the actor is attached to, as in the scene
 * file. A 2D actor uses x and y, and turns about z. Moving one with no root asserts. */

gbx_vec3 gbx_position(gbx_actor actor);
void gbx_set_position(gbx_actor actor, gbx_vec3 position);
void gbx_move_xyz(gbx_actor actor, gbx_fixed x, gbx_fixed y, gbx_fixed z);

static inline void gbx_move(gbx_actor actor, gbx_vec3 offset)
{
    gbx_move_xyz(actor, offset.x, offset.y, offset.z);
}

/** gbx_set_position, but never drawn on the way there when frames are interpolated. */
void gbx_teleport(gbx_actor actor, gbx_vec3 position);

/** Degrees, applied as Ry·Rx·Rz: y turns left, x looks down, z rolls. */
gbx_vec3 gbx_rotation(gbx_actor actor);
void gbx_set_rotation(gbx_actor actor, gbx_vec3 degrees);

/** Adds to each angle, and keeps it within ±180. */
void gbx_rotate_xyz(gbx_actor actor, gbx_fixed x, gbx_fixed y, gbx_fixed z);

static inline void gbx_rotate(gbx_actor actor, gbx_vec3 degrees)
{
    gbx_rotate_xyz(actor, degrees.x, degrees.y, degrees.z);
}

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
