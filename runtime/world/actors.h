/* The actor table. */
#pragma once

#include <greybox/actor.h>

#include "runtime/core/arena.h"
#include "runtime/world/transform.h"

enum {
    GBX_ACTOR_WANTS_ACTIVE = 1 << 0,
    GBX_ACTOR_ACTIVE = 1 << 1, /* it and all its ancestors want to be */
    GBX_ACTOR_MOVED = 1 << 2,  /* `world` is out of date; then so is that of all attached to it */
    GBX_ACTOR_TURNED = 1 << 3, /* in more than its position */
    GBX_ACTOR_STATIC = 1 << 4,
    GBX_ACTOR_PINNED = 1 << 5, /* moving it asserts: it has no root, or is static and has begun */
    GBX_ACTOR_DOOMED = 1 << 6, /* to be destroyed when the dispatch ends */
    GBX_ACTOR_DYING = 1 << 7,  /* being destroyed */
    GBX_ACTOR_JUMPED = 1 << 8, /* not to be drawn between its last place and this one */
    /* In no attachment, and evenly scaled. Then only the basis of `world` goes out of date. */
    GBX_ACTOR_PLAIN = 1 << 9,
    /* These two outlast the actor, as its slot stays in the list. */
    GBX_ACTOR_IN_MOVED_LIST = 1 << 10,
    GBX_ACTOR_IN_PENDING_LIST = 1 << 11,
    /* Collision clears these two as its shapes catch up. */
    GBX_ACTOR_UNNOTICED = 1 << 12, /* it has moved */
    GBX_ACTOR_TELEPORTED = 1 << 13,
};

/** A family passes on activation and lifetime, and an attachment the transform. */
typedef enum { GBX_FAMILY, GBX_ATTACHMENT, GBX_TREE_COUNT } gbx_tree;

typedef struct {
    struct gbx_actor_slot *parent, *first_child, *next_sibling;
    struct gbx_actor_slot *previous_sibling; /* the first one's is the last */
} gbx_tree_links;

typedef struct gbx_actor_slot {
    gbx_actor handle;
    uint32_t flags;
    uint32_t order; /* of ticking */
    uint32_t tags;
    gbx_root root;
    const char *name;
    struct gbx_actor_slot *next, *previous; /* by age */
    struct gbx_actor_slot *next_moved, *next_pending;
    gbx_tree_links trees[GBX_TREE_COUNT];
    struct gbx_component_slot *first_component;
    gbx_vec3 position, rotation, scale;
    gbx_transform world;
} gbx_actor_slot;

typedef struct {
    gbx_actor_slot *slots;
    uint32_t capacity, count;
    uint32_t movable; /* the capacity, but zero while a frame is drawn, so one test covers both */
    gbx_actor_slot *first, *last;
    gbx_actor_slot *first_moved;
    uint32_t reparented; /* how often gbx_set_parent has changed a family */
} gbx_actor_table;

extern gbx_actor_table gbx_actors;

#define GBX_EACH_SLOT(slot) for (gbx_actor_slot *slot = gbx_actors.first; slot; slot = slot->next)

#define GBX_EACH_BELOW(tree, above, slot)                               \
    for (gbx_actor_slot *slot = (above)->trees[tree].first_child; slot; \
         slot = slot->trees[tree].next_sibling)

/** Detaches an actor that outlives its anchor. Only gbx_actor_attach can bring that about, and it
 *  sets this, so that other games link none of the maths. */
extern void (*gbx_set_loose)(gbx_actor_slot *slot);

/** Makes an empty table. No handle from an earlier one is alive in it. */
void gbx_actors_start(gbx_arena *arena, uint32_t capacity);

/** An active actor at its parent's origin. The table must have room. */
gbx_actor_slot *gbx_actor_create(const char *name, gbx_root root, gbx_actor_slot *parent);

/** For an actor with no children or components. */
void gbx_actor_release(gbx_actor_slot *slot);

/** NULL for a stale handle. */
static inline gbx_actor_slot *gbx_actor_slot_of(gbx_actor actor)
{
    if (actor.index >= gbx_actors.capacity) return NULL;
    gbx_actor_slot *slot = &gbx_actors.slots[actor.index];
    return slot->handle.generation == actor.generation ? slot : NULL;
}

static inline gbx_actor gbx_handle_of(const gbx_actor_slot *slot)
{
    return slot ? slot->handle : GBX_NO_ACTOR;
}

/** Makes it the last below `parent`, which may be NULL, and does nothing else. */
void gbx_actor_link(gbx_tree tree, gbx_actor_slot *slot, gbx_actor_slot *parent);

/** Forgets the last scene's tags. */
void gbx_tags_start(void);

/** `change` is GBX_ACTOR_MOVED, perhaps with GBX_ACTOR_TURNED. */
void gbx_actor_mark(gbx_actor_slot *slot, uint32_t change);

/** The same for a change that moves nothing in the world, and so is allowed on static actors. */
void gbx_actor_refresh(gbx_actor_slot *slot);

/** Attaches without checks; `anchor` may be NULL. */
void gbx_actor_attach(gbx_actor_slot *slot, gbx_actor_slot *anchor, gbx_keep keep);

/** Moves it by a vector in the world, whatever it is attached to. */
void gbx_actor_shift(gbx_actor_slot *slot, gbx_vec3 way);

void gbx_actor_compose(gbx_actor_slot *slot);

/** Composes all that have moved, and empties their list. */
void gbx_actors_compose(void);

/** Composed on demand, parents first, so what has not moved costs nothing. Every actor's is up to
 *  date while a frame is drawn. */
static inline const gbx_transform *gbx_actor_world(gbx_actor_slot *slot)
{
    if (slot->flags & GBX_ACTOR_MOVED) gbx_actor_compose(slot);
    return &slot->world;
}
