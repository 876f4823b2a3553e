#include "runtime/physics/step.h"

#include "runtime/physics/joints.h"
#include "runtime/physics/manifold.h"

static void follow_bodies(void)
{
    GBX_EACH_RIGID (rigid) {
        if (rigid->state == GBX_RIGID_ASLEEP || !rigid->body) continue;
        const gbx_body *body = rigid->body;
        if (body->mass != rigid->mass ||
            (rigid->state == GBX_RIGID_AWAKE && body->lock_rotation != rigid->locked))
            gbx_rigid_follow_body(rigid);
    }
}

/* Unless code has set it moving already. */
static void put_to_sleep(gbx_rigid *rigid)
{
    rigid->drowsy = false;
    if (rigid->state != GBX_RIGID_AWAKE) return;
    const gbx_vec3 velocity = gbx_body_velocity(gbx_owner(rigid->body));
    if (velocity.x || velocity.y || velocity.z) return;
    rigid->state = GBX_RIGID_ASLEEP;
    rigid->island = rigid;
    rigid->own_motion = (gbx_motion){0};
}

/* From the lowest up, the way that weight is best handed on. */
static void list_awake(void)
{
    gbx_rigid **end = &gbx_physics.first_awake;
    int32_t highest = INT32_MIN;
    *end = NULL;
    gbx_physics.all_asleep = true;
    GBX_EACH_RIGID (rigid) {
        if (rigid->drowsy) put_to_sleep(rigid);
        if (rigid->state != GBX_RIGID_ASLEEP && rigid->body) gbx_physics.all_asleep = false;
        if (rigid->state != GBX_RIGID_AWAKE) continue;
        gbx_rigid_check_drift(rigid);
        gbx_rigid_accelerate(rigid);
        rigid->height = -gbx_along(gbx_physics.down, rigid->proxy->shape.center);
        gbx_rigid **place = rigid->height >= highest ? end : &gbx_physics.first_awake;
        while (*place && (*place)->height <= rigid->height) place = &(*place)->next_awake;
        rigid->next_awake = *place;
        *place = rigid;
        if (place != end) continue;
        end = &rigid->next_awake;
        highest = rigid->height;
    }
    gbx_physics.awake_end = end;
}

static void motions_to_fast_memory(void)
{
    gbx_motion *next = GBX_FAST_MEMORY, *end = next + GBX_FAST_MEMORY_BYTES / sizeof(gbx_motion);
    GBX_EACH_AWAKE (rigid) {
        gbx_physics.counters.bodies_awake++;
        rigid->touching = rigid->pulled = rigid->founded = false;
        if (next == end) continue;
        *next = rigid->own_motion;
        rigid->motion = next++;
    }
}

static void motions_from_fast_memory(void)
{
    GBX_EACH_AWAKE (rigid) {
        rigid->own_motion = *rigid->motion;
        rigid->motion = &rigid->own_motion;
    }
}

static GBX_HOT_IN_SOLVER __attribute__((noinline)) void solve(void)
{
    for (uint32_t left = gbx_physics.settings.iterations; left; left--) {
        if (gbx_physics.joints) gbx_physics.joints->solve();
        GBX_EACH_AWAKE (rigid)
            GBX_EACH_MANIFOLD (rigid, manifold) gbx_manifold_solve(manifold);
    }
}

static void prepare(void)
{
    GBX_EACH_AWAKE (rigid) {
        GBX_EACH_MANIFOLD (rigid, manifold) {
            gbx_manifold_prepare(manifold);
            gbx_physics.counters.contacts++;
        }
    }
    GBX_EACH_AWAKE (rigid)
        GBX_EACH_MANIFOLD (rigid, manifold) gbx_manifold_warm_up(manifold);
    if (gbx_physics.joints) gbx_physics.joints->prepare();
}

static void steady_stacks(void)
{
    GBX_EACH_AWAKE (rigid)
        for (int upper = 1; upper >= -1; upper -= 2)
            GBX_EACH_MANIFOLD (rigid, manifold)
                if (manifold->upper == upper) gbx_manifold_steady(manifold);
}

/* The step has brought struck bodies just to the surface. Now they stop there, or rebound. */
static void bounce(void)
{
    enum { PASSES = 4 };
    for (int pass = 0; pass < PASSES; pass++)
        GBX_EACH_AWAKE (rigid)
            GBX_EACH_MANIFOLD (rigid, manifold)
                if (manifold->struck) gbx_manifold_solve(manifold);
    steady_stacks();
    GBX_EACH_AWAKE (rigid)
        GBX_EACH_MANIFOLD (rigid, manifold)
            if (manifold->struck) gbx_manifold_cool_down(manifold);
}

void gbx_physics_step(void)
{
    gbx_physics.counters.steps++;
    gbx_proxies_catch_up();
    if (!gbx_physics.all_asleep) follow_bodies();
    if (gbx_physics.joints) gbx_physics.joints->notice_changes();
    gbx_contacts_notice_changes();
    if (gbx_physics.all_asleep) {
        gbx_contacts_remember_changes();
        return;
    }
    list_awake();
    gbx_contacts_find();
    gbx_contacts_remember_changes();
    gbx_physics.awake_end = NULL;

    motions_to_fast_memory();
    prepare();
    solve();
    steady_stacks();
    bool any_struck = false, any_news = false;
    GBX_EACH_AWAKE (rigid) {
        GBX_EACH_MANIFOLD (rigid, manifold) {
            any_struck |= gbx_manifold_finish(manifold);
            any_news |= manifold->new_touch;
        }
    }
    GBX_EACH_AWAKE (rigid) {
        gbx_rigid_advance(rigid);
        /* The surface that carried it may stop without another sign. */
        GBX_EACH_MANIFOLD (rigid, manifold) rigid->stale |= manifold->carries;
    }
    if (any_struck) bounce();
    motions_from_fast_memory();

    gbx_rigids_sleep();
    if (any_struck || any_news) gbx_contacts_announce();
}
