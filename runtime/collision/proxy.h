/* The collision world: a proxy for each collider and character, kept where its actor is. */
#pragma once

#include <greybox/collider.h>

#include "runtime/collision/broad_phase.h"
#include "runtime/collision/shape.h"
#include "runtime/world/components.h"

enum {
    GBX_PROXY_INDEXED = 1 << 0, /* it is triangles in the static index, and has no shape */
    GBX_PROXY_CHARACTER = 1 << 1,
    GBX_PROXY_LEAPT = 1 << 2, /* it came to its place without passing anything on the way */
};

typedef struct gbx_proxy {
    gbx_actor_slot *owner; /* NULL while it is not in use */
    const gbx_collider *settings;
    uint16_t number, flags;
    gbx_box bounds;
    gbx_shape shape;
    gbx_vec3 offset;      /* of its centre from its actor, along the shape's axes */
    gbx_vec3 last_center; /* when the last tick ended */
    gbx_strips strips;    /* which cover its way since then */
    struct gbx_rigid *rigid;
    struct gbx_proxy *next_on_actor;
    /* Before its actor's scale. */
    gbx_vec3 own_center, own_half;
} gbx_proxy;

#define GBX_COLLISION_COUNTERS(COUNTER)                                       \
    COUNTER(queries)                                                          \
    COUNTER(triangles_tested)                                                 \
    COUNTER(colliders_tested)                                                 \
    COUNTER(obstacles_refused) /* because too many were near one character */ \
    COUNTER(trigger_pairs)                                                    \
    COUNTER(trigger_pairs_refused) /* because too many were overlapping already */

typedef struct {
    GBX_COLLISION_COUNTERS(GBX_COUNTER_MEMBER_)
} gbx_collision_stats;

typedef struct {
    const gbx_collision_header *scene;
    gbx_vec3 gravity; /* for characters and bodies alike */
    gbx_proxy *proxies;
    gbx_proxy **of_actor; /* by the actor's index */
    uint32_t set_words;
    uint32_t *changed;   /* the proxies that have moved or changed in this tick */
    uint32_t *disturbed; /* the same, but not by rigid bodies' own motion; those empty it */
    gbx_collision_stats counters;

    /* Rigid bodies set these, so that a game without them does not link them. */
    void (*on_removal)(gbx_proxy *proxy);
    void (*on_shove)(gbx_proxy *proxy, const gbx_vec3 *unit, gbx_fixed speed, gbx_fixed impulse);
} gbx_collision_world;

extern gbx_collision_world gbx_collision;

void gbx_proxies_start(gbx_arena *arena);

/** The settings must outlive it. */
gbx_proxy *gbx_proxy_add(gbx_actor_slot *owner, const gbx_collider *settings, uint16_t flags);
void gbx_proxy_remove(gbx_proxy *proxy);

/** The actor's proxy that has these settings, or NULL. */
gbx_proxy *gbx_proxy_find(const gbx_actor_slot *owner, const gbx_collider *settings);

/** Adds it if the collider has not begun yet. */
gbx_proxy *gbx_proxy_of_collider(gbx_collider *collider);

/** Takes its shape from its settings again. */
void gbx_proxy_reshape(gbx_proxy *proxy);

/** Tells triggers and sleeping bodies to look at it again. */
void gbx_proxy_disturb(const gbx_proxy *proxy);

/** After its shape has moved. */
void gbx_proxy_settle(gbx_proxy *proxy);

/** Brings every proxy to where its actor is now. Queries start with this. */
void gbx_proxies_catch_up(void);

/** The same for one, and the others on its actor. */
void gbx_proxy_catch_up(gbx_proxy *proxy);

/** Disturbs those whose layer, mask or switches have changed. */
void gbx_proxies_notice_settings(void);

void gbx_proxies_begin_tick(void);

/** Empties `changed`, and makes each proxy's place its last one. */
void gbx_proxies_end_tick(void);

/** The running scene's record of a model, or NULL if no collider can have its shape. */
const gbx_model_shape *gbx_model_shape_of(gbx_model model);

/** Works out a shape from a collider's settings, and places it at its actor. */
void gbx_proxy_measure(gbx_proxy *proxy);
void gbx_proxy_place(gbx_proxy *proxy);

GBX_INLINE bool gbx_proxy_is_on(const gbx_proxy *proxy)
{
    return proxy->settings->enabled && proxy->owner->flags & GBX_ACTOR_ACTIVE;
}

/** Whether it stops what has this mask. */
GBX_INLINE bool gbx_proxy_stops(const gbx_proxy *proxy, uint32_t mask)
{
    const gbx_collider *settings = proxy->settings;
    return mask >> (settings->layer & 31) & 1 && !settings->trigger && gbx_proxy_is_on(proxy);
}

/** Whether they are on different actors, and each one's mask has the other's layer. */
GBX_INLINE bool gbx_proxies_meet(const gbx_proxy *a, const gbx_proxy *b)
{
    return a->owner != b->owner && ((uint32_t)a->settings->mask >> (b->settings->layer & 31) &
                                    (uint32_t)b->settings->mask >> (a->settings->layer & 31) & 1);
}

/** NULL if the triangle's collider has gone. */
GBX_INLINE gbx_proxy *gbx_proxy_of_triangle(const gbx_static_triangle *triangle)
{
    gbx_proxy *proxy = gbx_collision.of_actor[triangle->owner];
    while (proxy && !(proxy->flags & GBX_PROXY_INDEXED)) proxy = proxy->next_on_actor;
    return proxy;
}
