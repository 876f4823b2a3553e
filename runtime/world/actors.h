/* The actor table. */
#pragma once

#include <greybox/actor.h>

#include "runtime/core/arena.h"
#include "runtime/world/transform.h"

enum {
    GBX_ACTOR_WANTS_ACTIVE = 1 << 0,
    GBX_ACTOR_ACTIVE = 1 << 1, /* it and all its ancestors want to be */
    GBX_ACTOR_MOVED = 1 << 2,  /* `world` is out of date; then so is every descendant's */
};

typedef struct gbx_actor_slot {
    gbx_actor handle;
    uint32_t flags;
    const char *name;
    struct gbx_actor_slot *parent, *first_child, *next_sibling;
    struct gbx_component_slot *first_component;
    gbx_vec3 position, rotation, scale;
    gbx_transform world;
} gbx_actor_slot;

/** Makes an empty table. No handle from an earlier one is alive in it. */
void gbx_actors_start(gbx_arena *arena, uint32_t capacity);

/** An active actor at its parent's origin, or NULL when the table is full. */
gbx_actor_slot *gbx_actor_create(const char *name, gbx_actor_slot *parent);

/** NULL for a stale handle. */
gbx_actor_slot *gbx_actor_slot_of(gbx_actor actor);

uint32_t gbx_actor_count(void);
gbx_actor_slot *gbx_actor_at(uint32_t index);

void gbx_actor_compose(gbx_actor_slot *slot);

/** Composed on demand, parents first, so what has not moved costs nothing. */
static inline const gbx_transform *gbx_actor_world(gbx_actor_slot *slot)
{
    if (slot->flags & GBX_ACTOR_MOVED) gbx_actor_compose(slot);
    return &slot->world;
}
