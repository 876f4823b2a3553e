/* The Body component, and the system that steps bodies. */
#include <greybox/time.h>

#include "formats/hash.h"
#include "runtime/core/system.h"
#include "runtime/physics/manifold.h"
#include "runtime/physics/step.h"

gbx_physics_world gbx_physics;

static gbx_rigid *rigid_beside(const gbx_body *body)
{
    gbx_rigid *rigid = &gbx_physics.rigids[gbx_component_slot_of(body)->index];
    if (rigid >= gbx_physics.rigids_end) gbx_physics.rigids_end = rigid + 1;
    return rigid;
}

gbx_rigid *gbx_rigid_of(gbx_actor actor)
{
    gbx_body *body = gbx_get(actor, gbx_body);
    if (!body) return NULL;
    gbx_rigid *rigid = rigid_beside(body);
    bool begun = gbx_component_slot_of(body)->flags & GBX_COMPONENT_BEGUN;
    if (!gbx_drawing) {
        /* What has just been spawned can be pushed at once. */
        if (!begun && gbx_component_is_active(body)) rigid->body = body;
        if (rigid->body && rigid->mass != body->mass) gbx_rigid_follow_body(rigid);
    }
    return rigid->state == GBX_RIGID_OFF ? NULL : rigid;
}

static void body_enable(gbx_body *body, gbx_actor self)
{
    (void)self;
    gbx_rigid *rigid = rigid_beside(body);
    rigid->body = body;
    gbx_rigid_follow_body(rigid);
}

static void body_disable(gbx_body *body, gbx_actor self)
{
    (void)self;
    gbx_rigid *rigid = rigid_beside(body);
    rigid->body = NULL;
    gbx_rigid_follow_body(rigid);
}

static void body_begin(gbx_body *body, gbx_actor self)
{
    if (!gbx_component_is_active(body)) body_disable(body, self);
}

static void body_end(gbx_body *body, gbx_actor self)
{
    body_disable(body, self);
    *rigid_beside(body) = (gbx_rigid){0};
}

GBX_DEFINE(gbx_body, .roots = GBX_ON_3D, .needs = "Collider", .begin = body_begin,
           .enable = body_enable, .disable = body_disable, .end = body_end);

static void forget_collider(gbx_proxy *proxy)
{
    if (proxy->rigid) {
        gbx_rigid *rigid = proxy->rigid;
        rigid->body = NULL;
        gbx_rigid_follow_body(rigid);
    } else {
        gbx_manifolds_forget(proxy);
    }
}

static void shove(gbx_proxy *proxy, const gbx_vec3 *unit, gbx_fixed speed, gbx_fixed impulse)
{
    gbx_rigid *rigid = proxy->rigid;
    gbx_vec3 *velocity = &rigid->own_motion.velocity;
    int32_t gain = gbx_min(gbx_per_step(speed) - gbx_along(*unit, *velocity),
                           gbx_per_step(gbx_div(impulse, rigid->mass)));
    if (gain <= 0) return;
    gbx_rigid_wake(rigid);
    *velocity = gbx_plus(*velocity, gbx_times(*unit, gain));
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)scene;
    uint32_t capacity = gbx_body_type.pool->capacity, rate = gbx_tick_rate();
    gbx_physics_settings settings = gbx_collision.scene->physics;
    gbx_rigid *rigids = GBX_ARENA_ARRAY(arena, gbx_rigid, capacity);
    gbx_physics = (gbx_physics_world){
        .settings = settings,
        .step_length =
            (int32_t)((((uint32_t)settings.step_ticks << GBX_FINE_BITS) + rate / 2) / rate),
        .rigids = rigids,
        .rigids_end = rigids};
    gbx_physics.steps_to_sleep = (uint16_t)(GBX_FINE(0.5) / gbx_physics.step_length + 1);
    gbx_set_gravity(settings.gravity);
    gbx_manifolds_start(arena, capacity);
    gbx_contacts_start(arena);
    gbx_impacts_clear();
    gbx_collision.on_removal = forget_collider;
    gbx_collision.on_shove = shove;
}

static void tick(void)
{
    uint32_t started = gbx_stopwatch();
    gbx_impacts_clear();
    if ((gbx_scene_ticks() + 1) % gbx_physics.settings.step_ticks == 0) gbx_physics_step();
    gbx_physics.counters.cycles += gbx_stopwatch() - started;
}

static uint32_t hash_words(uint32_t hash, const void *words, size_t bytes)
{
    for (size_t i = 0; i < bytes / 4; i++) hash = gbx_hash_word(hash, ((const uint32_t *)words)[i]);
    return hash;
}

static uint32_t hash_bodies(uint32_t hash)
{
    hash = hash_words(hash, &gbx_physics.fall, sizeof gbx_physics.fall);
    GBX_EACH_RIGID (rigid) {
        if (rigid->state == GBX_RIGID_OFF) continue;
        hash = gbx_hash_word(hash, rigid->state);
        hash = hash_words(hash, &rigid->own_motion, sizeof rigid->own_motion);
        hash = hash_words(hash, rigid->orientation, sizeof rigid->orientation);
    }
    return hash;
}

const gbx_system gbx_physics_system = {
    .name = "physics",
    .enter_scene = enter_scene,
    .tick = {[GBX_PHASE_MOTION] = tick},
    .hash = hash_bodies,
    .counters = &gbx_physics.counters,
    .counter_names = GBX_PHYSICS_COUNTERS(GBX_COUNTER_NAME),
};
