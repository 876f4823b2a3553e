/* The Collider component, and the system that keeps the collision world. */
#include "formats/bank.h"
#include "runtime/collision/triggers.h"
#include "runtime/core/system.h"
#include "runtime/world/world.h"

/* Here, so that whatever uses the collision world links its system. */
gbx_collision_world gbx_collision;

static bool is_indexed(const gbx_actor_slot *actor, const gbx_collider *collider)
{
    const gbx_collision_header *scene = gbx_collision.scene;
    return collider->shape == GBX_SHAPE_MESH && actor->order < gbx_world_scene()->actor_count &&
           gbx_set_has(gbx_at(scene, scene->indexed_at), actor->order);
}

gbx_proxy *gbx_proxy_of_collider(gbx_collider *collider)
{
    gbx_actor_slot *actor = gbx_component_owner(collider);
    gbx_proxy *proxy = gbx_proxy_find(actor, collider);
    if (proxy) return proxy;
    if (!is_indexed(actor, collider)) return gbx_proxy_add(actor, collider, 0);
    gbx_actor_world(actor);
    actor->flags |= GBX_ACTOR_STATIC | GBX_ACTOR_PINNED;
    return gbx_proxy_add(actor, collider, GBX_PROXY_INDEXED);
}

static void collider_begin(gbx_collider *collider, gbx_actor self)
{
    (void)self;
    gbx_proxy_reshape(gbx_proxy_of_collider(collider));
}

static void collider_switch(gbx_collider *collider, gbx_actor self)
{
    (void)self;
    gbx_proxy_disturb(gbx_proxy_of_collider(collider));
}

static void collider_end(gbx_collider *collider, gbx_actor self)
{
    (void)self;
    gbx_proxy_remove(gbx_proxy_of_collider(collider));
}

GBX_DEFINE(gbx_collider, .roots = GBX_ON_3D, .begin = collider_begin, .enable = collider_switch,
           .disable = collider_switch, .end = collider_end);

void gbx_collider_refresh(gbx_actor actor)
{
    GBX_ASSERT_SIMULATING();
    gbx_proxy *proxy = gbx_proxy_find(gbx_actor_slot_of(actor), gbx_get(actor, gbx_collider));
    if (proxy) gbx_proxy_reshape(proxy);
}

/* A scene's own colliders are there for every `begin` hook to query. */
static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)scene;
    gbx_proxies_start(arena);
    gbx_triggers_start(arena);
    GBX_EACH (gbx_collider, collider) gbx_proxy_of_collider(collider);
}

static void send_trigger_events(void)
{
    gbx_proxies_catch_up();
    gbx_triggers_update();
}

const gbx_system gbx_collision_system = {
    .name = "collision",
    .stage = GBX_STAGE_RESOURCES,
    .enter_scene = enter_scene,
    .tick = {[GBX_PHASE_LATCH] = gbx_proxies_begin_tick,
             [GBX_PHASE_MOTION] = gbx_proxies_notice_settings,
             [GBX_PHASE_LATE] = send_trigger_events,
             [GBX_PHASE_RECORD] = gbx_proxies_catch_up},
    .hash = gbx_triggers_hash,
    .counters = &gbx_collision.counters,
    .counter_names = GBX_COLLISION_COUNTERS(GBX_COUNTER_NAME),
};
